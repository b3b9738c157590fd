from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.catalogue import Entry, Kind
from rules.dots.entries import ATOUTS, ATTRIBUTS, COMPETENCES
from rules.files import figures
from rules.modifiers import Modifier
from rules.state import Id, Int, Label, Labels, Line, Prose, Rating, Ref, Short
from rules.text import slug
from rules.wounds import SEVERITIES, Severity

_SEVERITIES = Labels({id: names[0].capitalize() for id, names in SEVERITIES.items()})
_AIMS = Labels({"": "Aucune", "une": "Une seule", "plusieurs": "Une par point"})
_RESISTANCES = Labels({"": "Aucune", "determination": "Détermination"})


_HANDLED = {"melee": "armes", "armes_blanches": "armes", "armes_a_feu": "tir", "distance": "tir"}


class Shade(Entry):
    french: Annotated[Label, Field(title="Nom français")] = ""
    horreurs: Annotated[tuple[Id, Id], Ref("horreurs"), Field(title="Horreurs")]
    approches: Annotated[tuple[Id, Id], Ref("competences"), Field(title="Approches")]
    manifestations: Annotated[tuple[Line, Line, Line], Field(title="Manifestations (0, 1, 2)")]
    altered: Annotated[Line, Field(title="Quand la Rancœur l’emporte")] = ""
    free_cap: Annotated[
        Rating, Field(title="Force et Dextérité maximales à 0 Vitalité (0 : sans limite)")
    ] = 0
    solid_from: Annotated[Rating, Field(title="Vitalité requise pour toucher la matière")] = 0


class Horreur(Entry):
    """Every part is optional. A point is one of Vitalité, of Rancœur or of an ally's help."""

    effects: Annotated[Prose, Field(title="Effets selon la Vitalité dépensée")] = ""
    steps: Annotated[
        tuple[Line, ...], Field(title="Effet à 0 point, puis à chaque point de plus", max_length=21)
    ] = ()
    most: Annotated[Rating, Field(title="Points utiles au plus (0 : sans limite)")] = 0
    attribute: Annotated[Id, Ref("attributs"), Field(title="Attribut du jet")] = ""
    skill: Annotated[Id, Ref("competences"), Field(title="Compétence du jet")] = ""
    roll_bonus: Annotated[Rating, Field(title="Bonus au jet par point")] = 0
    aim: Annotated[Literal["", "une", "plusieurs"], _AIMS, Field(title="Cible")] = ""
    resistance: Annotated[
        Literal["", "endurance", "calme", "determination"], _RESISTANCES, Field(title="Résistance")
    ] = ""
    severity: Annotated[Literal[""] | Severity, _SEVERITIES, Field(title="Type de dégâts")] = ""
    damage: Annotated[Rating, Field(title="Dégâts")] = 0
    damage_per_point: Annotated[Rating, Field(title="Dégâts par point")] = 0
    weapon: Annotated[
        bool, Field(title="Le jet et les dégâts sont ceux d’une arme, créée pour la scène")
    ] = False
    disguise: Annotated[bool, Field(title="Ses points comptent pour paraître humain")] = False
    modifiers: Annotated[
        tuple[Modifier, ...],
        Short,
        Field(title="Modificateurs", description="Pour la scène. Un niveau est un point investi."),
    ] = ()

    other_titles: ClassVar = {"attribute": ("Attribut",), "skill": ("Compétence",)}

    @model_validator(mode="after")
    def _damage_has_a_type(self) -> Self:
        if not self.severity and (self.damage or self.damage_per_point or self.weapon):
            raise ValueError("une Horreur qui blesse doit avoir un type de dégâts")
        return self

    @property
    def traits(self) -> tuple[str, ...]:
        return tuple(id for id in (self.attribute, self.skill) if id)

    @property
    def lasts(self) -> bool:
        return bool(self.modifiers or self.weapon or self.disguise)

    def step(self, points: int) -> str:
        """The last one holds for any further point."""
        return self.steps[min(points, len(self.steps) - 1)]

    def damage_at(self, points: int) -> int:
        return min(99, self.damage + self.damage_per_point * points)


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
    severity: Annotated[Severity, _SEVERITIES, Field(title="Type de dégâts")] = "letal"
    flat: Annotated[bool, Field(title="Les succès ne s’ajoutent pas aux dégâts")] = False
    doses: Annotated[Rating, Field(title="Doses (une revient par jour)")] = 0
    bleeds: Annotated[Rating, Field(title="Létaux subis à chaque attaque")] = 0
    drains: Annotated[bool, Field(title="Chaque attaque ôte 1 Endurance pour la scène")] = False
    pain: Annotated[Rating, Field(title="Tours de douleur (−1) après une attaque")] = 0
    swap: Annotated[Rating, Field(title="Points déplacés entre deux attributs physiques")] = 0

    other_titles: ClassVar = {"text": ("Avantage",), "drawback": ("Inconvénient",)}


class Weapon(Entry):
    """Its modifiers act while it is drawn."""

    skill: Annotated[Literal["armes", "bagarre", "tir"], Field(title="Se manie avec")] = "armes"
    damage: Annotated[Rating, Field(title="Dégâts")] = 0
    initiative: Annotated[Int, Field(title="Initiative", ge=-20, le=20)] = 0
    force: Annotated[Rating, Field(title="Force requise")] = 1
    size: Annotated[Rating, Field(title="Taille")] = 1
    range: Annotated[Int, Field(title="Portée courte (m)", ge=0)] = 0
    magazine: Annotated[Int, Field(title="Chargeur", ge=0, le=999)] = 0
    reload: Annotated[Rating, Field(title="Tours pour recharger")] = 0
    automatic: Annotated[bool, Field(title="Tire en rafale")] = False
    again: Annotated[Int, Field(title="Le dé se relance dès", ge=8, le=10)] = 10
    pierce: Annotated[Rating, Field(title="Perce-armure")] = 0
    flat: Annotated[bool, Field(title="Les succès ne s’ajoutent pas aux dégâts")] = False
    stuns: Annotated[bool, Field(title="Assomme : la Taille adverse compte pour moitié")] = False
    two_handed: Annotated[bool, Field(title="À deux mains")] = False
    shield: Annotated[bool, Field(title="Bouclier")] = False
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()

    other_titles: ClassVar = {
        "skill": ("Compétence", "Type"),
        "damage": ("Dommages",),
        "initiative": ("Init",),
        "range": ("Portée",),
        "magazine": ("Munitions", "Capacité"),
        "automatic": ("Rafale",),
        "again": ("Relance",),
        "two_handed": ("Deux mains",),
    }

    @classmethod
    def from_list(cls, cells: dict[str, str], *, new: bool) -> dict[str, str]:
        """Lists give ranges as « 20/40/80 », and may name no skill."""
        if "range" in cells:
            cells["range"] = figures.short_range(cells["range"])
        if "skill" in cells:
            cells["skill"] = _HANDLED.get(slug(cells["skill"]), cells["skill"])
        elif new and figures.number(cells.get("magazine", "")).value:
            cells["skill"] = "tir"
        return cells

    @property
    def firearm(self) -> bool:
        return self.skill == "tir"

    @property
    def ranges(self) -> tuple[int, int, int]:
        return self.range, 2 * self.range, 4 * self.range


class Ability(Entry):
    cost: Annotated[Rating, Field(title="Coût en Vitalité")] = 0

    other_titles: ClassVar = {"cost": ("Coût", "Vitalité")}


class CrucibleEntry(Entry):
    """An atout, a faiblesse, or an option of either. An option's modifiers add to its parent's."""

    dots: Annotated[Int, Field(title="Points", ge=1, le=99)] = 6
    faiblesse: Annotated[bool, Field(title="C’est une faiblesse")] = False
    parent: Annotated[Id, Ref("crucible"), Field(title="Option de")] = ""
    replaces: Annotated[Id, Ref("crucible"), Field(title="Remplace l’option")] = ""
    modifiers: Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")] = ()

    other_titles: ClassVar = {"dots": ("Coût",)}


SHADES = Kind("shades", "Shades", "Shade", Shade)
HORREURS = Kind("horreurs", "Horreurs", "Horreur", Horreur)
LAMENTS = Kind("laments", "Laments", "Lament", Lament, house=False)
SOUILLURES = Kind("souillures", "Souillures", "Souillure", Souillure)
ARMES = Kind("armes", "Armes", "arme", Weapon)
CAPACITES = Kind("capacites", "Capacités communes", "capacité", Ability, sorted=False)
CRUCIBLE = Kind(
    "crucible", "Crucible", "atout ou faiblesse de Crucible", CrucibleEntry, sorted=False
)
LEXIQUE = Kind("lexique", "Lexique", "terme", Entry)

KINDS = (
    ATTRIBUTS,
    COMPETENCES,
    SHADES,
    HORREURS,
    LAMENTS,
    SOUILLURES,
    ATOUTS,
    ARMES,
    CAPACITES,
    CRUCIBLE,
    LEXIQUE,
)
