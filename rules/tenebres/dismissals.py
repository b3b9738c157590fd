"""What turning down a prompt does, by the action of its first offer."""

from rules.common.dismissals import BLOW, ROLL, STOP

DISMISSALS = {
    "infliger": BLOW,
    "blesser": BLOW,
    "porter_coup": BLOW,
    "desarmer": BLOW,
    "jet": ROLL,
    "vaciller": ROLL,
    "attaquer": "Ne pas attaquer",
    "derangement": "Ne pas en prendre",
    "retirer_derangement": "Le garder",
    "mediter": STOP,
    "soigner": STOP,
    "poursuivre": STOP,
}
