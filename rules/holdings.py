"""What a character simply has or has not: picked from the catalogue, or written by its player."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from rules.book import Book
from rules.catalogue import Entry, Kind
from rules.content.entry_phrases import modifiers_phrase
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Option
from rules.modifiers import Effect, Modifier, TargetLabels
from rules.prerequisites import Requirement
from rules.records import Sheet
from rules.scene import Scene
from rules.state import Id, Origin, Short, State
from rules.text import fold
from rules.values import Fact, Facts, Problem


class Boon(Entry):
    requires: Annotated[Requirement | None, Field(title="Prérequis")] = None
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()

    def bonuses(self, targets: TargetLabels) -> str:
        return modifiers_phrase(self, targets)


def boon_option(scene: Scene[Sheet, Any], boon: Boon, summary: str) -> Option:
    """A line of the list from which one is picked, with its modifiers."""
    hint = " · ".join(filter(None, (summary, scene.game.effect_of(boon, scene.book))))
    return Option(boon.id, boon.name, hint, origin=boon.origin)


class Written(State):
    """Comes before a `Boon` class in the bases of its form on a sheet, which needs only a name."""

    id: Id = Field(default_factory=new_id)
    origin: Origin = "house"


B = TypeVar("B", bound=Boon, covariant=True)


@dataclass(frozen=True)
class Holding(Generic[B]):
    """Two fields of a sheet: `<kind>` holds catalogue ids and `<kind>_libres` written entries."""

    kind: Kind[B]

    def all(self, sheet: Sheet, book: Book[Any]) -> list[B]:
        return [book.get(self.kind, id) for id in self._picked(sheet)] + self.written(sheet)

    def written(self, sheet: Sheet) -> list[B]:
        return list(getattr(sheet, self._written_field))

    def get(self, sheet: Sheet, book: Book[Any], id: str) -> B:
        for boon in self.all(sheet, book):
            if boon.id == id:
                return boon
        raise Refusal(f"{self.kind.label} : ce choix n’est pas, ou plus, sur la fiche.")

    def available(self, sheet: Sheet, book: Book[Any]) -> list[B]:
        """The catalogue's entries that the character does not have."""
        names = {fold(boon.name) for boon in self.all(sheet, book)}
        return [boon for boon in book.all(self.kind) if fold(boon.name) not in names]

    def effects(self, sheet: Sheet, book: Book[Any]) -> list[Effect]:
        return [
            Effect(f"{self.kind.id}_{boon.id}_{index}", boon.name, modifier, origin=boon.origin)
            for boon in self.all(sheet, book)
            for index, modifier in enumerate(boon.modifiers)
        ]

    def facts(self, sheet: Sheet, book: Book[Any]) -> Facts:
        picked = self._picked(sheet)
        return {
            boon.id: Fact(boon.name, int(boon.id in picked), self.kind.label, flag=True)
            for boon in book.catalogue.all(self.kind, hidden=True)
        }

    def problems(self, sheet: Sheet, book: Book[Any], facts: Facts) -> list[Problem]:
        held, field = self.all(sheet, book), self.kind.id
        ids = {boon.name: boon.id for boon in reversed(held)}
        found = [
            Problem(field, f"{name} figure {times} fois.", f"twice.{ids[name]}:{times}")
            for name, times in Counter(boon.name for boon in held).items()
            if times > 1
        ]
        return found + [
            Problem(field, f"{boon.name} : il manque le prérequis {missing}.", boon.id)
            for boon in held
            if boon.requires and (missing := boon.requires.missing(facts))
        ]

    def take(self, scene: Scene[Sheet, Any], id: str) -> B:
        boon = scene.book.offered(self.kind, id)
        self._refuse_twin(scene, boon.name)
        scene.update(**{self.kind.id: (*self._picked(scene.sheet), boon.id)})
        return boon

    def write(self, scene: Scene[Sheet, Any], id: str, **fields: Any) -> B:
        """Add a written entry; or, given its id, change one."""
        entries: list[Any] = self.written(scene.sheet)
        ids = [boon.id for boon in entries]
        if id and id not in ids:
            raise Refusal(f"{self.kind.label} : seul ce qui est écrit sur la fiche se modifie.")
        if not fields.get("name"):
            raise Refusal(f"{self.kind.label} : il faut un nom.")
        self._refuse_twin(scene, fields["name"], id)
        index = ids.index(id) if id else len(ids)
        entries[index : index + 1] = [entries[index].but(**fields) if id else fields]
        scene.update(**{self._written_field: entries})
        return self.written(scene.sheet)[index]

    def drop(self, scene: Scene[Sheet, Any], id: str) -> B:
        boon = self.get(scene.sheet, scene.book, id)
        picked = [other for other in self._picked(scene.sheet) if other != id]
        written = [other for other in self.written(scene.sheet) if other.id != id]
        scene.update(**{self.kind.id: picked, self._written_field: written})
        return boon

    @property
    def _written_field(self) -> str:
        return f"{self.kind.id}_libres"

    def _picked(self, sheet: Sheet) -> tuple[str, ...]:
        return tuple(getattr(sheet, self.kind.id))

    def _refuse_twin(self, scene: Scene[Sheet, Any], name: str, id: str = "") -> None:
        for boon in self.all(scene.sheet, scene.book):
            if boon.id != id and fold(boon.name) == fold(name):
                raise Refusal(f"{boon.name} est déjà sur la fiche.")
