from typing import Any

from rules.dots.state import DotRulings
from rules.rulings import Preset, fixed_guess, setting
from rules.text import of

_READING = "FAQ ou corps du texte"
_SILENT = "Là où le texte se tait"
_SHADES = ("banshee", "haunter", "marrow", "phantasm", "poltergeist", "skinrider", "wisp")


def _opposite(shade: str, default: str) -> Any:
    choices = {id: id.capitalize() for id in _SHADES if id != shade.lower()} | {"aucun": "Aucun"}
    return setting(default, f"Opposé {of(shade)}", "Opposés", origin="published", choices=choices)


def _assumed(default: int | bool | str, label: str, **more: Any) -> Any:
    return setting(default, label, _SILENT, origin="assumed", **more)


class OrpheusRulings(DotRulings):
    cout_intangible: str = setting(
        "volonte",
        "Devenir intangible coûte",
        _READING,
        choices={"volonte": "1 Volonté", "vitalite": "1 Vitalité"},
    )
    gain_pari: int = setting(1, "Vitalité rendue par point parié", _READING, low=1, high=10)
    heures_repos: int = setting(24, "Heures de repos projeté pour 1 Vitalité", _READING, low=1)
    retour_skimmer: str = setting(
        "contondant",
        "Le retour brutal d’un Skimmer inflige",
        _READING,
        choices={"contondant": "1 contondant", "letal": "1 létal"},
    )
    abattu: str = setting(
        "faq",
        "Abattu à partir de",
        _READING,
        choices={
            "faq": "Létaux > Endurance, ou contondants > 2 × Endurance",
            "corps": "Un létal, ou contondants > Endurance",
        },
    )
    duree_abattu: str = setting(
        "determination",
        "La Volonté fait ignorer Abattu pendant",
        _READING,
        choices={"determination": "Autant de tours que la Détermination", "un_tour": "1 tour"},
    )
    duree_blessures: str = setting(
        "un_tour",
        "La Volonté fait ignorer les blessures pendant",
        _READING,
        choices={"un_tour": "1 tour", "endurance": "Autant de tours que l’Endurance"},
    )
    apparence: str = setting(
        "depensee",
        "L’apparence humaine dépend de la Vitalité",
        _READING,
        choices={"depensee": "dépensée", "detenue": "détenue"},
    )
    absorption_sleeper: str = setting(
        "au_choix",
        "Un Sleeper absorbe la Rancœur",
        _READING,
        choices={"au_choix": "s’il le veut", "toujours": "toujours"},
    )

    esquive: str = setting(
        "jet", "Esquive", "Combat", choices={"jet": "Sur un jet", "automatique": "Automatique"}
    )

    etendu_echec_critique: bool = _assumed(
        False, "Un échec critique fait perdre les succès d’un jet étendu"
    )
    degats_sans_arme: str = _assumed(
        "contondant",
        "Les poings, même marteaux, et les objets lancés infligent",
        choices={"contondant": "des contondants", "letal": "des létaux"},
    )
    esquive_remplace: bool = _assumed(
        True, "L’Esquive remplace la Défense", help="Sinon, la Défense est retranchée d’abord."
    )
    esquive_tirs: bool = _assumed(True, "On peut esquiver un tir")
    sources_rafale: str = _assumed(
        "succes",
        "Une rafale ôte à un esprit 1 Vitalité",
        choices={"succes": "par succès, sans dépasser les balles tirées", "balles": "par balle"},
    )
    degats_esprit: str = _assumed(
        "bonus",
        "Un coup ectoplasmique ôte à un esprit 1, 2 ou 3 Vitalité",
        choices={
            "bonus": "plus le bonus de dégâts",
            "succes": "plus le bonus de dégâts et les succès après le premier",
            "base": "et rien de plus",
        },
    )
    coup_de_trop: str = _assumed(
        "deduit",
        "Sous 0 Vitalité, chaque Volonté couvre 3 dégâts, puis il reste",
        choices={"deduit": "ce que le coup n’a pas pris", "trois": "3 Vitalité"},
    )
    arrondi_degats: str = _assumed(
        "superieur",
        "Des dégâts divisés par une protection s’arrondissent",
        choices={"superieur": "au-dessus", "inferieur": "au-dessous"},
    )
    aggrave_recouvre: bool = _assumed(
        True, "Un aggravé recouvre une blessure moins grave", help="Sinon, il prend une case vide."
    )
    taser_fixe: bool = _assumed(True, "Les succès n’ajoutent rien aux dégâts du Taser")
    defense_crachats: bool = _assumed(True, "La Défense compte contre Mauvais sang et Bave acide")
    jet_absorption: str = _assumed(
        "endurance",
        "Un projecteur absorbe un dégât par succès",
        choices={
            "endurance": "d’un jet d’Endurance",
            "determination": "d’un jet d’Endurance + Détermination",
            "aucun": "sans jet prévu : le MJ ajuste les dégâts",
        },
    )
    malus_assommer: int = _assumed(3, "Malus d’une attaque pour assommer", high=10)
    seuil_assommer: str = _assumed(
        "atteint",
        "Un coup assomme un vivant si ses dégâts",
        choices={"atteint": "atteignent sa Taille", "depasse": "dépassent sa Taille"},
    )
    tours_assomme: int = _assumed(3, "Tours sans connaissance, celui du coup compris", low=1)
    effet_armure: int = _assumed(1, "Dégâts arrêtés par point d’armure", high=10)
    base_vitesse: int = _assumed(5, "Vitesse : Force + Dextérité +", high=20)
    retour_lent_gratuit: bool = _assumed(True, "Un Skimmer qui rentre sans hâte évite la blessure")
    vol_depasse: bool = _assumed(True, "La Vitalité volée ou puisée peut dépasser le niveau")
    chaines_franchissent: bool = _assumed(
        False,
        "Les points de Rancœur ôtés par Briser les chaînes peuvent entamer un niveau",
        help="Sinon, ils s’arrêtent à 0, et seule la dernière Entrave ôte un niveau.",
    )
    ancre_depasse: bool = _assumed(True, "La Vitalité rendue par une Ancre peut dépasser le niveau")
    duree_souillure: str = _assumed(
        "scene",
        "Hors combat, une Souillure reste manifestée",
        choices={"scene": "jusqu’à la fin de la scène", "libre": "jusqu’à ce qu’on la résorbe"},
    )
    echec_pari_permanent: str = _assumed(
        "niveau",
        "Un pari permanent raté coûte",
        choices={"niveau": "un niveau de Rancœur", "point": "1 point de Rancœur, 2 sur un 1"},
    )
    volonte_d_un_seul: str = _assumed(
        "vitalite_volonte",
        "Volonté d’un seul échange",
        choices={
            "vitalite_volonte": "de la Vitalité contre 1 Volonté",
            "volonte_volonte": "de la Volonté contre 1 Volonté",
            "vitalite_vitalite": "de la Vitalité contre 1 Vitalité",
        },
        help="Le texte ne parle que de Vitalité, sauf dans son titre et sa dernière option.",
    )
    perception_ondes: str = _assumed(
        "astuce",
        "Pour Écouter les ondes, la Perception qui s’ajoute à Empathie vaut",
        choices={"astuce": "Astuce", "astuce_calme": "Astuce + Calme"},
    )
    suite_baveux: str = _assumed(
        "reste",
        "Après ses 5 tours, le malus de Baveux",
        choices={"reste": "reste à −1 pour la scène", "decroit": "baisse de 1 par tour"},
    )
    venin_dard: str = _assumed(
        "chaque_tour",
        "Le venin du Dard inflige",
        choices={
            "chaque_tour": "3 contondants à chacun des 5 tours",
            "en_tout": "3 contondants en tout, aussitôt",
        },
    )
    duree_infestation: str = _assumed(
        "souillure",
        "La vermine d’Infestation gêne sa victime",
        choices={"souillure": "tant que dure la Souillure", "scene": "jusqu’à la fin de la scène"},
    )
    prix_souillure: str = _assumed(
        "nombre",
        "Dans le prix d’une Souillure, le « nouveau niveau » est",
        choices={
            "nombre": "le nombre de Souillures, celle-ci comprise",
            "un": "toujours 1",
            "rancoeur": "le niveau de Rancœur",
        },
    )
    jet_volonte: str = fixed_guess("Un jet de Volonté", "Détermination + Calme", _SILENT)
    repos_pnj: str = fixed_guess("Un esprit PNJ se repose", "comme un personnage projeté", _SILENT)
    meditation_sous_stress: bool = _assumed(
        True, "Avec Méditation 4, un seul succès suffit pour se projeter sous stress"
    )
    option_deduite: bool = _assumed(
        True, "Une option de Crucible qui en remplace une autre coûte la différence"
    )
    faiblesse_dispense: bool = _assumed(
        True,
        "Une faiblesse qui paie une part d’un atout de Crucible dispense des mises",
        help="Sinon, il faut que les faiblesses le paient en entier.",
    )

    horreurs_exemple: bool = setting(
        False,
        "Effets d’exemple des Horreurs (non officiels)",
        "Horreurs",
        origin="assumed",
        unofficial=True,
        help="Donne aux 14 Horreurs des jets, des dégâts et des effets écrits pour Tablée, qui ne "
        "sont pas ceux du livre. Une Horreur saisie par le MJ passe avant.",
    )
    points_par_rancoeur: int = setting(
        1,
        "Points d’Horreur par point de Rancœur parié",
        "Horreurs",
        origin="assumed",
        low=1,
        high=5,
    )
    aide_ajoute_points: bool = setting(
        True, "Qui aide une Horreur y ajoute ses points", "Horreurs", origin="assumed"
    )
    bonus_aide: int = setting(
        1, "Bonus d’une aide au jet d’une Horreur", "Horreurs", origin="assumed", high=3
    )

    points_attributs: int = setting(12, "Points d’attribut", "Création")
    maximum_attribut: int = setting(4, "Attribut maximal", "Création", low=1, high=10)
    points_competences: int = setting(22, "Points de compétence", "Création")
    maximum_competence: int = setting(3, "Compétence maximale", "Création", low=1, high=10)
    point_offert_depasse: bool = setting(
        True,
        "Un point offert peut dépasser la compétence maximale",
        "Création",
        origin="assumed",
        help="Une compétence à 3 passe alors à 4.",
    )
    nombre_specialites: int = setting(3, "Spécialités", "Création", high=20)
    points_atouts: int = setting(10, "Points d’atout", "Création")
    nombre_horreurs: int = setting(2, "Horreurs", "Création", low=1, high=7)
    nombre_souillures: int = setting(3, "Souillures", "Création", high=20)

    maximum_trait: int = setting(
        5, "Trait maximal", "Progression", origin="assumed", low=1, high=10
    )
    xp_attribut: int = setting(5, "Attribut : nouveau niveau ×", "Progression")
    xp_competence: int = setting(3, "Compétence : nouveau niveau ×", "Progression")
    xp_specialite: int = setting(3, "Spécialité", "Progression")
    xp_atout: int = setting(2, "Atout : nouveau niveau ×", "Progression")
    xp_vitalite: int = setting(2, "Vitalité : nouveau niveau ×", "Progression")
    xp_horreur: int = setting(15, "Horreur", "Progression")
    xp_souillure: int = setting(2, "Souillure : nouveau niveau ×", "Progression")
    accord_achats: bool = setting(False, "Le MJ approuve chaque achat", "Progression")
    mise_crucible: int = setting(
        4, "Mise de chaque membre pour un atout de Crucible", "Progression"
    )

    oppose_banshee: str = _opposite("Banshee", "poltergeist")
    oppose_haunter: str = _opposite("Haunter", "banshee")
    oppose_marrow: str = _opposite("Marrow", "phantasm")
    oppose_phantasm: str = _opposite("Phantasm", "haunter")
    oppose_poltergeist: str = _opposite("Poltergeist", "wisp")
    oppose_skinrider: str = _opposite("Skinrider", "marrow")
    oppose_wisp: str = _opposite("Wisp", "skinrider")

    def opposite(self, shade: str) -> str:
        """A house Shade has none."""
        return str(getattr(self, f"oppose_{shade}", "aucun"))


PRESETS = {
    "faq": Preset("FAQ", "La FAQ l’emporte ; le corps du texte comble ses silences."),
    "corps_du_texte": Preset(
        "Corps du texte",
        "Là où les deux se contredisent, le corps du texte l’emporte.",
        {
            "cout_intangible": "vitalite",
            "gain_pari": 3,
            "heures_repos": 8,
            "retour_skimmer": "letal",
            "abattu": "corps",
            "duree_abattu": "un_tour",
            "duree_blessures": "endurance",
            "apparence": "detenue",
            "absorption_sleeper": "toujours",
        },
    ),
}
