"""Which of the journal's entries are about an NPC."""

import re

from django.db.models import Q

from sheets.access.seats import Seat
from sheets.journal.models import Change, Roll

_ARTICLE = re.compile("^Les? (?=.)", re.IGNORECASE)


def about_npc(seat: Seat, id: str, name: str) -> Q:
    """For a player, only by what the entry shows: a public one may hide an NPC's part in it."""
    rows = Change.objects.filter(record=id)
    rolls = Roll.objects.filter(Q(npc=id) | Q(character=id), table=seat.table)
    if not seat.is_gm:
        rows = rows.filter(Q(before__revealed=True) | Q(after__revealed=True))
        rolls = rolls.filter(secret=False)
    # « du Plongeur » names « Le Plongeur », but « Ombre 2 » does not name « Ombre ».
    words = re.escape(_ARTICLE.sub("", name))
    named = Q(sentence__regex=rf"(^|\W){words}(?!\w| [0-9])", secret=False)
    return Q(pk__in=rows.values("entry")) | Q(roll__in=rolls.values("pk")) | named
