"""NPCs of both forms, for a `Party`."""

from rules.files import character
from sheets.journal.arrivals import add_character
from tests.support.simulation import example


def short_npc(party, name, **args):
    return party.act("pnj_creer", nom=name, **args).changes.filter(kind="npc").earliest("pk").record


def sheet_npc(party, name):
    sheet = character.parse(example(party.app.label) | {"name": name, "stage": "play"}).sheet
    table = party.table.pk
    return add_character(party.gm, party.app, sheet.but(npc=True), table=table, owned=False).pk
