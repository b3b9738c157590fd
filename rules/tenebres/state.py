from typing import Annotated, Literal

from pydantic import Field

from rules.book import Book
from rules.dots.state import DotSheet, Favourite, Listed
from rules.dots.state import Task as Task  # Release 1's path.
from rules.holds import Link
from rules.scene import Scene
from rules.state import (
    Count,
    Counter,
    Id,
    Int,
    Label,
    Name,
    Rating,
    Ref,
    Short,
    State,
    Undo,
)
from rules.tenebres.entries import Posture
from rules.tenebres.rulings import TenebresRulings
from rules.wounds import Severity

HIGHEST_MORALITE = 10


class Trouble(Listed):
    """A dérangement on a sheet."""

    id: Annotated[Id, Ref("derangements"), Field(min_length=1)]
    label: Label = ""
    moralite: Annotated[Rating, Field(le=HIGHEST_MORALITE)] | None = None
    """The Moralité to which the character fell when it came; None if it has another cause."""
    crise: bool = False


class Weapon(Listed):
    id: Annotated[Id, Ref("armes"), Field(min_length=1)]
    label: Label = ""
    tirs: Counter = 0
    """Rounds fired since the last reload."""


class Item(Listed):
    """A piece of gear, which may add dice to the rolls of one skill."""

    nom: Name
    competence: Annotated[Id, Ref("competences")] = ""
    bonus: Annotated[Int, Field(ge=-5, le=5)] = 0


Role = Literal["", "tient", "subit"]


class Condition(State):
    """What a fight leaves on a character or a Figurant besides wounds."""

    prise: Role = ""
    immobilise: Count = 0
    """The successes to beat in order to break free."""
    au_sol: bool = False
    evanoui: bool = False
    """Unconscious until someone says otherwise, or time passes."""
    assomme: Count = 0
    """Unconscious until this many rounds have ended."""
    sans_action: Count = 0
    """Likewise, for a lost action."""
    desarme: bool = False

    @property
    def unconscious(self) -> bool:
        return self.evanoui or self.assomme > 0

    @property
    def helpless(self) -> bool:
        return self.unconscious or self.immobilise > 0


_FAVOURITES = (
    Favourite(ref="percevoir", nom="Percevoir", attribut="astuce", second="calme"),
    Favourite(ref="enqueter", nom="Enquêter", attribut="intelligence", competence="investigation"),
    Favourite(ref="se_faufiler", nom="Se faufiler", attribut="dexterite", competence="discretion"),
    Favourite(ref="convaincre", nom="Convaincre", attribut="manipulation", competence="persuasion"),
)


class TenebresSheet(DotSheet):
    trackers = frozenset(
        {"volonte_depensee", "contondant", "letal", "aggrave", "attaques_subies", "sursaut"}
    )

    vertu: Annotated[Id, Ref("vertus")] = ""
    vice: Annotated[Id, Ref("vices")] = ""
    moralite: Annotated[Counter, Field(title="Moralité", le=HIGHEST_MORALITE)] = 7
    derangements: Annotated[tuple[Trouble, ...], Short] = ()

    armes: Annotated[tuple[Weapon, ...], Short] = ()
    armure: Annotated[Id, Ref("armures")] = ""
    equipement: Annotated[tuple[Item, ...], Short] = ()
    favoris: Annotated[tuple[Favourite, ...], Short] = _FAVOURITES

    attaques_subies: Annotated[Count, Undo.LOOSE] = 0
    """In this turn. Each takes 1 from the Défense against the next."""
    posture: Annotated[Posture, Undo.LOOSE] = ""
    sursaut: Annotated[bool, Undo.LOOSE] = False
    """Volonté was spent on the Défense against the next attack."""
    etat: Condition = Condition()
    prise: Link = Link()

    stabilise: Annotated[bool, Undo.LOOSE] = False
    convalescence: Annotated[dict[Severity, Count], Undo.LOOSE] = {}
    """Minutes of rest already counted towards the next wound of each kind."""
    progres: Annotated[dict[Id, Count], Short] = {}
    """Successes gathered by each kind of care, and by meditation."""
    delais: Annotated[dict[Id, Count], Short] = {}
    """Hours before what works once a day works again."""
    utilises: Annotated[tuple[Id, ...], Short] = ()
    """`vertu`, `vice` and the atouts that are spent until they come back."""
    medite: bool = False


TenebresBook = Book[TenebresRulings]
TenebresScene = Scene[TenebresSheet, TenebresRulings]
