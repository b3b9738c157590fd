"""The short forms of NPCs."""

from rules.kane.rulings import TRAIT_NAMES
from rules.npcs import Profile, Stat

SECOND_COUTEAU = "second_couteau"
ENNEMI_MAJEUR = "ennemi_majeur"

_TRAITS = tuple(Stat(id, name, 8, 1, 20) for id, name in TRAIT_NAMES.items())
_WOUNDS = (
    Stat("blessures_fraiches", "Blessures fraîches", tracker=True),
    Stat("blessures", "Blessures anciennes", tracker=True),
    Stat("convalescence", "", high=999),
)
FLAGS = ("tient_prise", "subit_prise", "hors_de_combat", "mort")
_TALLIES = tuple(Stat(id, "") for id in ("sonne", *FLAGS))
_FIGHT = (
    ("pnj_test", "Test"),
    ("pnj_encaisser", "Encaisser"),
    ("pnj_prise", "Prise"),
    ("pnj_mort_certaine", "Achever"),
    ("pnj_relever", "Relever"),
)

PROFILES = (
    Profile(
        SECOND_COUTEAU,
        "Second Couteau",
        (Stat("valeur", "Attaque et Rapidité", 6, 1, 20), *_TALLIES),
        "Une seule valeur. Ni Défense ni Endurance : la première blessure l’abat.",
        tuple(button for button in _FIGHT if button[0] != "pnj_mort_certaine"),
        "adversaire",
    ),
    Profile(
        ENNEMI_MAJEUR,
        "Ennemi Majeur",
        (*_TRAITS, Stat("destin", "Destin", 3, 0, 20, tracker=True), *_WOUNDS, *_TALLIES),
        "Son Destin, que les joueurs ne voient jamais, le garde debout.",
        _FIGHT,
        "adversaire",
    ),
    Profile(
        "animal",
        "Animal",
        (*_TRAITS, *_WOUNDS, *_TALLIES),
        "Ses Traits peuvent dépasser 10. Il n’a pas de Destin.",
        _FIGHT,
    ),
)
