from sheets.access.seats import load_character, load_table
from sheets.accounts.models import User
from sheets.characters.models import Character, Note, Portrait
from sheets.journal.arrivals import add_character
from sheets.play import bin, notes
from sheets.seating import members, seat_links
from sheets.tables.models import Membership, SeatLink
from tests.support.routes import (
    ANYONE,
    GM,
    MEMBERS,
    OWNER,
    OWNER_AND_GM,
    SIGNED_IN,
    Route,
    hero,
    table,
)


def _seat_link(party):
    guest = User.objects.create_passwordless("Tom", party.table.pk)
    members.join(guest, party.table)
    seat_links.issue(Membership.objects.get(user=guest))
    return [SeatLink.objects.get().token]


def _ready_made(party):
    sheet = party.sheet(party.ally)
    made = add_character(party.gm, party.app, sheet, table=party.table.pk, owned=False)
    return [party.table.pk, made.pk]


def _deleted(party):
    bin.discard(load_character(party.player, party.hero.pk))
    return [party.hero.pk]


def _shared(party):
    Character.objects.filter(pk=party.hero.pk).update(share_token="jeton")
    Portrait.objects.create(character=party.hero, image=b"image")
    return ["jeton"]


def _left(party):
    seat = load_table(party.player, party.table.pk)
    members.remove(seat, members.member(seat, party.player.pk))
    return [party.table.pk]


def _former(party):
    return [*_left(party), party.player.pk]


def _absent_note(party):
    note = notes.blank(Note.GM, party.hero.pk, party.table.pk)
    note.text = "Traître"
    note.save()
    return [*_left(party), party.hero.pk]


ROUTES = [
    Route("account", SIGNED_IN),
    Route("delete-account", SIGNED_IN),
    Route("paste-link", ANYONE),
    Route("join", ANYONE, lambda party: [party.table.invitations.get().token]),
    Route("seat-link", ANYONE, _seat_link),
    Route("members", MEMBERS, table()),
    Route("member", GM, lambda party: [party.table.pk, party.fellow.pk, "mj"], "post"),
    Route("invitation", GM, table(), "post"),
    Route("hand-out", GM, _ready_made, "post", lambda party: {"membre": party.player.pk}),
    Route("leave-table", MEMBERS, table(), "post"),
    # Those who still sit there are only led to the table.
    Route("come-back", MEMBERS, _left, "post"),
    Route("close-removal", OWNER, hero(), "post"),
    Route("reinstate", GM, _former, "post"),
    Route("bar-return", GM, _former, "post"),
    Route("erase-note", GM, _absent_note, "post"),
    Route("revoke-link", GM, table("lien"), "post"),
    Route("review-arrival", GM, hero(), "post"),
    Route("close-table", GM, table()),
    Route("close-table", GM, table(), "post", {"certain": "on"}),
    Route("manage", OWNER_AND_GM, hero()),
    Route("move", OWNER, hero(), "post"),
    Route("share-with-table", OWNER, hero(), "post", {"ouvert": "1"}),
    Route("share-by-link", OWNER, hero(), "post", {"ouvert": "1"}),
    Route("copy", OWNER_AND_GM, hero(), "post"),
    Route("delete", OWNER, hero(), "post"),
    Route("restore", OWNER, _deleted, "post"),
    Route("shared", ANYONE, _shared),
    Route("shared-portrait", ANYONE, _shared),
    Route("character-reference", OWNER_AND_GM, hero()),
    Route("character-rulings", OWNER_AND_GM, hero()),
    Route("table-reference", MEMBERS, table()),
    Route("table-rulings", MEMBERS, table()),
    Route("reference", ANYONE, lambda party: ["orpheus"]),
    Route("character-term", OWNER_AND_GM, hero()),
    Route("table-term", MEMBERS, table()),
    Route("shared-term", ANYONE, _shared),
    Route("character-two-minutes", OWNER_AND_GM, hero()),
    Route("table-two-minutes", MEMBERS, table()),
    Route("two-minutes", ANYONE, lambda party: ["orpheus"]),
    Route("help", ANYONE),
    Route("gm-help", ANYONE),
]
