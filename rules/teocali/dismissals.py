"""What turning down a prompt does, by the action of its first offer."""

from rules.common.dismissals import ROLL, STOP

DISMISSALS = {
    "test": ROLL,
    "sacrifier": STOP,
    "degats": "Ne rien subir",
}
