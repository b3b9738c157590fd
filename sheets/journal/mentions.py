"""Which of the journal's entries are about an NPC."""

import re
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from rules.records import Npc, Sheet
from sheets.access.seats import Seat
from sheets.journal.models import Change, Roll

_ARTICLE = re.compile("^Les? (?=.)", re.IGNORECASE)
_IDENTITY = ("name", "npc", "revealed", "casting")
_FREE_TEXT = ("recit", "message")
"""The topics of what people write themselves, who may use a name before the NPC bears it."""


@dataclass
class _Span:
    """The entries over which an NPC bore a name, both ends included. None is no limit."""

    name: str
    first: int | None = None
    last: int | None = None


def about_npc(seat: Seat, id: str, name: str) -> Q:
    """For a player, only by what the entry shows: a public one may hide an NPC's part in it."""
    spans = _spans(seat, id, name)
    rows = Change.objects.filter(record=id)
    rolls = Roll.objects.filter(Q(npc=id) | Q(character=id), table=seat.table)
    if not seat.is_gm:
        names = {span.name for span in spans}
        rows = rows.filter(Q(before__revealed=True) | Q(after__revealed=True), title__in=names)
        rolls = rolls.filter(secret=False, roller__in=names)
    found = Q(pk__in=rows.values("entry")) | Q(roll__in=rolls.values("pk"))
    for span in spans:
        found |= _naming(span)
    return found | (Q(topic__in=_FREE_TEXT) & _naming(_Span(name)))


def _naming(span: _Span) -> Q:
    # « du Plongeur » names « Le Plongeur », but « Ombre 2 » does not name « Ombre ».
    words = re.escape(_ARTICLE.sub("", span.name))
    named = Q(sentence__regex=rf"(^|\W){words}(?!\w| [0-9])", secret=False)
    if span.first is not None:
        named &= Q(pk__gte=span.first)
    if span.last is not None:
        named &= Q(pk__lte=span.last)
    return named


def _spans(seat: Seat, id: str, name: str) -> list[_Span]:
    """The names that this reader knows to be the NPC's, oldest first.

    A player never saw those that it bore while unknown. If it came back from such a time under
    another name, it is someone else to them, and its past stays a secret.
    """
    changes = Change.objects.filter(
        record=id,
        kind__in=(Sheet.record_kind, Npc.record_kind),
        entry__table=seat.table,
        after__has_any_keys=_IDENTITY,
    )
    spans: list[_Span] = []
    state: dict[str, Any] = {}
    for entry, before, after in changes.order_by("entry").values_list("entry", "before", "after"):
        state |= before or {}
        was_known = seat.is_gm or _is_known(state)
        if was_known and not spans and "name" in state:
            spans = [_Span(state["name"])]
        state |= after or {}
        if not (seat.is_gm or _is_known(state)) or "name" not in state:
            continue
        if not spans or (not was_known and spans[-1].name != state["name"]):
            spans = [_Span(state["name"])]
        elif spans[-1].name != state["name"]:
            spans[-1].last = entry
            spans.append(_Span(state["name"], entry))
    if not spans or spans[-1].name != name:  # The journal does not hold its renaming.
        return [_Span(name)]
    return spans


def _is_known(state: dict[str, Any]) -> bool:
    """`rules.cast.is_known`, for the fields that the journal has stored so far."""
    met = state.get("casting", {}).get("met")
    return bool(state.get("revealed") or met or state.get("npc") is False)
