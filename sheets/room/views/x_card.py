"""The X-card, with which anyone asks to leave a subject, without saying who or why.

Raising it is no intent, on purpose. An intent waits in its author's browser, names its key in the
stream, and is answered with a page and a notice, which would set that phone apart from the others.
"""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules.draft import new_id
from rules.errors import Refusal
from sheets.access.seats import table_seat
from sheets.common.intents import Done, intent, param
from sheets.journal.perform import locked
from sheets.live.publishing import tell
from sheets.tables.models import Table


@require_POST
def lift(request: HttpRequest, id: str) -> HttpResponse:
    """Its author learns of it from the stream, as everyone does. Never rate-limit it by user."""
    with locked(lambda: table_seat(request, id)) as seat:
        if not seat.place.x_card:
            _set(id, new_id())
    return HttpResponse(status=204)


@intent
def clear(request: HttpRequest, id: str) -> Done:
    """It names the card, so that a tap which has waited offline does not clear a later one."""
    with locked(lambda: table_seat(request, id, gm=True)) as seat:
        if seat.place.x_card not in ("", param(request, "carte")):
            raise Refusal("La carte X a été levée de nouveau : elle reste sur la table.")
        _set(id, "")
    return Done()


def _set(table: str, card: str) -> None:
    Table.objects.filter(pk=table).update(x_card=card)
    tell([f"{table}:all"], table)
