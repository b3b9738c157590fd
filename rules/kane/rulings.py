from typing import Any

from rules.grants import GrantRulings
from rules.rulings import fixed_guess, setting

TRAIT_NAMES = {"force": "Force", "adresse": "Adresse", "instinct": "Instinct", "volonte": "Volonté"}
DERIVED_NAMES = {
    "rapidite": "Rapidité",
    "endurance": "Endurance",
    "attaque": "Attaque",
    "defense": "Défense",
}
ROUNDINGS = {"superieur": "au-dessus", "inferieur": "au-dessous"}


def _trait(value: str, rank: str, default: str) -> Any:
    label = f"{value} : {rank} Trait de la moyenne"
    return setting(default, label, value, origin="assumed", choices=TRAIT_NAMES)


def _rounding(value: str) -> Any:
    choices = {id: label.capitalize() for id, label in ROUNDINGS.items()}
    return setting("superieur", f"{value} : arrondi", value, origin="assumed", choices=choices)


class KaneRulings(GrantRulings):
    des: str = setting(
        "2d6",
        "Dés d’un test",
        "Tests",
        origin="assumed",
        help="Le test réussit si les dés ne dépassent pas la valeur.",
        choices={"2d6": "2d6", "1d12": "1d12", "1d20": "1d20"},
    )
    malus_prouesse: int = setting(2, "Malus d’une prouesse", "Tests", high=10)

    rapidite_premier: str = _trait("Rapidité", "premier", "adresse")
    rapidite_second: str = _trait("Rapidité", "second", "instinct")
    rapidite_arrondi: str = _rounding("Rapidité")
    endurance_premier: str = _trait("Endurance", "premier", "force")
    endurance_second: str = _trait("Endurance", "second", "volonte")
    endurance_arrondi: str = _rounding("Endurance")
    attaque_premier: str = _trait("Attaque", "premier", "force")
    attaque_second: str = _trait("Attaque", "second", "adresse")
    attaque_arrondi: str = _rounding("Attaque")
    defense_comme_rapidite: bool = setting(
        True,
        "La Défense se calcule comme la Rapidité",
        "Défense",
        origin="assumed",
        help="Changez un Trait ou l’arrondi ci-dessous, et elle aura son propre calcul.",
    )
    defense_premier: str = _trait("Défense", "premier", "adresse")
    defense_second: str = _trait("Défense", "second", "instinct")
    defense_arrondi: str = _rounding("Défense")

    initiative: str = setting(
        "rapidite",
        "L’ordre d’action suit",
        "Combat",
        origin="assumed",
        choices={"rapidite": "Rapidité", **TRAIT_NAMES},
    )
    coup_de_maitre: str = setting(
        "declare",
        "Coup de maître",
        "Combat",
        origin="assumed",
        choices={
            "declare": "Déclaré par le joueur",
            "des": "Les dés ne dépassent pas le seuil",
            "marge": "La marge de réussite atteint le seuil",
        },
    )
    seuil_coup_de_maitre: int = setting(
        2,
        "Seuil du coup de maître",
        "Combat",
        origin="assumed",
        low=1,
        high=20,
        help="Sans effet quand le joueur le déclare.",
    )
    fureur_mains_nues: bool = setting(
        True, "La Fureur guerrière dispense aussi du test à mains nues", "Combat", origin="assumed"
    )
    bonus_prise: int = setting(2, "Bonus et malus d’une prise", "Combat", high=10)
    portee_prise: str = setting(
        "combat",
        "Une prise joue sur",
        "Combat",
        origin="assumed",
        choices={
            "combat": "L’Attaque et la Défense",
            "attaque": "L’Attaque seule",
            "tout": "Tous les tests, sauf ceux d’Endurance",
        },
    )
    parade: str = fixed_guess("Une attaque réussie s’évite par", "un test de Défense", "Combat")
    coup_sans_blessure: str = fixed_guess(
        "Frappé à mains nues, un Second Couteau", "tombe sans test", "Combat"
    )
    surprise: str = fixed_guess("Un combattant surpris", "Initiative 0 pour un tour", "Combat")
    blessure_si_echec: bool = setting(
        False, "Un test d’Endurance manqué laisse aussi une blessure", "Combat", origin="assumed"
    )

    trait_de_base: int = setting(6, "Valeur de départ d’un Trait", "Création", low=1, high=10)
    points_traits: int = setting(10, "Points à répartir", "Création", high=40)
    points_par_trait: int = setting(4, "Points sur un même Trait, au plus", "Création", high=10)
    destin_depart: int = setting(3, "Destin de départ", "Création", origin="assumed", high=20)
    nombre_avantages: int = setting(2, "Avantages, au plus", "Création", origin="assumed", high=20)
    avantages_libres: bool = setting(
        True, "Un joueur peut écrire ses propres Avantages", "Création", origin="assumed"
    )

    accord_progression: bool = setting(
        True, "Toute progression demande l’accord du MJ", "Progression et repos", origin="assumed"
    )
    maximum_trait: int = setting(
        10, "Trait maximal en jeu", "Progression et repos", origin="assumed", low=1, high=20
    )
    retour_destin: str = setting(
        "mj",
        "Le Destin dépensé revient",
        "Progression et repos",
        origin="assumed",
        choices={
            "mj": "Quand le MJ le décide",
            "seance": "À la fin de la séance",
            "chapitre": "À la fin du chapitre",
        },
    )
    jours_guerison: int = setting(
        0,
        "Jours pour guérir une blessure",
        "Progression et repos",
        origin="assumed",
        help="À 0, le temps ne guérit rien : le MJ décide.",
    )
