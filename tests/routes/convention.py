from sheets.access.seats import load_table
from sheets.characters.models import Portrait
from sheets.convention import preparing, taking
from sheets.journal.arrivals import add_character
from sheets.play import ready_mades
from tests.support.routes import ANYONE, GM, MEMBERS, OWNER_AND_GM, Route, table


def _offered(party):
    sheet = party.sheet(party.ally)
    made = add_character(party.gm, party.app, sheet, table=party.table.pk, owned=False)
    ready_mades.offer(load_table(party.gm, party.table.pk), made)
    Portrait.objects.create(character=made, image=b"image")
    return [party.table.pk, made.pk]


def _invited(party):
    return [party.table.invitations.get().token, _offered(party)[1]]


def _taken(party):
    id, character = _offered(party)
    taking.take(load_table(party.player, id), character)
    return [id, character]


def _removed(party):
    id, character = _offered(party)
    preparing.remove(lambda: load_table(party.gm, id), character)
    return [id, character]


ROUTES = [
    Route("ready-mades", MEMBERS, table()),
    Route("ready-mades-draw", GM, table()),
    Route("ready-mades-draw", GM, table(), "post", {"nombre": 1}),
    Route("ready-made-card", GM, _offered),
    Route("ready-made-card", GM, _offered, "post"),
    Route("ready-made-redraw", GM, _offered, "post"),
    Route("ready-made-withdraw", GM, _offered, "post"),
    Route("ready-made-remove", GM, _offered, "post"),
    Route("ready-made-restore", GM, _removed, "post"),
    Route("ready-made-sheet", MEMBERS, _offered),
    Route("ready-made-take", MEMBERS, _offered, "post"),
    Route("ready-made-give-back", OWNER_AND_GM, _taken, "post"),
    Route("invited-sheet", ANYONE, _invited),
    Route("invited-portrait", ANYONE, _invited),
    Route("invited-term", ANYONE, _invited),
    Route("invited-take", ANYONE, _invited),
    Route("invitation-stream", ANYONE, lambda party: [party.table.invitations.get().token]),
]
