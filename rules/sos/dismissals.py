"""What turning down a prompt does, by the action of its first offer."""

from rules.common.dismissals import BLOW, ROLL

DISMISSALS = {
    "encaisser": BLOW,
    "lancer": ROLL,
    "soigner": "Ne rien soigner",
    "nommer_affliction": "La laisser sans nom",
    "echanger": "Ne pas troquer",
    "choisir": "Ne rien choisir",
}
