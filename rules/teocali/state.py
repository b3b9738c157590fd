from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rules.book import Book
from rules.grants import GrantedSheet
from rules.scene import Scene
from rules.state import (
    MAX_ITEMS,
    Counter,
    Id,
    Label,
    Name,
    Prose,
    Rating,
    Ratings,
    Ref,
    Short,
    Undo,
    distinct_keys,
)
from rules.teocali.entries import WrittenArme, WrittenGrace
from rules.teocali.rulings import TeocaliRulings
from rules.text import shorten, slug

MAX_ASPECT = 10
MAX_ACQUIS = 5
MAX_OA = 99


def _nameable(name: str) -> str:
    if not 0 < len(slug(name)) <= 60:
        raise ValueError(f"« {shorten(name, 30)} » n’est pas un nom de 1 à 60 lettres ou chiffres")
    return name


AcquisName = Annotated[Name, AfterValidator(_nameable)]


class TeocaliSheet(GrantedSheet):
    trackers = frozenset({"pertes", "crises", "oa_depense"})

    tribu: Annotated[Label, Field(title="Tribu")] = ""
    concept: Annotated[Label, Field(title="Rôle")] = ""
    principes: Annotated[Prose, Field(title="Principes")] = ""
    aspects: Annotated[Ratings, Ref("aspects")] = {}
    """The starting values, which cap the current ones."""
    acquis: Annotated[Ratings, Ref("acquis")] = {}
    acquis_libres: Annotated[
        dict[AcquisName, Rating], Field(max_length=MAX_ITEMS), BeforeValidator(distinct_keys)
    ] = {}
    """Those named on this sheet, by name."""
    graces: Annotated[tuple[Id, ...], Ref("graces"), Short] = ()
    graces_libres: Annotated[tuple[WrittenGrace, ...], Short] = ()
    armes: Annotated[tuple[Id, ...], Ref("armes"), Short] = ()
    armes_libres: Annotated[tuple[WrittenArme, ...], Short] = ()
    oa: Annotated[Counter, Field(title="Réserve d’Oa", le=MAX_OA)] = 0

    pertes: Annotated[Ratings, Ref("aspects"), Undo.COUNTER] = {}
    """Points lost rather than left, so that a whole Aspect follows its starting value."""
    crises: Annotated[tuple[Id, ...], Ref("aspects"), Short] = ()
    oa_depense: Annotated[Counter, Field(title="Oa dépensé")] = 0

    def ceiling(self, aspect: str) -> int:
        return self.aspects.get(aspect, 0)

    def current(self, aspect: str) -> int:
        return max(0, self.ceiling(aspect) - self.pertes.get(aspect, 0))

    @property
    def oa_left(self) -> int:
        return max(0, self.oa - self.oa_depense)


TeocaliBook = Book[TeocaliRulings]
TeocaliScene = Scene[TeocaliSheet, TeocaliRulings]
