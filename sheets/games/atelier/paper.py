"""What a defined game's printed sheet shows."""

from typing import Any

from rules.blocks import layout
from rules.blocks.reader import Reader
from rules.scene import Scene
from rules.state import Json
from sheets.printing.options import Options


def data(scene: Scene[Any, Any], options: Options) -> Json:
    return {"sections": [section.label for section in layout.sections(Reader.of(scene))]}
