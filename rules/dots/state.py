from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from rules.draft import new_id
from rules.errors import Refusal
from rules.records import Sheet
from rules.rulings import Rulings
from rules.state import (
    Count,
    Counter,
    Id,
    Int,
    Label,
    Line,
    Name,
    Rating,
    Ratings,
    Ref,
    Short,
    State,
)
from rules.text import fold
from rules.wounds import Track

MAX_XP_LINES = 5000


class Speciality(State):
    competence: Annotated[Id, Ref("competences"), Field(min_length=1)]
    label: Name


class Pick(State):
    id: Annotated[Id, Ref("atouts"), Field(min_length=1)]
    niveau: Rating = 1
    label: Label = ""

    def same(self, id: str, label: str) -> bool:
        return self.id == id and fold(self.label) == fold(label)


class Purchase(State):
    """One step of one trait. `cle` is a key of `prices`; `label` tells repeated picks apart."""

    cle: Label
    label: Label = ""
    de: Count = 0
    a: Count = 1


class XpLine(State):
    """XP earned (positive) or paid. A refund names the line that it pays back."""

    ref: Id
    motif: Line
    xp: Int
    achat: Purchase | None = None
    rembourse: Id = ""


class Request(State):
    """A purchase that waits for the GM."""

    ref: Id
    motif: Line
    prix: Count
    achat: Purchase


class Listed(State):
    """An item that actions and undo find by its `ref`."""

    ref: Id = Field(default_factory=new_id)


L = TypeVar("L", bound=Listed)


def listed(items: tuple[L, ...], ref: str) -> L:
    for item in items:
        if item.ref == ref:
            return item
    raise Refusal("Cet élément n’est plus sur la fiche.")


def replaced(items: tuple[L, ...], new: L) -> tuple[L, ...]:
    return tuple(new if item.ref == new.ref else item for item in items)


def without(items: tuple[L, ...], ref: str) -> tuple[L, ...]:
    return tuple(item for item in items if item.ref != ref)


class Favourite(Listed):
    nom: Name
    attribut: Annotated[Id, Ref("attributs"), Field(min_length=1)]
    competence: Annotated[Id, Ref("competences")] = ""
    second: Annotated[Id, Ref("attributs")] = ""
    """The attribute that takes the skill's place."""

    @model_validator(mode="after")
    def _two_traits_at_most(self) -> Self:
        if self.competence and self.second:
            raise ValueError("un jet prend une compétence ou un second attribut, pas les deux")
        return self

    @property
    def other(self) -> str:
        return self.competence or self.second

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(id for id in (self.attribut, self.other) if id)


class Task(Favourite):
    """An extended roll under way."""

    objectif: Annotated[Count, Field(ge=1, le=999)]
    intervalle: Label = ""
    succes: Counter = 0
    jets: Counter = 0

    @property
    def done(self) -> bool:
        return self.succes >= self.objectif


class DotSheet(Sheet):
    concept: Annotated[Label, Field(title="Concept")] = ""
    attributs: Annotated[Ratings, Ref("attributs")] = {}
    competences: Annotated[Ratings, Ref("competences")] = {}
    specialites: Annotated[tuple[Speciality, ...], Short] = ()
    atouts: Annotated[tuple[Pick, ...], Short] = ()

    favoris: Annotated[tuple[Favourite, ...], Short] = ()
    etendus: Annotated[tuple[Task, ...], Short] = ()
    volonte_depensee: Counter = 0
    """Spent rather than left, so that a full gauge follows its niveau."""
    contondant: Counter = 0
    letal: Counter = 0
    aggrave: Counter = 0

    historique: Annotated[tuple[XpLine, ...], Field(max_length=MAX_XP_LINES)] = ()
    demandes: Annotated[tuple[Request, ...], Short] = ()

    def attribut(self, id: str) -> int:
        return self.attributs.get(id, 1)

    def competence(self, id: str) -> int:
        return self.competences.get(id, 0)

    def track(self, boxes: int) -> Track:
        return Track(boxes, self.contondant, self.letal, self.aggrave)

    @property
    def xp(self) -> int:
        """The balance, which is never stored: it is the sum of its history."""
        return sum(line.xp for line in self.historique)


class DotRulings(Rulings):
    """Each game redeclares these with `setting`, to give its own defaults and origins."""

    maximum_trait: int
    xp_attribut: int
    xp_competence: int
    xp_specialite: int
    xp_atout: int
    accord_achats: bool
