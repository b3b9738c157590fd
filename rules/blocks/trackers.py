"""Trackers, as formulas see them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.blocks.figures import whole
from rules.blocks.lookups import worth
from rules.blocks.places import Place, Placed
from rules.blocks.state import LARGEST, Cell
from rules.definitions.marks import Option
from rules.definitions.sheet import COUNTED, Tracker
from rules.formulas.chance import Result
from rules.formulas.values import Known, Layers, Lazy, Thing

if TYPE_CHECKING:
    from rules.blocks.reader import Reader


class Tracked(Placed):
    """One that has boxes of its own is worth the number of those that are filled."""

    def __init__(self, reader: "Reader", tracker: Tracker) -> None:
        self.reader, self.tracker, self.id = reader, tracker, tracker.id
        self.label, self.block = tracker.name, tracker
        self.counted = tracker.kind in COUNTED
        self.on_table = tracker.shared and reader.table is not None
        """A character that has no table keeps the shared trackers on its own sheet."""

    @property
    def place(self) -> Place:
        return Place(kind="tracker", id=self.id, subject=self.reader.subject)

    def stored(self, key: str) -> Cell | None:
        reader = self.reader
        reader.unsteady = True
        holder = reader.table if self.on_table and reader.table else reader.sheet
        return holder.block_trackers.get(key)

    def low(self) -> int:
        reader, formula = self.reader, self.tracker.min
        if not formula or self.tracker.kind != "counter":
            return 0
        return reader.recall(("min", self.id), self.label, lambda: whole(reader, formula, reader))

    @property
    def limited(self) -> bool:
        return bool(self.tracker.max) or self.tracker.kind != "counter"

    def high(self) -> int:
        if not self.counted:
            return len(self.tracker.slots)
        if not self.limited:
            return LARGEST
        return self.reader.recall(("max", self.id), self.label, self._high)

    def _high(self) -> int:
        top = whole(self.reader, self.tracker.max or "4", self.reader)
        return max(self.low(), int(self.reader.bonuses.applied(top, self.id)))

    def first(self) -> int:
        reader, formula = self.reader, self.tracker.start or "0"

        def work() -> int:
            return whole(reader, formula, Layers(self, reader))

        return reader.recall(("start", self.id), self.label, work)

    def points(self) -> int:
        """Within today's bounds. What is stored stays, in case they widen again."""
        if not self.counted:
            return sum(slot.filled for slot in self.slots())
        stored = self.stored(self.id)
        amount = stored if type(stored) is int else self.first()
        return max(self.low(), min(self.high(), amount))

    def value(self) -> Result:
        return self.points()

    def slots(self) -> list["Slot"]:
        return [] if self.counted else [Slot(self, option) for option in self.tracker.slots]

    def members(self) -> list["Slot"] | None:
        return None if self.counted else self.slots()

    def find(self, key: str) -> Thing | None:
        namesakes = [slot for slot in self.slots() if slot.option.key == key]
        if namesakes:
            return Slot(self, namesakes[0].option, sum(slot.filled for slot in namesakes))
        if key == "max":
            return Lazy("Max", self.high)
        return Lazy("Min", self.low) if key == "min" else None

    def names(self) -> Iterable[str]:
        return ["Max", "Min", *(slot.label for slot in self.slots())]


class Slot(Placed):
    """A box or a line of its own. By name, it counts its namesakes that are in use."""

    def __init__(self, tracked: Tracked, option: Option, used: int | None = None) -> None:
        self.tracked, self.option, self.used = tracked, option, used
        self.label, self.block, self.id = option.name, option, option.id
        self.key = f"{tracked.id}.{option.id}"

    @property
    def place(self) -> Place:
        subject = self.tracked.reader.subject
        return Place(kind="slot", id=self.tracked.id, subject=subject, part=self.id)

    @property
    def filled(self) -> bool:
        return bool(self.tracked.stored(self.key))

    @property
    def text(self) -> str:
        stored = self.tracked.stored(self.key)
        return stored if isinstance(stored, str) else ""

    def value(self) -> Result:
        return int(self.filled) if self.used is None else self.used

    def find(self, key: str) -> Thing | None:
        if key == "texte":
            return _Words(self)
        parts: dict[str, Result] = {"nom": worth(self.label), "valeur": self.value()}
        return Known(key.capitalize(), parts[key]) if key in parts else None

    def names(self) -> Iterable[str]:
        return ["Nom", "Texte", "Valeur"]


class _Words(Placed):
    """A slot's text, which is written like the slot."""

    label = "Texte"

    def __init__(self, slot: Slot) -> None:
        self.slot = slot

    @property
    def place(self) -> Place:
        return self.slot.place

    def value(self) -> Result:
        return self.slot.text
