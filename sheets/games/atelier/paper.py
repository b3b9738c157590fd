"""A defined game's printed sheet is its blocks, which the core prints for any game."""

from typing import Any

from rules.scene import Scene
from rules.state import Json
from sheets.printing.options import Options


def data(scene: Scene[Any, Any], options: Options) -> Json:
    return {}
