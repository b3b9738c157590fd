"""A request reads its own character's prompts, and those that nobody needs any more expire."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rules.rolls import Offer
from sheets.common.games import installed
from sheets.journal.models import Entry, Prompt
from sheets.storage.stores import PromptStore
from tests.support.party import Party, client_of, send, text_of

ROLLS = {
    "orpheus": ("jet", {"attribut": "astuce", "trait": "empathie", "dice": "5"}),
    "tenebres": ("jet", {"attribut": "astuce"}),
    "sos": ("lancer", {"action": "agir_sous_la_pression", "dice": "6 6"}),
    "kane": ("test", {}),
    "teocali": ("test", {}),
}
BEAT = [Offer(label="Noter un Beat", action="beat", args={"de": 1}).dump()]
NOTICE = "D’anciens messages sont rangés"


def whisper(party, character, text="Un bruit à la cave."):
    return party.act("murmurer", a=character.pk, texte=text)


def let_pass(days):
    Prompt.objects.update(created=timezone.now() - timedelta(days=days))
    Entry.objects.update(at=timezone.now() - timedelta(days=days))


def headings(party, character):
    return [prompt.heading for prompt in party.prompts(character).values()]


def tap(party, character):
    return party.act("beat", character, de=1)


@pytest.mark.parametrize("game", installed())
def test_a_page_and_a_roll_read_no_prompt_of_another_player(db, monkeypatch, game):
    party, read = Party(game), []
    whisper(party, party.hero, "Pour Léa.")
    whisper(party, party.ally)
    action, args = ROLLS[game]
    offers = [Offer(label="Lancer", action=action).dump()]
    Prompt.objects.create(table=party.table, character=party.ally, heading="Jet", offers=offers)
    load = PromptStore.load

    def noted(store, row):
        read.append(row.character_id)
        return load(store, row)

    monkeypatch.setattr(PromptStore, "load", noted)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    assert "Pour Léa." in text_of(client.get(url))
    assert client.get(party.url).status_code == 200
    assert party.act(action, party.hero, **args).roll
    assert set(read) == {party.hero.pk}


def test_an_old_message_goes_to_the_journal_and_its_player_is_told(party):
    whisper(party, party.hero)
    whisper(party, party.hero, "Un autre.")
    let_pass(59)
    tap(party, party.hero)
    assert headings(party, party.hero) == ["Message du MJ"] * 2

    let_pass(61)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    reply = text_of(send(client, f"{url}actions/vitalite/", url, de=-1))
    assert NOTICE in reply
    assert "Un bruit à la cave." not in reply
    assert headings(party, party.hero) == [NOTICE]
    journal = text_of(client.get(f"{url}journal/"))
    assert "Message du MJ : Un bruit à la cave. " in journal.replace("<", " <")
    assert "par Tablée" in journal
    assert "sont rangés" not in text_of(client_of(party.fellow).get(f"{party.url}journal/"))

    whisper(party, party.hero)
    let_pass(400)
    tap(party, party.hero)
    assert headings(party, party.hero) == [NOTICE]


def test_nothing_that_is_owed_or_awaited_expires(party):
    kinds = {
        "owed": {"offers": BEAT, "fleeting": False},
        "question": {"offers": BEAT, "question": True},
        "request": {"offers": BEAT, "gm_only": True},
        "for the GM to apply by hand": {"character": None, "fleeting": False},
        "followed by the rules": {"code": "revoir", "fleeting": False},
        "follow-up": {"offers": BEAT},
    }
    for heading, fields in kinds.items():
        fields = {"character": party.hero} | fields
        Prompt.objects.create(table=party.table, heading=heading, **fields)
    let_pass(400)
    whisper(party, party.hero)
    assert [one.heading for one in Prompt.objects.filter(dismissed=True)] == ["follow-up"]


def test_the_tap_that_finds_a_prompt_stale_may_still_answer_it(party):
    Prompt.objects.create(table=party.table, character=party.hero, heading="Beat", offers=BEAT)
    let_pass(400)
    entry = party.answer(party.hero, "Noter")
    assert Prompt.objects.get().outcome == "accepted"
    assert Entry.objects.latest("pk") == entry


def test_an_entry_that_a_player_cannot_read_leaves_their_prompts_alone(party):
    whisper(party, party.hero)
    let_pass(400)
    whisper(party, party.ally)
    party.act("pnj_creer", nom="Brute")
    party.act("jet", party.hero, by=party.gm, secret=True, attribut="astuce", trait="empathie")
    assert headings(party, party.hero) == ["Message du MJ"]


def test_an_expiry_is_undone_for_good_and_stands_in_the_way_of_no_undo(party):
    start, first = party.sheet(party.hero), tap(party, party.hero)
    message = whisper(party, party.hero)
    let_pass(400)
    second = tap(party, party.hero)
    expiry = Entry.objects.latest("pk")
    party.undo(second, by=party.player)
    party.undo(first, by=party.player)
    assert (party.sheet(party.hero), headings(party, party.hero)) == (start, [NOTICE])

    undone = party.undo(expiry, by=party.player)
    tap(party, party.hero)
    assert headings(party, party.hero) == ["Message du MJ"]
    party.undo(undone)
    assert headings(party, party.hero) == [NOTICE]
    party.undo(message)
    assert not Prompt.objects.filter(heading="Message du MJ").exists()
