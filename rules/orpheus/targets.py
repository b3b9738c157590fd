"""What a catalogue entry's modifiers may aim at."""

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.modifiers import Wording
from rules.orpheus.state import OrpheusBook
from rules.text import of

_TARGETS = {
    "jets": "Tous les jets",
    "jets_physiques": "Jets physiques",
    "jets_mentaux": "Jets mentaux",
    "jets_sociaux": "Jets sociaux",
    "jets_sociaux_hors_intimidation": "Jets sociaux, sauf Intimidation",
    "perception": "Jets de Perception",
    "attaques": "Attaques",
    "attaques_a_distance": "Attaques à distance",
    "volonte": "Volonté",
    "taille": "Taille",
    "sante": "Santé",
    "defense": "Défense",
    "initiative": "Initiative",
    "vitesse": "Vitesse",
    "vitesse_maximale": "Vitesse maximale",
    "armure": "Armure",
    "competences_mentales": "Compétences mentales (diviseur)",
    "blessures": "Malus de blessure effacé",
    "degats_contondant": "Contondants subis",
    "degats_letal": "Létaux subis, hors feu et électricité",
    "immunite_contondant": "Immunité aux contondants",
    "fragilite": "Contondants en plus à chaque coup reçu",
    "recuperation": "Vitalité en plus par heure dans son corps",
    "faim": "Vitalité perdue par scène à jeun",
    "usage_vitalite": "Vitalité rendue à l’usage",
    "usage_volonte": "Volonté rendue à l’usage",
    "ressources": "Crucible : Ressources",
    "vitalite_commune": "Crucible : Vitalité commune",
    "volonte_commune": "Crucible : Volonté commune",
    "don_volonte": "Crucible : don de Volonté (degré 1 ou 2)",
    "pret": "Crucible : prêt de points (degré 1 à 3)",
    "puits": "Crucible : puits de Vitalité",
    "saignement": "Crucible : Saignement (degré 1 à 3)",
    "schisme": "Crucible : Schisme (degré 1 ou 2)",
}


def _quantity(target: str) -> Wording:
    return Wording(_TARGETS[target], f"{_TARGETS[target]} : {{n}}")


WORDINGS = {
    "vitesse_maximale": Wording("Vitesse maximale", "Vitesse limitée à {n}"),
    "competences_mentales": Wording("Compétences mentales"),
    "blessures": Wording(
        "Malus de blessure", "Malus de blessure réduit de {n}", "Malus de blessure accru de {n}"
    ),
    "immunite_contondant": Wording.ability("Immunité aux contondants"),
    "fragilite": _quantity("fragilite"),
    "recuperation": _quantity("recuperation"),
    "faim": _quantity("faim"),
    "usage_vitalite": _quantity("usage_vitalite"),
    "usage_volonte": _quantity("usage_volonte"),
    "ressources": Wording("Ressources du groupe"),
    "vitalite_commune": Wording("Vitalité commune", "Vitalité commune"),
    "volonte_commune": Wording("Volonté commune", "Volonté commune"),
    "puits": Wording("Puits de Vitalité", "Permet de communier"),
    "don_volonte": Wording("Degré du don de Volonté"),
    "pret": Wording("Degré du prêt de points"),
    "saignement": Wording("Degré du Saignement"),
    "schisme": Wording("Degré du Schisme"),
}


def targets(book: OrpheusBook) -> dict[str, str]:
    traits = [*book.all(ATTRIBUTS), *book.all(COMPETENCES)]
    rolls = {f"jets_{trait.id}": f"Jets {of(trait.name)}" for trait in traits}
    return _TARGETS | {trait.id: trait.name for trait in traits} | rolls
