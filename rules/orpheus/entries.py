from typing import Annotated

from pydantic import Field

from rules.catalogue import Entry, Kind
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.modifiers import Modifier
from rules.state import Id, Label, Line, Prose, Ref, Short


class Shade(Entry):
    french: Annotated[Label, Field(title="Nom français")] = ""
    horreurs: Annotated[tuple[Id, Id], Ref("horreurs"), Field(title="Horreurs")]
    approches: Annotated[tuple[Id, Id], Ref("competences"), Field(title="Approches")]
    manifestations: Annotated[tuple[Line, Line, Line], Field(title="Manifestations (0, 1, 2)")]


class Horreur(Entry):
    effects: Annotated[Prose, Field(title="Effets selon la Vitalité dépensée")] = ""


class Lament(Entry):
    advantage: Annotated[Prose, Field(title="Avantage")] = ""
    drawback: Annotated[Prose, Field(title="Inconvénient")] = ""


class Souillure(Entry):
    """`text` is what it gives, `drawback` what it costs. Modifiers act only while manifested."""

    drawback: Annotated[Prose, Field(title="Revers")] = ""
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()


SHADES = Kind("shades", "Shades", "Shade", Shade)
HORREURS = Kind("horreurs", "Horreurs", "Horreur", Horreur)
LAMENTS = Kind("laments", "Laments", "Lament", Lament, house=False)
SOUILLURES = Kind("souillures", "Souillures", "Souillure", Souillure)

KINDS = (ATTRIBUTS, COMPETENCES, SHADES, HORREURS, LAMENTS, SOUILLURES, ATOUTS)
