import io
import subprocess
import sys

import pytest
from PIL import Image

from rules.files import portrait
from scripts.harness.instance import ROOT
from tests.support.files import picture, refusal


def prepared(content):
    return Image.open(io.BytesIO(portrait.prepare(content)))


def test_a_phones_photo_is_turned_upright_resized_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Téléphone de Lea"
    photo = picture((2000, 1000), "JPEG", exif=exif, comment="chez Lea")
    assert prepared(photo).size == (320, 640)
    assert b"Lea" in photo
    assert b"Lea" not in portrait.prepare(photo)


@pytest.mark.parametrize(
    "content",
    [picture(format="JPEG", comment="secret"), picture(format="JPEG") + b"secret\xff\xd9"],
)
def test_a_small_jpeg_is_stripped_too(content):
    assert b"secret" not in portrait.prepare(content)


def test_preparing_twice_loses_nothing():
    once = portrait.prepare(picture((900, 700)))
    assert portrait.prepare(once) == once


@pytest.mark.parametrize(
    ("content", "grey"),
    [
        (picture(mode="RGBA", colour=(0, 0, 0, 0)), 255),
        (picture(mode="I;16", colour=32768), 128),
        (picture(format="JPEG", mode="CMYK", colour=(0, 0, 0, 255)), 0),
        (picture(format="GIF", colour="black"), 0),
        (picture(format="WEBP", colour="white"), 255),
    ],
    ids=["transparent", "16 bits", "cmyk", "gif", "webp"],
)
def test_colours_survive(content, grey):
    assert prepared(content).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (picture((8001, 8000), mode="1", colour=0), "64 mégapixels"),
        (b"\xff\xd8\xff" + bytes(20 * 1024 * 1024), "20 Mo"),
        (picture((300, 300))[:120], "abîmée"),
        (b"<svg></svg>", "SVG"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"%PDF-1.7", "un PDF"),
        (b"", "vide"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_portrait_is_named(content, cause):
    assert cause in refusal(portrait.prepare, content)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_large_image_keeps_each_part_in_its_place(format):
    image, exif, output = Image.new("RGB", (2601, 1303), "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 1300, 650))
    exif[0x0112] = 6  # A quarter turn clockwise: the top left corner goes to the top right.
    image.save(output, format, exif=exif)
    small = prepared(output.getvalue())
    assert small.size == pytest.approx((320, 640), abs=1)
    for x in range(small.width):
        if abs(x - 160) > 8:
            top = (255, 0, 0) if x > 160 else (0, 0, 255)
            assert small.getpixel((x, 100)) == pytest.approx(top, abs=12)
            assert small.getpixel((x, 500)) == pytest.approx((0, 0, 255), abs=12)


def test_a_transparent_colour_of_a_palette_becomes_white():
    content = picture((2600, 900), mode="P", colour=0, transparency=0)
    assert prepared(content).getpixel((600, 200)) == (255, 255, 255)


def test_a_photo_of_fifty_megapixels_is_accepted():
    assert prepared(picture((8160, 6120), "JPEG")).size == (640, 480)


def test_shapes_and_formats_that_cost_more_have_their_own_limits():
    assert "65535 pixels" in refusal(portrait.prepare, picture((1, 65_536)))
    tiff = picture((5001, 5000), "TIFF", "1", 0)
    assert "25 mégapixels au plus en TIFF" in refusal(portrait.prepare, tiff)


def test_a_lack_of_memory_is_not_blamed_on_the_image(monkeypatch):
    def exhausted(*args):
        raise MemoryError

    content = picture()
    monkeypatch.setattr(Image.core, "new", exhausted)
    assert "La mémoire manque" in refusal(portrait.prepare, content)


AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from rules.files import portrait
list(ThreadPoolExecutor(3).map(portrait.prepare, [sys.stdin.buffer.read()] * 3))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")
def test_several_huge_images_take_the_memory_of_one():
    content = picture((8000, 8000), mode="RGBA", colour=(9, 90, 90, 200), compress_level=1)
    kilobytes = subprocess.check_output([sys.executable, "-c", AT_ONCE], input=content, cwd=ROOT)
    assert int(kilobytes) * 1024 < 1.5 * (8000 * 8000 * 4)
