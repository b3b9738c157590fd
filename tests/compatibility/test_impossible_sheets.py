"""What release 1's undo left impossible is flagged, and « Corriger » mends it."""

import html
import re

import pytest

from sheets.journal.models import Entry
from tests.support.party import client_of, fetch, send, text_of
from tests.support.release1 import GAMES, OldTable, scene_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_source")]

FLAG = "Cette fiche semble dans un état impossible"
OVERFLOW = "11 blessures pour 7 cases de Santé."
SHEETS = [
    ("orpheus", "Onze blessures sur sept cases", OVERFLOW, {"contondant": 7, "letal": 0}),
    ("tenebres", "Onze blessures sur sept cases", OVERFLOW, {"contondant": 7, "letal": 0}),
    # The GM gave 20 XP, and the sheet holds nothing that they bought.
    ("orpheus", "XP tirés de rien", "10 XP qui n’ont pas été payés", {"xp": 20}),
]


def card(old, id):
    screen = text_of(client_of(old.gm).get(old.url))
    return re.search(rf'<article[^>]* id="card-{id}".*?</article>', screen, re.S)[0]


def correct(user, text):
    """Press « Corriger », then the dialog's button."""
    url = html.unescape(re.search(r'href="([^"]*)"[^>]*>Corriger<', text)[1])
    client = client_of(user)
    assert "Ce qui va changer" in text_of(fetch(client, url))
    assert send(client, url).status_code == 200
    assert send(client, url).status_code == 422


@pytest.mark.parametrize("by", ["player", "gm"])
@pytest.mark.parametrize(("game", "name", "message", "mended"), SHEETS)
def test_a_sheet_is_flagged_until_it_is_corrected(game, name, message, mended, by):
    old = OldTable(game, spoiled=True)
    character = old.characters[name]

    def places():
        owner, url = client_of(old.player), character.get_absolute_url()
        return {
            "player": text_of(owner.get(url)),
            "fiche": text_of(owner.get(f"{url}fiche/")),
            "gm": card(old, character.pk),
        }

    before = places()
    for place, text in before.items():
        assert FLAG in text, place
        assert message in text, place
    correct(getattr(old, by), before[by])
    sheet = scene_of(character).sheet
    assert {field: getattr(sheet, field) for field in mended} == mended
    for place, text in places().items():
        assert FLAG not in text, place

    correction = Entry.objects.filter(table=old.table).latest("pk")
    assert send(client_of(old.gm), f"/journal/{correction.ref}/annuler/").status_code == 200
    assert FLAG in card(old, character.pk)


def test_an_npc_below_zero_is_flagged_until_it_is_corrected():
    old = OldTable("orpheus", spoiled=True)
    [id] = old.then["npcs"]
    assert "Santé vaut −3" in card(old, id)
    correct(old.gm, card(old, id))
    assert FLAG not in card(old, id)
    assert old.scene().get(old.app.rules.record_type("npc"), id).stats["sante"] == 0


@pytest.mark.parametrize("game", GAMES)
def test_no_sound_sheet_is_flagged(game):
    old = OldTable(game)
    assert FLAG not in text_of(client_of(old.gm).get(old.url))
