from typing import Annotated, Any, Literal

from pydantic import Field

from rules.book import Book
from rules.dots.state import DotSheet, Favourite
from rules.errors import Refusal
from rules.orpheus.parts import (
    FAVOURITES,
    Clocks,
    Item,
    Manifested,
    Moment,
    Period,
    Round,
)
from rules.orpheus.rulings import OrpheusRulings
from rules.scene import Scene
from rules.state import AS_ID, Count, Counter, Id, Label, Line, Rating, Ref, Short, Undo
from rules.text import of

POINTS_PER_NIVEAU = 10
BEATS_PER_XP = 5
MOST_BEATS = 99_999
"""All that the counter holds. An imported sheet may be there, and must not stop a game's end."""
LOST_RANCOEUR = 10
"""At this niveau the character belongs to the GM."""


class OrpheusSheet(DotSheet):
    trackers = frozenset(
        {"vitalite_points", "volonte_depensee", "contondant", "letal", "aggrave", "beats"}
    )

    vertus: Annotated[tuple[Label, ...], Field(max_length=10)] = ()
    vices: Annotated[tuple[Label, ...], Field(max_length=10)] = ()
    aspirations: Annotated[tuple[Line, ...], Field(max_length=10)] = ()
    formation: Annotated[tuple[Id, ...], Ref("competences"), Short] = ()
    shade: Annotated[Id, Ref("shades")] = ""
    approche: Annotated[Id, Ref("competences")] = ""
    horreurs: Annotated[tuple[Id, ...], Ref("horreurs"), Short] = ()
    lament: Annotated[Id, Ref("laments")] = ""
    souillures: Annotated[tuple[Id, ...], Ref("souillures"), Short] = ()

    vitalite: Rating = 5
    """The niveau."""
    vitalite_points: Annotated[Counter, Field(title="Vitalité")] = 5
    rancoeur_total: Annotated[Counter, Field(title="Rancœur")] = 33
    """Ten times the niveau plus the points, so that a rollover undoes like any other step."""
    beats: Counter = 0
    """A running total, for the same reason."""
    projete: bool = False
    entretien: Annotated[Literal["vitalite", "contondant"], AS_ID] = "vitalite"
    """How a projected Skimmer pays for each hour."""
    absorbe: Counter = 0
    """How many of the contondants are a Sleeper's Rancœur, and heal slowly."""
    stabilise: Annotated[bool, Undo.LOOSE] = False
    souillures_subies: Counter = 0
    """How many Souillures came from Rancœur."""
    manifestees: Annotated[tuple[Manifested, ...], Short] = ()
    doses: Annotated[dict[Id, Count], Short, Undo.COUNTER] = {}
    """Spent, by Souillure."""
    usages: Annotated[dict[Id, Period], Short] = {}
    """What has been used, and when it comes back."""
    faveurs: Annotated[dict[Id, Count], Short, Undo.COUNTER] = {}
    """Levels that each Alliés has lost until the chapter ends."""
    equipement: Annotated[tuple[Item, ...], Short] = ()
    favoris: Annotated[tuple[Favourite, ...], Field(max_length=24)] = FAVOURITES
    tour: Round = Round()
    scene: Moment = Moment()
    horloges: Clocks = Clocks()

    @property
    def rancoeur_niveau(self) -> int:
        return self.rancoeur_total // POINTS_PER_NIVEAU

    @property
    def rancoeur_points(self) -> int:
        return self.rancoeur_total % POINTS_PER_NIVEAU

    @property
    def rancoeur_excess(self) -> int:
        """From zero up, Rancœur weighs on the character."""
        return self.rancoeur_niveau - self.vitalite

    @property
    def souillures_dues(self) -> int:
        return max(0, min(2, self.rancoeur_excess) - self.souillures_subies)

    @property
    def xp(self) -> int:
        return super().xp + self.beats // BEATS_PER_XP


OrpheusBook = Book[OrpheusRulings]
OrpheusScene = Scene[OrpheusSheet, OrpheusRulings]


def set_round(scene: OrpheusScene, **fields: Any) -> None:
    scene.update(tour=scene.sheet.tour.but(**fields))


def set_moment(scene: OrpheusScene, **fields: Any) -> None:
    scene.update(scene=scene.sheet.scene.but(**fields))


def set_clocks(scene: OrpheusScene, **fields: Any) -> None:
    scene.update(horloges=scene.sheet.horloges.but(**fields))


def add_beats(scene: OrpheusScene, amount: int = 1) -> None:
    if scene.sheet.beats + amount > MOST_BEATS:
        raise Refusal(f"Le compteur de Beats {of(scene.name)} est plein.")
    scene.update(beats=scene.sheet.beats + amount)


def in_fight(scene: OrpheusScene) -> bool:
    """Outside an initiative order there are no turns, so each action counts as its own."""
    return any(turn.ref == scene.id for turn in scene.table.order)
