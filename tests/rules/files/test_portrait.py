import io

import pytest
from PIL import Image

from rules.files import portrait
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
