from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import Entry, Kind
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.modifiers import Modifier
from rules.state import Id, Label, Line, Prose, Rating, Ref, Short
from rules.wounds import Severity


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
    attack: Annotated[Literal["", "bagarre", "tir"], Field(title="Attaque avec")] = ""
    attack_bonus: Annotated[Rating, Field(title="Bonus au jet d’attaque")] = 0
    damage: Annotated[Rating, Field(title="Dégâts")] = 0
    severity: Annotated[Severity, Field(title="Type de dégâts")] = "letal"
    flat: Annotated[bool, Field(title="Les succès ne s’ajoutent pas aux dégâts")] = False
    doses: Annotated[Rating, Field(title="Doses (une revient par jour)")] = 0
    bleeds: Annotated[Rating, Field(title="Létaux subis à chaque attaque")] = 0
    drains: Annotated[bool, Field(title="Chaque attaque ôte 1 Endurance pour la scène")] = False
    pain: Annotated[Rating, Field(title="Tours de douleur (−1) après une attaque")] = 0
    swap: Annotated[Rating, Field(title="Points déplacés entre deux attributs physiques")] = 0


SHADES = Kind("shades", "Shades", "Shade", Shade)
HORREURS = Kind("horreurs", "Horreurs", "Horreur", Horreur)
LAMENTS = Kind("laments", "Laments", "Lament", Lament, house=False)
SOUILLURES = Kind("souillures", "Souillures", "Souillure", Souillure)

KINDS = (ATTRIBUTS, COMPETENCES, SHADES, HORREURS, LAMENTS, SOUILLURES, ATOUTS)
