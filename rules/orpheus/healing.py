"""How time heals a Santé track, on a sheet or for a short-form NPC."""

from dataclasses import dataclass

from rules.wounds import Severity, Track

_DAY = 24 * 60
_HEALING: tuple[tuple[str, Severity, int], ...] = (
    ("contondant", "contondant", 15),
    ("absorbe", "contondant", _DAY),
    ("letal", "letal", 2 * _DAY),
    ("aggrave", "aggrave", 14 * _DAY),
)
"""From the right of the track: each kind of wound, its mark, and its minutes."""


@dataclass(frozen=True)
class Recovery:
    track: Track
    absorbed: int
    """How many of the contondants are a Sleeper's Rancœur."""
    progress: dict[str, int]
    """Minutes towards the next wound of each kind."""


def rested(start: Recovery, minutes: int) -> Recovery:
    track, slow = start.track, min(start.absorbed, start.track.contondant)
    counts = track.counts() | {"contondant": track.contondant - slow, "absorbe": slow}
    progress = {}
    for kind, severity, length in _HEALING:
        if not counts[kind]:
            continue
        minutes += start.progress.get(kind, 0)
        healed = min(counts[kind], minutes // length)
        track, minutes = track.healed(severity, healed), minutes - healed * length
        counts[kind] -= healed
        if counts[kind] and minutes:
            progress[kind], minutes = minutes, 0
    return Recovery(track, counts["absorbe"], progress)
