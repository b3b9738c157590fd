"""Files for tests to read: examples, pictures, and what a PDF says."""

import io
import json

import pytest
from PIL import Image
from pypdf import PdfReader

from rules import registry
from rules.errors import Refusal
from tests.support.simulation import example

GAMES = registry.game_ids()


def as_bytes(data):
    return json.dumps(data, ensure_ascii=False, indent=2).encode()


def orpheus(sheet=None, **fields):
    data = example("orpheus") | fields
    return data | {"sheet": data["sheet"] | (sheet or {})}


def refusal(function, *args):
    with pytest.raises(Refusal) as caught:
        function(*args)
    return str(caught.value)


def picture(size=(40, 60), format="PNG", mode="RGB", colour="teal", **options):
    output = io.BytesIO()
    Image.new(mode, size, colour).save(output, format, **options)
    return output.getvalue()


def pdf_text(content):
    """Without white space, since lines may break anywhere."""
    return squeezed("".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages))


def squeezed(text):
    return "".join(text.replace("\u200b", "").split())
