"""A sheet's open prompts, arranged so as to take little room. None is dropped."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from rules.text import count
from sheets.play.dock import ShownPrompt

_IN_FRONT = 2


@dataclass(frozen=True)
class Pile:
    front: list[ShownPrompt]
    """The newest, and all those whose answer someone awaits."""
    older: list[ShownPrompt]
    """Behind a tap."""

    @classmethod
    def of(cls, newest_first: Iterable[ShownPrompt]) -> Self:
        front, older = [], []
        for place, shown in enumerate(_merged(newest_first)):
            if place < _IN_FRONT or shown.prompt.awaited:
                front.append(shown)
            else:
                older.append(shown)
        return cls(front, older)

    @property
    def folded(self) -> int:
        return sum(shown.alike for shown in self.older)

    @property
    def contents(self) -> str:
        """Of the fold, in the words of the tray's own line: « 1 proposition, 2 messages »."""
        offering = sum(shown.alike for shown in self.older if shown.prompt.offers)
        totals = {"proposition": offering, "message": self.folded - offering}
        return ", ".join(count(total, noun) for noun, total in totals.items() if total)


def _merged(newest_first: Iterable[ShownPrompt]) -> list[ShownPrompt]:
    """Of prompts that read the same, the oldest stands for all. Each is answered in its turn."""
    groups: dict[Hashable, list[ShownPrompt]] = {}
    for shown in newest_first:
        buttons = tuple((offer.label, offer.hint, fatal) for _, offer, fatal in shown.buttons)
        groups.setdefault((shown.prompt.heading, shown.prompt.text, buttons), []).append(shown)
    return [replace(group[-1], alike=len(group)) for group in groups.values()]
