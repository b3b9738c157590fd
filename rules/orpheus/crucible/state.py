from typing import Annotated, Literal, Self

from rules.memory import remembered
from rules.modifiers import Effect
from rules.orpheus.entries import CRUCIBLE
from rules.orpheus.state import OrpheusBook, OrpheusScene
from rules.records import Record
from rules.state import Count, Counter, Id, Line, Name, Short, State, Undo

Camp = Literal["a", "b"]


class Holding(State):
    """An atout, a faiblesse or an option that the Crucible has, and how it was paid for."""

    ref: Id
    entree: Id
    nom: Name
    """Kept, like `parent` and `points`, to outlive a house entry."""
    parent: Id = ""
    faiblesse: bool = False
    points: Count
    prix: Count
    """Less than `points` for an option that replaced another."""
    credit: Count = 0
    """The part of the price that faiblesses paid."""
    payeurs: dict[Id, Count] = {}
    note: Annotated[Line, Undo.LOOSE] = ""


class Crucible(Record):
    record_kind = "crucible"
    one_per_table = True

    nom: Name = "Notre Crucible"
    parts: Annotated[dict[Id, Count], Undo.COUNTER] = {}
    """Each member's XP in the pot, by character."""
    reliquat: Counter = 0
    """XP in the pot that is no member's: refunds of what former members had paid."""
    credit: Counter = 0
    """Dots of faiblesse that have not paid for anything yet."""
    camps: dict[Id, Camp] = {}
    acquis: Annotated[tuple[Holding, ...], Short] = ()

    @property
    def cagnotte(self) -> int:
        return sum(self.parts.values()) + self.reliquat

    def holding(self, entry: str) -> Holding | None:
        return next((held for held in self.acquis if held.entree == entry), None)

    def title(self) -> str:
        return self.nom

    def contents(self) -> list[str]:
        return [f"Cagnotte : {self.cagnotte} XP", *(held.nom for held in self.acquis)]

    def without_links(self) -> tuple[Self, str]:
        acquis = [held.but(payeurs={}) for held in self.acquis]
        common = self.but(parts={}, camps={}, reliquat=self.cagnotte, acquis=acquis)
        if common == self:
            return self, ""
        return common, (
            "Elle ne dit pas qui a mis quoi dans le Crucible, ni les camps d’un Schisme : ses "
            f"acquis restent, et sa cagnotte ({self.cagnotte} XP) devient commune."
        )

    def flaws(self) -> list[str]:
        held = [one.entree for one in self.acquis]
        twins = [one for one in self.acquis if held.count(one.entree) > 1]
        orphans = [one for one in self.acquis if one.parent and one.parent not in held]
        return [f"Le Crucible aurait {one.nom} deux fois." for one in twins] + [
            f"L’option {one.nom} resterait sans son atout." for one in orphans
        ]

    def describe(self, before: Self | None) -> list[str]:
        old = before or Crucible()
        figures = (
            ("Cagnotte", old.cagnotte, self.cagnotte),
            ("Points de faiblesse libres", old.credit, self.credit),
        )
        return [f"{label} de {a} à {b}" for label, a, b in figures if a != b]


def superseded(scene: OrpheusScene) -> set[str]:
    """The options that a higher step, held by the Crucible, has replaced."""
    return _superseded(scene.shared(Crucible), scene.book)


@remembered
def _superseded(crucible: Crucible, book: OrpheusBook) -> set[str]:
    return {id for held in crucible.acquis for id in _steps_below(book, held.entree)}


def steps_below(scene: OrpheusScene, id: str) -> set[str]:
    return _steps_below(scene.book, id)


def _steps_below(book: OrpheusBook, id: str) -> set[str]:
    below: set[str] = set()
    # A table's own options could form a loop.
    while (entry := book.catalogue.find(CRUCIBLE, id)) and entry.replaces not in {"", *below}:
        below.add(id := entry.replaces)
    return below


def _effects(scene: OrpheusScene) -> list[tuple[Holding, Effect]]:
    sheet = scene.sheet if scene.id else None
    if not scene.at_table or (sheet and (sheet.npc or sheet.stage != "play")):
        return []
    return _held_effects(scene.shared(Crucible), scene.book)


@remembered
def _held_effects(crucible: Crucible, book: OrpheusBook) -> list[tuple[Holding, Effect]]:
    gone = _superseded(crucible, book)
    return [
        (held, Effect(f"crucible_{held.ref}_{n}", entry.name, modifier, 1, entry.origin))
        for held in crucible.acquis
        if held.entree not in gone and (entry := book.catalogue.find(CRUCIBLE, held.entree))
        for n, modifier in enumerate(entry.modifiers)
    ]


def crucible_effects(scene: OrpheusScene) -> list[Effect]:
    """What the Crucible gives the subject, if a member."""
    return [effect for _, effect in _effects(scene)]


def house_effects(scene: OrpheusScene) -> list[Effect]:
    """Those that the table wrote, which alone can change a sheet's values.

    A table that wrote none is spared the loading of its Crucible.
    """
    if all(kind != CRUCIBLE.id for kind, _ in scene.book.catalogue.house):
        return []
    return [effect for effect in crucible_effects(scene) if effect.origin == "house"]


def degree(scene: OrpheusScene, target: str) -> int:
    """How far an effect goes. An option adds to its own atout; two atouts do not add up."""
    totals: dict[str, int] = {}
    for held, effect in _effects(scene):
        if effect.modifier.target == target:
            source = held.parent or held.entree
            totals[source] = totals.get(source, 0) + effect.amount
    return max([0, *totals.values()])
