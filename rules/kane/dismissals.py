"""What turning down a prompt does, by the action of its first offer."""

from rules.common.dismissals import BLOW, STOP

DISMISSALS = {
    "test": BLOW,
    "encaisser": BLOW,
    "coup_de_maitre": STOP,
    "prise": STOP,
    "mort_certaine": "Rester en vie",
}
