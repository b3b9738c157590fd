"""Portraits: upright, small, and with nothing but their pixels."""

import base64
import binascii
import io
import re
import warnings

from PIL import Image, ImageOps

from rules.errors import Refusal
from rules.files.decoding import kind_of
from rules.files.limits import MAX_BINARY_BYTES, MAX_PIXELS, check_size

MEDIA_TYPE = "image/jpeg"
SIDE = 640

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_TOO_LARGE = f"Cette image est trop grande : {MAX_PIXELS // 10**6} mégapixels au plus."
_HEAVIEST = 400_000

# Our own limit is lower than the one of which Pillow warns.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def prepare(content: bytes) -> bytes:
    """A JPEG of at most `SIDE` pixels a side. One that is already so is kept, to lose nothing."""
    check_size(len(content), MAX_BINARY_BYTES, "Ce portrait")
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            if _is_prepared(image, content):
                image.load()
                return content
            return _redrawn(image)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except Exception:  # Each of Pillow's decoders has its own errors.
        kind = kind_of(content)
        if kind == "une image":
            raise Refusal("Cette image est abîmée ou incomplète.") from None
        what = f"est {kind}" if kind else "n’est pas une image" if content else "est vide"
        raise Refusal(f"Ce fichier {what} : il faut un portrait en JPEG, PNG ou WebP.") from None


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


def _is_prepared(image: Image.Image, content: bytes) -> bool:
    segments = [(name, len(data)) for name, data in getattr(image, "applist", ())]
    return (
        (image.format, image.mode, segments) == ("JPEG", "RGB", [("APP0", 14)])
        and max(image.size) <= SIDE
        and len(content) <= _HEAVIEST
        and content.find(b"\xff\xd9") == len(content) - 2
    )


def _redrawn(image: Image.Image) -> bytes:
    image.draft(None, (2 * SIDE, 2 * SIDE))  # A JPEG decodes much faster at a fraction of its size.
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((SIDE, SIDE))
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(image, mask=image if image.mode == "RGBA" else None)
    output = io.BytesIO()
    canvas.save(output, "JPEG", quality=85, optimize=True)
    return output.getvalue()
