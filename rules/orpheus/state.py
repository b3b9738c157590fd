from typing import Annotated

from pydantic import Field

from rules.book import Book
from rules.dots.state import DotSheet
from rules.orpheus.rulings import OrpheusRulings
from rules.scene import Scene
from rules.state import Counter, Id, Label, Line, Rating, Ref, Short

POINTS_PER_NIVEAU = 10
BEATS_PER_XP = 5


class OrpheusSheet(DotSheet):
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

    @property
    def rancoeur_niveau(self) -> int:
        return self.rancoeur_total // POINTS_PER_NIVEAU

    @property
    def rancoeur_points(self) -> int:
        return self.rancoeur_total % POINTS_PER_NIVEAU

    @property
    def xp(self) -> int:
        return super().xp + self.beats // BEATS_PER_XP


OrpheusBook = Book[OrpheusRulings]
OrpheusScene = Scene[OrpheusSheet, OrpheusRulings]
