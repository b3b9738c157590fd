"""A roll that the GM may ask the players for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Askable:
    request: str
    """The name of the GM's action."""
    roll: str
    """And that of the players'."""
    label: str = ""
    """Its name, which a built-in game's usual roll does without."""
    fields: tuple[str, ...] = ()
    """What the GM sets in its form, besides the choices of style `trait`."""
    optional: tuple[str, ...] = ()
    """What the GM may set too. One that is left as it starts stays the player's to change."""
    personal: bool = False
    """Whether each player has something to choose first, such as a weapon."""
