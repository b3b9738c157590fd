"""The rules tell the keypad which die comes next, and when there are enough."""

from dataclasses import replace

import pytest

from rules.engine import Intent
from rules.forms import Throw
from rules.odds import Odds
from sheets.access.seats import load_character
from sheets.journal.models import Entry
from sheets.play.views.keypad import keypad
from tests.support.party import Party, client_of, fetch, text_of

OPEN = Throw("", Odds(1))


def pad(party, faces, throw=OPEN, **args):
    intent = Intent(party.app.rules.usual_roll, party.hero.pk, args)
    return keypad(load_character(party.player, party.hero.pk), intent, throw, faces)


@pytest.mark.parametrize(
    ("faces", "enough"),
    [("", False), ("7", True), ("10", False), ("10 10", False), ("0 2", True), ("1", False)],
)
def test_orpheus_rolls_a_ten_or_a_first_one_again(party, faces, enough):
    entries = Entry.objects.count()
    found = pad(party, faces)
    assert (found.enough, found.wrong, found.next_sides) == (enough, False, 10)
    assert Entry.objects.count() == entries


def test_a_pool_grows_with_each_ten(db):
    party = Party("tenebres")
    size = party.sheet(party.hero).attribut("force") + 2
    args = {"attribut": "force", "second": "aucun", "circonstances": 2}
    assert pad(party, "", **args).status.startswith(f"Dé 1 sur {size} ")
    assert pad(party, "10 10", **args).status.startswith(f"Dé 3 sur {size + 2} ")
    assert pad(party, "10 10" + " 3" * size, **args).enough
    assert " sur " not in pad(party, "", Throw(""), **args).status


@pytest.mark.parametrize(
    ("faces", "fault"),
    [("7 4 2", "2 dés de trop"), ("12", "ne donne pas 12"), ("sept", "« sept » n’est pas")],
)
def test_a_fault_is_named_and_the_keys_stay(party, faces, fault):
    found = pad(party, faces)
    assert fault in found.status
    assert (found.wrong, found.enough, len(found.pads[0].keys)) == (True, False, 10)


def test_the_keys_are_those_of_the_tables_dice(db):
    party = Party("kane")
    assert pad(party, "").plan == [6, 6]
    assert "3 + 4 = 7" in pad(party, "3 4").status
    party.act("regler", reglage="des", valeur="1d20")
    assert [key.face for key in pad(party, "").pads[0].keys] == list(range(1, 21))


def test_a_mixed_roll_has_a_pad_for_each_die(party, monkeypatch):
    def mixed(scene, args):
        return str([scene.dice.roll(sides) for sides in (4, 3, 100)])

    actions = party.app.rules.all_actions
    monkeypatch.setitem(actions._actions, "jet", replace(actions["jet"], run=mixed))
    fate = replace(OPEN, signs={3: "−0+"})
    found = pad(party, "2 3", fate)
    assert ([one.sides for one in found.pads], found.next_sides) == ([4, 3, 100], 100)
    assert [key.sign for key in found.pads[1].keys] == ["−", "0", "+"]
    assert [key.sign for key in found.pads[2].keys[:2]] == ["00", "10"]
    assert pad(party, "2 3 00", fate).entered[-1].face == 100


def test_a_query_or_an_offer_opens_the_dialog_on_the_keypad(party):
    client, url = client_of(party.player), f"{party.hero.get_absolute_url()}actions/jet/"
    party.act("demander_jet")
    [id] = party.prompts(party.hero)
    queries = [{}, {"_typed": 1}, {"_prompt": id, "_offer": 1}, {"_prompt": id, "_offer": 2}]
    opened = ['id="ask-real" open' in text_of(fetch(client, url, **one)) for one in queries]
    assert opened == [False, True, True, False]
