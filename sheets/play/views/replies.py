from django.http import HttpRequest

from sheets.access.seats import table_seat
from sheets.common.intents import Done, intent, param
from sheets.journal import replies


@intent
def close(request: HttpRequest, id: str, reply: str) -> Done:
    link = replies.close(table_seat(request, id), reply)
    if param(request, "ouvrir"):
        return Done(go=link)
    return Done()
