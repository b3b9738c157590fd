from sheets.campaign.models import ScreenLink
from tests.support.routes import ANYONE, GM, Route, table


def _token(party):
    return [ScreenLink.objects.create(table=party.table, author=party.gm).token]


def _linked(party):
    _token(party)
    return [party.table.pk]


ROUTES = [
    Route("broadcast", GM, _linked),
    Route("make-screen-link", GM, table(), "post"),
    Route("screen-code", GM, _linked, "post", {"visible": "1"}),
    Route("shared-screen", ANYONE, _token),
]
