"""The short forms in which a game writes its NPCs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stat:
    """A `tracker` gets steppers on the GM's card. A stat with no label is the rules' own tally."""

    id: str
    label: str
    default: int = 0
    low: int = 0
    high: int = 30
    tracker: bool = False


@dataclass(frozen=True)
class Profile:
    id: str
    label: str
    stats: tuple[Stat, ...]
    text: str = ""
    actions: tuple[tuple[str, str], ...] = ()
    """The (action, label) buttons of its card; each is declared with `on="npc"`."""
