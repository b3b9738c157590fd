from rules.files import portrait
from sheets.campaign.models import Page, Picture, ScreenLink
from sheets.exchange.characters import set_portrait
from tests.support.files import picture
from tests.support.routes import ANYONE, GM, MEMBERS, Route, table


def _token(party):
    return [ScreenLink.objects.create(table=party.table, author=party.gm).token]


def _linked(party):
    _token(party)
    return [party.table.pk]


def _portrait(party):
    set_portrait(party.hero, portrait.prepare(picture()))
    return [*_token(party), party.hero.pk]


def _picture(party):
    page = Page.objects.create(table=party.table, title="Plan", on_screen=True)
    stored = Picture.objects.create(page=page, image=portrait.prepare(picture()))
    Page.objects.update(text=f"![](image:{stored.pk})")
    return [*_token(party), stored.pk]


ROUTES = [
    Route("broadcast", GM, _linked),
    Route("make-screen-link", GM, table(), "post"),
    Route("screen-code", GM, _linked, "post", {"visible": "1"}),
    Route("shared-screen", ANYONE, _token),
    Route("screen-stream", ANYONE, _token),
    Route("screen-portrait", ANYONE, _portrait),
    Route("screen-picture", ANYONE, _picture),
    Route("x-card", MEMBERS, table(), "post"),
    Route("clear-x-card", GM, table(), "post"),
]
