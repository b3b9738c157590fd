"""What a ready-made character needs of a definition's blocks, beyond « Au hasard »."""

from rules.blocks import completing, writing
from rules.blocks.reader import Reader, definition_of

_LEFT_TO_THE_PLAYER = "À inventer en jouant"


def complete(scene: completing.AnyScene) -> None:
    """Fill the required texts for which chance has no idea."""
    for field in definition_of(scene).fields:
        if field.required and field.kind in ("text", "long_text"):
            filled = Reader.of(scene).thing(field)
            if not filled.text():
                writing.store(scene, filled, _LEFT_TO_THE_PLAYER)
