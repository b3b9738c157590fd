"""The kinds of short-form NPC, with their figures and their buttons."""

from dataclasses import replace

from rules.npcs import Profile, Stat
from rules.orpheus.play import resistance
from rules.records import Side

_FIGURES = (
    Stat("attaque", "Attaque", 5),
    Stat("degats", "Dégâts", 1),
    Stat("defense", "Défense", 2),
    Stat("resistance", "Résistance", resistance.NPC_DEFAULT),
    Stat("initiative", "Initiative", 5),
    Stat("jet", "Autres jets", 4),
    Stat("attaques", ""),
)
_BUTTONS = (
    ("pnj_attaquer", "Attaquer"),
    ("pnj_jet", "Jet"),
    ("pnj_attaque_recue", "Défense −1"),
    ("pnj_maximum", "Maximum"),
    ("pnj_lever_atteinte", "Lever un effet"),
    ("pnj_reveiller", "Réveiller"),
)
_SPIRIT_BUTTONS = (*_BUTTONS, ("pnj_nature", "Nature"), ("pnj_entrave", "Nouvelle Entrave"))
_SUGGESTED = "Les autres valeurs sont des suggestions de Tablée."


def _spirit(id: str, label: str, text: str, vitalite: int, **figures: int) -> Profile:
    others = [replace(stat, default=figures.get(stat.id, stat.default)) for stat in _FIGURES]
    stats = (Stat("vitalite", "Vitalité", vitalite, tracker=True), *others)
    side: Side = "adversaire" if id == "spectre" else "neutre"
    return Profile(id, label, stats, text, _SPIRIT_BUTTONS, side)


PROFILES = (
    _spirit("esprit", "Esprit", "Ses coups sont ectoplasmiques.", 6),
    _spirit(
        "drone",
        "Drone",
        f"1 Vitalité. Il rejoue sa mort, et rien d’autre. {_SUGGESTED}",
        1,
        attaque=0,
        degats=0,
        defense=0,
        resistance=0,
        initiative=1,
        jet=0,
    ),
    _spirit(
        "blip",
        "Blip",
        f"2 ou 3 Vitalité. On peut lui parler, mais sa routine le tient. {_SUGGESTED}",
        2,
        attaque=2,
        degats=0,
        defense=1,
        resistance=1,
        initiative=3,
        jet=2,
    ),
    _spirit(
        "echo",
        "Écho",
        f"4 ou 5 Vitalité. Il se sait mort, et fait ses propres choix. {_SUGGESTED}",
        4,
        attaque=4,
        degats=0,
    ),
    _spirit(
        "spectre",
        "Spectre",
        "Un mort enragé. Le texte ne le chiffre pas : ces valeurs sont des suggestions de Tablée.",
        8,
        attaque=6,
        defense=3,
        resistance=3,
        initiative=6,
    ),
    Profile(
        "vivant",
        "Vivant",
        (Stat("sante", "Santé", 7, tracker=True), *_FIGURES),
        "Ses coups sont matériels.",
        _BUTTONS,
    ),
)
