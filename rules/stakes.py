"""What a table's own records hold of one character."""

from rules.state import Id, Json, Line, State


class Stake(State):
    """Kept while the character is away, and handed to `Game.restake` if it comes back."""

    id: Id
    label: Line
    """In French, to follow a colon: « 5 XP misés au Crucible »."""
    data: Json = {}
    refunded: bool = False
    """Whether leaving gives it back to the sheet."""
