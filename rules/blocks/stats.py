"""A short-form NPC's numbers, as formulas see them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules.blocks.places import Place, Placed
from rules.definitions.definition import Profile, Stat, with_id
from rules.formulas.chance import Result
from rules.formulas.values import Known, Thing
from rules.npcs import EXTRA_HIGH, EXTRA_LOW
from rules.records import Npc
from rules.text import slug

if TYPE_CHECKING:
    from rules.blocks.reader import Reader


class Rated(Placed):
    def __init__(self, subject: str, npc: Npc, stat: Stat) -> None:
        self.label, self.block = stat.name, stat
        self.subject, self.npc, self.stat = subject, npc, stat

    @property
    def id(self) -> str:
        return self.stat.id

    @property
    def place(self) -> Place:
        return Place(kind="stat", id=self.stat.id, subject=self.subject)

    def points(self) -> int:
        return self.npc.stats.get(self.stat.id, self.stat.start)

    def value(self) -> Result:
        return self.points()

    def find(self, key: str) -> Thing | None:
        if key == "nom":
            return Known("Nom", self.label)
        # Where a sheet has a die, an NPC has its number of sides, so that they share their rolls.
        if key in ("valeur", "points", "faces"):
            return Known(key.capitalize(), self.points())
        return Known("Bonus", 0) if key == "bonus" else None

    def names(self) -> Iterable[str]:
        return ["Nom", "Valeur", "Points", "Faces", "Bonus"]


class Stats:
    def __init__(self, reader: "Reader", npc: Npc) -> None:
        self.profile = with_id(reader.definition.npcs, npc.profile) or Profile(name="PNJ")
        added = [
            Stat(id=id, name=label, min=EXTRA_LOW, max=EXTRA_HIGH, tracker=True)
            for id, label in npc.labels.items()
        ]
        self.all = [Rated(reader.subject, npc, stat) for stat in (*self.profile.stats, *added)]

    def find(self, key: str) -> Rated | None:
        return next((one for one in self.all if key in (one.stat.key, slug(one.stat.short))), None)

    def names(self) -> Iterable[str]:
        return [one.label for one in self.all]
