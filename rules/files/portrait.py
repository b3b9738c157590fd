"""Portraits: upright, small, and with nothing but their pixels."""

import base64
import binascii
import io
import math
import re
import warnings
from concurrent.futures import ThreadPoolExecutor

from PIL import ExifTags, Image, ImageOps

from rules.errors import Refusal
from rules.files.decoding import kind_of
from rules.files.limits import MAX_BINARY_BYTES, MAX_PIXELS, check_size

MEDIA_TYPE = "image/jpeg"
SIDE = 640

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_TOO_LARGE = f"Cette image est trop grande : {MAX_PIXELS // 10**6} mégapixels au plus."
_HEAVIEST = 400_000
# Their decoders hold up to four copies of the image.
_COSTLY_FORMATS = {"WEBP": "WebP", "AVIF": "AVIF", "TIFF": "TIFF"}
_COSTLY_PIXELS = 25_000_000
_LONGEST_SIDE = 65_535  # Each row and column has its own cost, however thin the image is.
_BAND_PIXELS = 1_000_000

# One image at a time, and always in the same thread: the allocator keeps spare memory per thread.
_DECODER = ThreadPoolExecutor(1, "portraits")

# Our own limit is lower than the one of which Pillow warns.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def prepare(content: bytes) -> bytes:
    """A JPEG of at most `SIDE` pixels a side. One that is already so is kept, to lose nothing."""
    check_size(len(content), MAX_BINARY_BYTES, "Ce portrait")
    return _DECODER.submit(_prepared, content, SIDE, _HEAVIEST, "un portrait").result()


def prepare_picture(content: bytes, side: int, heaviest: int) -> bytes:
    """The same checks for a larger image, such as a map, which may weigh `heaviest` bytes."""
    check_size(len(content), MAX_BINARY_BYTES, "Cette image")
    image = _DECODER.submit(_prepared, content, side, heaviest, "une image").result()
    check_size(len(image), heaviest, "Même réduite, cette image")
    return image


def _prepared(content: bytes, side: int, heaviest: int, wanted: str) -> bytes:
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            _check_dimensions(image)
            if _is_prepared(image, content, side, heaviest):
                image.load()
                return content
            return _redrawn(image, side)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except Exception as error:  # Each of Pillow's decoders has its own errors.
        if isinstance(error, MemoryError) or "out of memory" in str(error).lower():
            raise Refusal(
                "La mémoire manque pour lire cette image. Réessayez, ou réduisez-la d’abord."
            ) from None
        kind = kind_of(content)
        if kind == "une image":
            raise Refusal("Cette image est abîmée ou incomplète.") from None
        what = f"est {kind}" if kind else "n’est pas une image" if content else "est vide"
        raise Refusal(f"Ce fichier {what} : il faut {wanted} en JPEG, PNG ou WebP.") from None


def from_text(text: str) -> bytes:
    """The portrait of a character file, in base64 or as a data URL."""
    encoded = "".join(re.sub(r"^data:[\w/+.-]*;base64,", "", text.strip()).split())
    try:
        return prepare(base64.b64decode(encoded, validate=True))
    except (binascii.Error, ValueError):
        raise Refusal("portrait : une image en base64 est attendue.") from None
    except Refusal as refusal:
        raise Refusal(f"portrait : {refusal}") from None


def to_text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _check_dimensions(image: Image.Image) -> None:
    pixels = image.width * image.height
    if pixels > MAX_PIXELS:
        raise Refusal(_TOO_LARGE)
    if image.format in _COSTLY_FORMATS and pixels > _COSTLY_PIXELS:
        raise Refusal(
            f"Cette image est trop grande : {_COSTLY_PIXELS // 10**6} mégapixels au plus en "
            f"{_COSTLY_FORMATS[image.format]}, {MAX_PIXELS // 10**6} en JPEG ou en PNG."
        )
    if max(image.size) > _LONGEST_SIDE:
        raise Refusal(f"Cette image est trop longue : {_LONGEST_SIDE} pixels de côté au plus.")


def _is_prepared(image: Image.Image, content: bytes, side: int, heaviest: int) -> bool:
    segments = [(name, len(data)) for name, data in getattr(image, "applist", ())]
    return (
        (image.format, image.mode, segments) == ("JPEG", "RGB", [("APP0", 14)])
        and max(image.size) <= side
        and len(content) <= heaviest
        and content.find(b"\xff\xd9") == len(content) - 2
    )


def _redrawn(image: Image.Image, side: int) -> bytes:
    image.draft(None, (2 * side, 2 * side))  # A JPEG decodes much faster at a fraction of its size.
    image.load()
    small = _reduced(image, side)
    small.thumbnail((side, side))
    # Turned last, since turning makes a copy.
    orientation = ExifTags.Base.Orientation
    small.getexif()[orientation] = image.getexif().get(orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    output = io.BytesIO()
    small.save(output, "JPEG", quality=85, optimize=True)
    return output.getvalue()


def _reduced(image: Image.Image, side: int) -> Image.Image:
    """Band by band, since each conversion of the whole image would be another copy of it."""
    factor = max(1, max(image.size) // (2 * side))
    rows = factor * max(1, _BAND_PIXELS // (image.width * factor))
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_on_white(band).reduce(factor), (0, top // factor))
    return small


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image)
    return canvas
