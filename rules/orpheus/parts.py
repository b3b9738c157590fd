"""The pieces of a sheet that play adds: gear, favourites, and what lasts a turn or a scene."""

import operator
from typing import Annotated, Literal

from pydantic import Field

from rules.dots.state import Favourite, Listed
from rules.state import Count, Counter, Id, Int, Label, Line, Ref, Short, State, Undo
from rules.wounds import Severity

Period = Literal["scene", "jour", "seance", "chapitre"]
Affliction = Literal["baveux", "dard", "infestation", "odeur_pestilentielle"]
"""The Souillures that leave something on their victim."""
# Time resets these, which must never stand in the way of an undo.
_Tally = Annotated[Count, Undo.LOOSE]
_Switch = Annotated[bool, Undo.LOOSE]


class Item(Listed):
    """A weapon of the catalogue, or anything else under its own name."""

    arme: Annotated[Id, Ref("armes")] = ""
    nom: Label = ""
    quantite: Counter = 1
    note: Line = ""
    degainee: _Switch = False
    tirees: Counter = 0


FAVOURITES = (
    Favourite(ref="lire", nom="Lire quelqu’un", attribut="astuce", competence="empathie"),
    Favourite(ref="percevoir", nom="Percevoir", attribut="astuce", second="calme"),
    Favourite(ref="faufiler", nom="Se faufiler", attribut="dexterite", competence="discretion"),
    Favourite(ref="convaincre", nom="Convaincre", attribut="presence", competence="persuasion"),
    Favourite(ref="fouiller", nom="Fouiller", attribut="intelligence", competence="investigation"),
    Favourite(ref="tenir", nom="Tenir bon", attribut="determination", second="calme"),
)


class Manifested(State):
    """`plus` and `moins` are for a Souillure that moves dots between two attributes."""

    id: Annotated[Id, Ref("souillures"), Field(min_length=1)]
    plus: Annotated[Id, Ref("attributs")] = ""
    moins: Annotated[Id, Ref("attributs")] = ""
    imposee: Annotated[bool, Field(exclude_if=operator.not_)] = False
    """The GM brought it out, so no wager runs out. Left out of files while false."""


class Loan(State):
    """Dots of an attribute or a skill, received or (when negative) lent."""

    trait: Id
    points: Annotated[Int, Field(ge=-20, le=20)]
    source: Line


class Sustained(State):
    """A Horreur whose effect lasts the scene."""

    id: Annotated[Id, Ref("horreurs"), Field(min_length=1)]
    points: Count


class Help(State):
    """What another member brings to the character's next Horreur."""

    membre: Id
    source: Line
    points: Count


class LastBlow(State):
    """An attack that landed, for Martyr."""

    degats: Annotated[Count, Field(le=99)] = 0
    type: Severity = "letal"
    fixe: bool = False
    ectoplasmique: bool = True
    succes: Annotated[Count, Field(ge=1, le=99)] = 1


class Round(State):
    depense: _Tally = 0
    """Vitalité spent."""
    paris: _Tally = 0
    attaques: _Tally = 0
    """Attacks received."""
    garde: _Switch = False
    """Volonté raises Défense against the next opponent to attack."""
    gardes: Annotated[tuple[Id, ...], Short, Undo.LOOSE, Field(exclude_if=operator.not_)] = ()
    """The opponents against whom it does so already."""
    bouclier_leve: _Switch = True
    martyr: Annotated[_Switch, Field(exclude_if=operator.not_)] = False
    """The Souillure has served this turn."""

    # Turns left, this one included.
    sans_abattu: _Tally = 0
    sans_blessures: _Tally = 0
    douleur: _Tally = 0
    rechargement: _Tally = 0
    assomme: Annotated[_Tally, Field(exclude_if=operator.not_)] = 0

    def next(self) -> "Round":
        lasting = ("sans_abattu", "sans_blessures", "douleur", "rechargement", "assomme")
        return Round.parse({name: max(0, getattr(self, name) - 1) for name in lasting})


class Step(State):
    """A « + » of Volonté: whose spent points it moved, from what and to what."""

    membre: Id = ""
    """Empty for the character's own."""
    avant: Count
    apres: Count
    surplus: Count = 0


STEPS_KEPT = 20


class Moment(State):
    """What ends with the scene."""

    intangible: _Switch = False
    seconde_vue: _Switch = False
    visible: _Switch = False
    """A Déphasé character has paid to be seen."""
    manifestation: Annotated[Count | None, Undo.LOOSE] = None
    """The Vitalité spent on it."""
    voile: Annotated[Int, Field(ge=-20, le=20, exclude_if=operator.not_), Undo.LOOSE] = 0
    """What the atout Voile adds to the Vitalité that others sense."""
    atteintes: Annotated[
        dict[Affliction, Annotated[Count, Field(ge=1, le=99)]],
        Undo.LOOSE,
        Field(exclude_if=operator.not_),
    ] = {}
    """Other people's Souillures, each with the number of its turn."""
    dernier_coup: Annotated[LastBlow | None, Undo.LOOSE, Field(exclude_if=operator.not_)] = None
    lien: _Tally = 0
    condition: Annotated[Label, Undo.LOOSE] = ""
    endurance_perdue: Counter = 0
    prets: Annotated[tuple[Loan, ...], Short] = ()
    horreurs: Annotated[tuple[Sustained, ...], Short, Field(exclude_if=operator.not_)] = ()
    aides: Annotated[tuple[Help, ...], Short, Field(exclude_if=operator.not_)] = ()
    nexus: Annotated[Help | None, Field(exclude_if=operator.not_)] = None
    """Its `points` are the number of helpers that it allows."""
    pas: Annotated[tuple[Step, ...], Short, Undo.LOOSE, Field(exclude_if=operator.not_)] = ()
    """The steps that a plain « − » would not take back. Left out of files while there are none."""


class Clocks(State):
    """Progress that carries over from one stretch of time to the next."""

    repos: _Tally = 0
    """Hours of projected rest."""
    guerison: Annotated[dict[Id, Count], Short, Undo.LOOSE] = {}
    """Minutes towards the next wound of each kind."""
    soins: _Tally = 0
    """Successes of intensive care."""
    # Left out of files while at zero, so that a sheet that needs none is written as before.
    secouru: Annotated[_Switch, Field(exclude_if=operator.not_)] = False
    """Care has had its first success since the last wound."""
    surplus_blessures: Annotated[_Tally, Field(exclude_if=operator.not_)] = 0
    """The wounds marked when some lost their boxes, as when a Souillure ends."""
    surplus_volonte: Annotated[_Tally, Field(exclude_if=operator.not_)] = 0
    """The Volonté spent when its niveau fell below that."""
