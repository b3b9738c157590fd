"""Finding the prompts that have waited too long, among those that an action has already read."""

from datetime import timedelta

from django.utils import timezone

from rules.engine import expiry
from rules.engine.results import Result
from rules.rolls import Prompt
from sheets.access.seats import Seat
from sheets.journal.models import Change


def after(seat: Seat, result: Result) -> list[str]:
    """Those that may expire in the wake of this entry. It usually takes no query."""
    limit = timezone.now() - timedelta(days=expiry.DAYS)
    old = []
    for id, raised in seat.world.prompts.raised.items():
        prompt = seat.world.get(Prompt, id)
        if raised > limit or prompt is None or not expiry.may_expire(prompt):
            continue
        if _is_concerned(seat, result, prompt.character):
            old.append(id)
    if not old:
        return []
    # One that an undo has reopened starts a new wait. One that this entry has closed is left too.
    changes = Change.objects.filter(record__in=old, before__isnull=False, entry__at__gt=limit)
    touched = set(changes.values_list("record", flat=True))
    return [id for id in old if id not in touched]


def _is_concerned(seat: Seat, result: Result, character: str) -> bool:
    """Only a player who reads the entry may see a sign that it took place."""
    if seat.character and character != seat.character.pk:
        return False
    if seat.world.character(character) is None:
        return False
    if result.public:
        return True
    return any(row.holder == character and row.audience != "gm" for row in result.rows)
