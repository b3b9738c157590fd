"""Play goes on from release 1's open prompts and from its journal."""

import random
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from sheets.accounts.models import User
from sheets.journal.models import Entry
from tests.support.party import client_of, fetch, send, text_of
from tests.support.release1 import GAMES, MANIFEST, OldTable, rolled_back, stored_rows, user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_source"), pytest.mark.full]


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(random, "SystemRandom", lambda: random.Random(1))


def prompts(old):
    """Each open prompt, a client of who answers it, and the page that they answer from."""
    for prompt in old.then["prompts"]:
        reader, page = old.gm, old.url
        if prompt["character"]:
            page = reverse("character", args=[prompt["character"]])
            owner = MANIFEST["characters"][prompt["character"]]["owner"]
            if owner and not prompt["for_gm"]:
                reader = User.objects.get(pk=owner)
        yield prompt, client_of(reader), page


def assert_refused(response, before):
    assert (response.status_code, "X-Tablee-Ack" in response) == (422, True)
    assert "toast bad" in text_of(response)
    assert stored_rows() == before


@pytest.mark.parametrize("game", GAMES)
def test_every_button_of_every_open_prompt_works_once(game):
    old, before = OldTable(game), stored_rows()
    for prompt, client, page in prompts(old):
        for index, button in enumerate(prompt["buttons"]):
            query = {"_prompt": prompt["id"], "_offer": index}
            url = f"{page}actions/{button['action']}/"
            which = (prompt["heading"], button["label"])
            if button["ask"]:
                assert fetch(client, url, **query).status_code == 200, which
            with rolled_back():
                response = send(client, f"{url}?{urlencode(query)}", **button["form"])
                if button["refusal"]:
                    assert_refused(response, before)
                    continue
                assert response.status_code == 200, (which, text_of(response))
                assert Entry.objects.filter(table=old.table).count() > old.then["entries"], which
                again = send(client, f"{url}?{urlencode(query)}", **button["form"])
                assert again.status_code == 422, which


def test_the_open_barter_succeeds_within_its_price():
    """The manifest's values for this form ask for too much, so the test above sees it refused."""
    old = OldTable("sos")
    for prompt, client, page in prompts(old):
        if prompt["heading"] == "Quelqu’un veut bien troquer":
            url = f"{page}actions/echanger/?_prompt={prompt['id']}&_offer=0"
            assert send(client, url, articles="rations").status_code == 200
    assert Entry.objects.filter(table=old.table, action="echanger").count() == 1


@pytest.mark.parametrize("game", GAMES)
def test_every_open_prompt_is_shown_and_can_be_put_away(game):
    old, pages = OldTable(game), {}
    for prompt, client, page in prompts(old):
        if (client.user, page) not in pages:
            pages[client.user, page] = text_of(client.get(page, follow=True))
        # Moralité is back up since this one was raised, so it has nothing left to offer.
        pointless = prompt["heading"].endswith("peut guérir")
        assert (prompt["id"] in pages[client.user, page]) != pointless, prompt["heading"]
        assert "Autrement…" not in pages[client.user, page]
        action = "ignorer" if prompt["character"] else "classer"
        with rolled_back():
            response = send(client, f"{page}actions/{action}/", proposition=prompt["id"])
            assert response.status_code == 200, (prompt["heading"], text_of(response))


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_roll_can_be_revealed_unless_its_npc_is_hidden(game):
    old, before = OldTable(game), stored_rows()
    client, url = client_of(old.gm), f"{old.url}actions/reveler_jet/"
    assert_refused(send(client, url, jet=old.then["hidden_roll"]["id"]), before)
    assert send(client, url, jet=old.then["secret_roll"]["id"]).status_code == 200
    assert "Jet révélé" in text_of(client_of(old.player).get(f"{old.url}journal/"))


TABLES = {game: table["id"] for game, table in MANIFEST["tables"].items()}
TABLES |= {f"spoiled-{game}": table["id"] for game, table in MANIFEST["spoiled"].items()}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_any_entry_is_undone_or_refused_with_nothing_changed(table):
    client = client_of(user("Camille"))
    before, statuses = stored_rows(), set()
    for entry in Entry.objects.filter(table=table):
        with rolled_back():
            response = send(client, reverse("undo", args=[entry.ref]))
            statuses.add(response.status_code)
            if response.status_code == 200:
                assert Entry.objects.filter(undoes=entry).exists(), entry.sentence
            else:
                assert_refused(response, before)
    assert statuses == {200, 422}
