"""The short forms in which a game writes its NPCs."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.records import Npc, Side

EXTRA_LOW, EXTRA_HIGH = -99, 999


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
    side: Side = "neutre"
    """The one that the form of a new NPC starts on."""


def profile_of(npc: Npc, profiles: Iterable[Profile]) -> Profile:
    return next((one for one in profiles if one.id == npc.profile), Profile(npc.profile, "PNJ", ()))


def stats_of(npc: Npc, profiles: Iterable[Profile]) -> list[Stat]:
    """The numbers on an NPC's card: its profile's, then those that the GM added."""
    extras = [Stat(id, label, 0, EXTRA_LOW, EXTRA_HIGH, True) for id, label in npc.labels.items()]
    return [stat for stat in profile_of(npc, profiles).stats if stat.label] + extras
