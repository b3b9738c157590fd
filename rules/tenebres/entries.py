import re
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.catalogue import Entry, Kind
from rules.dots.entries import ATTRIBUTS, COMPETENCES, Atout, Group
from rules.files import figures
from rules.modifiers import Modifier
from rules.state import Count, Id, Int, Labels, Rating, Ref, Short
from rules.wounds import Severity

GROUP_ORDER: tuple[Group, ...] = ("mental", "physique", "social")
DAMAGE = {"contondant": "Contondants", "letal": "Létaux", "aggrave": "Aggravés"}

Posture = Literal["", "esquive", "garde", "sans_defense"]
POSTURES = {
    "": "Normale",
    "esquive": "Esquive",
    "garde": "En garde",
    "sans_defense": "Sans Défense",
}

Again = Annotated[
    Int,
    Field(
        title="Relance à partir de", description="9 : les 9 et les 10 se relancent.", ge=8, le=10
    ),
]
Modifiers = Annotated[tuple[Modifier, ...], Short, Field(title="Modificateurs")]
Price = Annotated[Rating, Field(title="Prix (en Ressources)", le=5)]


_DICE_AND_DAMAGE = re.compile(r"([+-]?[0-9]+)? ?\(?([^\W\d]*)\)?")
_INITIALS = {"C": "Contondants", "L": "Létaux", "A": "Aggravés"}


class TenebresAtout(Atout):
    par_palier: Annotated[
        bool,
        Field(
            title="« Par niveau » compte les paliers, et non les points",
            description="Un atout à 2 ou 4 points donne alors +1 ou +2.",
        ),
    ] = False
    attribut: Annotated[Id, Ref("attributs"), Field(title="Jet associé : attribut")] = ""
    competence: Annotated[Id, Ref("competences"), Field(title="Jet associé : compétence")] = ""
    second: Annotated[
        Id,
        Ref("attributs"),
        Field(title="Jet associé : ou second attribut", description="À la place de la compétence."),
    ] = ""


class Peche(Entry):
    niveau: Annotated[
        Rating,
        Field(
            title="Niveau de Moralité",
            description="Il impose un jet à qui a cette Moralité, ou plus.",
            ge=1,
            le=10,
        ),
    ]

    other_titles: ClassVar = {"niveau": ("Moralité",)}


class Derangement(Entry):
    """Its modifiers act during a crisis, or always if it is `permanent`."""

    aggrave: Annotated[
        Id,
        Ref("derangements"),
        Field(
            title="Forme grave de", description="Le dérangement léger qui s’aggrave en celui-ci."
        ),
    ] = ""
    resistance: Annotated[Int, Field(title="Modificateur pour y résister", ge=-5, le=5)] = 0
    permanent: Annotated[bool, Field(title="Agit même hors des crises")] = False
    sans_volonte: Annotated[bool, Field(title="Interdit de dépenser de la Volonté")] = False
    modifiers: Modifiers = ()


class Arme(Entry):
    competence: Annotated[Id, Ref("competences"), Field(title="Compétence")] = "armes_blanches"
    bonus: Annotated[Int, Field(title="Dés ajoutés", ge=-5, le=20)] = 0
    degats: Annotated[Severity, Labels(DAMAGE), Field(title="Dégâts")] = "letal"
    relance: Again = 10
    munitions: Annotated[
        Count, Field(title="Munitions", description="Coups par chargeur, ou 0.", le=999)
    ] = 0
    portee: Annotated[Count, Field(title="Portée courte (en mètres)", le=9999)] = 0
    prix: Price = 0

    other_titles: ClassVar = {
        "bonus": ("Dés",),
        "degats": ("Type de dégâts", "Dommages"),
        "munitions": ("Chargeur", "Capacité"),
        "prix": ("Coût", "Ressources"),
    }

    @classmethod
    def from_list(cls, cells: dict[str, str], *, new: bool) -> dict[str, str]:
        """Lists give damage as « 2 (L) » and ranges as « 20/40/80 », and name no skill."""
        found = _DICE_AND_DAMAGE.fullmatch(figures.plain(cells.get("degats", "")))
        dice, damage = found.groups() if found else ("", "")
        if dice and not cells.get("bonus"):
            cells["bonus"] = dice
            del cells["degats"]
        if damage and dice in (None, cells.get("bonus")):
            cells["degats"] = _INITIALS.get(damage.upper(), damage)
        if "portee" in cells:
            cells["portee"] = figures.short_range(cells["portee"])
        if new and "competence" not in cells and figures.number(cells.get("munitions", "")).value:
            cells["competence"] = "armes_a_feu"
        return cells

    @property
    def ranges(self) -> tuple[int, int, int]:
        return self.portee, 2 * self.portee, 4 * self.portee


class Armure(Entry):
    generale: Annotated[Rating, Field(title="Protection générale")] = 0
    balistique: Annotated[Rating, Field(title="Protection contre les armes à feu")] = 0
    pare_balles: Annotated[bool, Field(title="Rend les balles contondantes")] = False
    prix: Price = 0
    modifiers: Modifiers = ()

    other_titles: ClassVar = {
        "generale": ("Protection", "Indice"),
        "pare_balles": ("Pare-balles",),
        "prix": ("Coût", "Ressources"),
    }

    @classmethod
    def from_list(cls, cells: dict[str, str], *, new: bool) -> dict[str, str]:
        """Lists give both protections as « 1/2 »."""
        both = re.fullmatch(r"([0-9]) ?/ ?([0-9])", cells.get("generale", ""))
        if both and not cells.get("balistique"):
            cells |= {"generale": both[1], "balistique": both[2]}
        return cells


class Manoeuvre(Entry):
    """A way to attack with one of its `competences`; with none, only its modifiers count."""

    competences: Annotated[
        tuple[Id, ...],
        Ref("competences"),
        Short,
        Field(
            title="Compétences d’attaque",
            description="Sans aucune, seuls ses modificateurs comptent.",
        ),
    ] = ()
    atout: Annotated[Id, Ref("atouts"), Field(title="Atout requis")] = ""
    niveau: Annotated[Rating, Field(title="Niveau requis", description="Dans cet atout.")] = 1
    des: Annotated[Int, Field(title="Dés ajoutés", ge=-10, le=10)] = 0
    degats: Annotated[
        Literal["", "aucun"] | Severity,
        Labels({"": "Ceux de l’arme", "aucun": "Aucun"} | DAMAGE),
        Field(title="Dégâts"),
    ] = ""
    contre_force: Annotated[bool, Field(title="La Force adverse remplace la Défense")] = False
    volonte: Annotated[bool, Field(title="Coûte 1 Volonté")] = False
    posture: Annotated[Posture, Labels(POSTURES), Field(title="Défense pendant le tour")] = ""
    suite: Annotated[
        Literal["", "une", "dexterite"],
        Labels({"": "Aucune", "une": "Une", "dexterite": "Dextérité − 2"}),
        Field(title="Attaques supplémentaires"),
    ] = ""
    modifiers: Modifiers = ()


ATOUTS = Kind("atouts", "Atouts", "atout", TenebresAtout)
VERTUS = Kind("vertus", "Vertus", "Vertu", Entry)
VICES = Kind("vices", "Vices", "Vice", Entry)
PECHES = Kind("peches", "Péchés", "péché", Peche, sorted=False)
DERANGEMENTS = Kind("derangements", "Dérangements", "dérangement", Derangement, sorted=False)
ARMES = Kind("armes", "Armes", "arme", Arme)
ARMURES = Kind("armures", "Armures", "armure", Armure, sorted=False)
MANOEUVRES = Kind("manoeuvres", "Manœuvres", "manœuvre", Manoeuvre, sorted=False)

KINDS = (
    ATTRIBUTS,
    COMPETENCES,
    ATOUTS,
    VERTUS,
    VICES,
    PECHES,
    DERANGEMENTS,
    ARMES,
    ARMURES,
    MANOEUVRES,
)
