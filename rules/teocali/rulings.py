from typing import Any

from rules.grants import GrantRulings
from rules.rulings import fixed_guess, setting

ASPECT_NAMES = {"corps": "Corps", "sens": "Sens", "ame": "Âme", "respect": "Respect"}
RANKS = ("Premier", "Deuxième", "Troisième", "Quatrième", "Cinquième")
_NO_LIMIT = "À 0, aucune limite : le kit fournit des personnages tout faits."


def _tabou(rank: int) -> Any:
    help = f"Le briser coûte {len(RANKS) + 1 - rank} Âme."
    return setting("", f"{RANKS[rank - 1]} tabou", "Tabous", origin="assumed", help=help)


class TeocaliRulings(GrantRulings):
    faces: str = setting(
        "pairs",
        "Un dé est un succès sur",
        "Tests",
        origin="published",
        choices={"pairs": "2, 4 ou 6", "quatre": "4, 5 ou 6", "cinq": "5 ou 6"},
    )
    sacrifice: str = setting(
        "lance",
        "Après le jet, on sacrifie",
        "Tests",
        origin="assumed",
        choices={"lance": "L’Aspect du test", "libre": "N’importe quel Aspect"},
    )
    sacrifice_sous_zero: bool = setting(
        False,
        "Un sacrifice peut dépasser ce qui reste, au prix d’une crise",
        "Tests",
        origin="assumed",
    )
    fin_de_crise: str = setting(
        "remontee",
        "Une crise prend fin",
        "Tests",
        origin="assumed",
        choices={"remontee": "Dès que l’Aspect remonte", "mj": "Quand le MJ le décide"},
    )
    recompense: str = fixed_guess(
        "Une récompense héroïque", "+1 à l’Aspect et à son plafond", "Tests"
    )
    repos_pnj: int = setting(
        1, "Points qu’une nuit rend à chaque Capacité d’un PNJ", "Tests", origin="assumed", high=10
    )
    surprise: str = fixed_guess("Un combattant surpris", "Initiative 0 pour un tour", "Tests")

    acquis_suggeres: bool = setting(
        False,
        "Compléter avec les neuf Acquis non officiels",
        "Acquis",
        origin="assumed",
        unofficial=True,
        help="Le kit n’en nomme que trois. Ceux-ci sont de notre invention.",
    )
    nombre_acquis: int = setting(12, "Nombre d’Acquis", "Acquis", low=3, high=30)
    accord_progression: bool = setting(
        True, "Toute progression demande l’accord du MJ", "Acquis", origin="assumed"
    )
    gain_apprentissage: int = setting(
        1, "Un apprentissage élève un Acquis de", "Acquis", origin="assumed", low=1, high=4
    )

    tabou_1: str = setting(
        "Tuer un être humain",
        "Premier tabou",
        "Tabous",
        origin="published",
        help="Le briser coûte 5 Âme.",
    )
    tabou_2: str = _tabou(2)
    tabou_3: str = _tabou(3)
    tabou_4: str = _tabou(4)
    tabou_5: str = _tabou(5)

    aspect_grace: str = setting(
        "ame", "Une Grâce s’invoque avec", "Grâces", origin="assumed", choices=ASPECT_NAMES
    )
    cout_grace: str = setting(
        "puissance",
        "Une Grâce coûte",
        "Grâces",
        origin="assumed",
        choices={"puissance": "Sa puissance en Oa", "un": "1 Oa"},
    )
    oa_par_nuit: int = setting(
        0, "Oa rendu par une nuit", "Grâces", origin="assumed", help="À 0, le MJ décide."
    )

    points_aspects: int = setting(
        0, "Somme des Aspects", "Création", origin="assumed", help=_NO_LIMIT, high=40
    )
    points_acquis: int = setting(
        0, "Points d’Acquis, au-delà du premier", "Création", origin="assumed", help=_NO_LIMIT
    )
    nombre_graces: int = setting(
        0, "Grâces, au plus", "Création", origin="assumed", help=_NO_LIMIT, high=20
    )
