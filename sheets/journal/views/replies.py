from django.http import HttpRequest

from sheets.common.intents import Done, intent
from sheets.journal import replies
from sheets.tables.access import table_seat


@intent
def close(request: HttpRequest, id: str, reply: str) -> Done:
    replies.close(table_seat(request, id), reply)
    return Done()
