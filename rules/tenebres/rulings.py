from typing import Any

from rules.dots.state import DotRulings
from rules.rulings import fixed_guess, setting

_CREATION, _XP, _DICE, _REST = "Création", "Expérience", "Dés et combat", "Guérison et repos"
_MIND = "Moralité et dérangements"
_OWN_NUMBER = "Une valeur de ce nom ajoutée sur sa carte l’emporte."


def _published(default: int | bool, label: str, group: str, **more: Any) -> Any:
    return setting(default, label, group, origin="published", **more)


def _assumed(default: int | bool, label: str, group: str, **more: Any) -> Any:
    return setting(default, label, group, origin="assumed", **more)


class TenebresRulings(DotRulings):
    attributs_1: int = _published(5, "Points d’attribut du premier groupe", _CREATION, high=15)
    attributs_2: int = _published(4, "Points d’attribut du deuxième groupe", _CREATION, high=15)
    attributs_3: int = _published(3, "Points d’attribut du troisième groupe", _CREATION, high=15)
    competences_1: int = _published(11, "Points de compétence du premier groupe", _CREATION)
    competences_2: int = _published(7, "Points de compétence du deuxième groupe", _CREATION)
    competences_3: int = _published(4, "Points de compétence du troisième groupe", _CREATION)
    nombre_specialites: int = _published(3, "Spécialités", _CREATION, high=20)
    points_atouts: int = _published(7, "Points d’atout", _CREATION)
    cinquieme_point: int = _published(2, "Prix d’un cinquième point", _CREATION, low=1, high=5)
    moralite_depart: int = _published(7, "Moralité de départ", _CREATION, low=1, high=10)
    maximum_trait: int = _published(5, "Maximum d’un trait", _CREATION, low=5, high=10)

    xp_attribut: int = _published(5, "XP d’un attribut, par point du niveau visé", _XP)
    xp_competence: int = _published(3, "XP d’une compétence, par point du niveau visé", _XP)
    xp_specialite: int = _published(3, "XP d’une spécialité", _XP)
    xp_atout: int = _published(2, "XP d’un atout, par point du niveau visé", _XP)
    xp_moralite: int = _published(3, "XP de la Moralité, par point du niveau visé", _XP)
    atouts_point_par_point: bool = _published(
        True,
        "Un atout se paie point par point",
        _XP,
        help="Un atout qui n’existe qu’à 3 points coûte alors 2 + 4 + 6 = 12 XP ; sinon, 6.",
    )
    accord_achats: bool = setting(False, "Les achats attendent l’accord du MJ", _XP, origin="house")

    inexperience: int = _published(1, "Malus sans compétence physique ou sociale", _DICE, high=5)
    inexperience_mentale: int = _published(3, "Malus sans compétence mentale", _DICE, high=5)
    bonus_volonte: int = setting(3, "Dés gagnés pour 1 Volonté", _DICE, low=1, high=10)
    defense_contre_tirs: bool = _assumed(False, "La Défense compte contre les armes à feu", _DICE)
    portee_moyenne: int = _assumed(2, "Malus à portée moyenne", _DICE, high=10)
    portee_longue: int = _assumed(4, "Malus à portée longue", _DICE, high=10)
    facteur_esquive: int = _assumed(2, "L’esquive multiplie la Défense par", _DICE, low=1, high=5)
    bonus_garde: int = _assumed(2, "Défense gagnée en garde", _DICE, high=10)
    malus_attaque_suivante: int = _assumed(1, "Malus par attaque supplémentaire", _DICE, high=5)
    inerte_sans_defense: bool = _assumed(
        True, "Évanoui ou immobilisé, on n’a plus de Défense", _DICE
    )
    attribut_figurant: int = _assumed(
        2, "Dextérité et Vigueur d’un Figurant", _DICE, low=1, high=10, help=_OWN_NUMBER
    )
    taille_figurant: int = _assumed(5, "Taille d’un Figurant", _DICE, low=1, help=_OWN_NUMBER)
    attaque_totale_expose: bool = _assumed(
        True, "Une attaque totale prive de Défense pour le tour", _DICE
    )
    surprise: str = fixed_guess("Un combattant surpris", "Initiative 0 pour un tour", _DICE)
    nouveau_depart: str = fixed_guess("L’atout Nouveau départ coûte", "son action", _DICE)
    compter_munitions: bool = setting(True, "Compter les munitions", _DICE)

    minutes_contondant: int = _published(15, "Minutes pour guérir un contondant", _REST, low=1)
    jours_letal: int = _published(2, "Jours pour guérir un létal", _REST, low=1)
    jours_aggrave: int = _published(7, "Jours pour guérir un aggravé", _REST, low=1)
    jet_evanouissement: bool = _assumed(
        True, "Toutes les cases de Santé cochées : un jet par tour pour rester conscient", _REST
    )
    letaux_hemorragie: int = _assumed(1, "Létaux par minute d’hémorragie", _REST, low=1, high=10)
    volonte_nuit: int = _assumed(1, "Volonté rendue par une nuit de repos", _REST, high=10)
    volonte_chapitre: bool = _assumed(True, "La fin d’un chapitre rend toute la Volonté", _REST)

    duree_crise: str = fixed_guess("Résolution + Calme raté : la crise dure", "une scène", _MIND)
    moralite_guerit: bool = _assumed(
        True, "Un dérangement guérit quand on regagne la Moralité perdue avec lui", _MIND
    )
    moralite_zero: str = fixed_guess("À Moralité 0, le personnage", "revient au MJ", _MIND)
