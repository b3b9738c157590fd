"""Drawing ready-made characters, taking one from the invitation, and giving it back."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from rules.draft import new_id
from rules.sos.dettes import towards
from sheets.access.seats import load_character, load_table
from sheets.accounts.models import User
from sheets.campaign.models import ReadyMade
from sheets.characters.models import Character, Note
from sheets.common.games import shelf
from sheets.journal.arrivals import add_character, open_table
from sheets.play import notes, ready_mades
from sheets.seating.deletion import delete_account
from tests.support.archives import replayed
from tests.support.party import client_of, fetch, make_user, send, text_of
from tests.support.threads import at_once


class Slot:
    def __init__(self, number=3):
        self.gm = client_of(make_user("Camille"))
        self.table = open_table(self.gm.user, shelf()["sos"], "La Cloche des noyés")
        self.token = self.table.invitations.get().token
        self.door = reverse("join", args=[self.token])
        self.page = reverse("ready-mades", args=[self.table.pk])
        if number:
            assert self.draw(number).status_code == 200

    def draw(self, number, **more):
        return send(self.gm, f"{self.page}tirer/", nombre=number, **more)

    @property
    def all(self):
        return [ready.character for ready in ready_mades.present(self.table)]

    @property
    def seat(self):
        return load_table(self.gm.user, self.table.pk)

    def do(self, verb, character, by=None, **data):
        return send(by or self.gm, f"{self.page}{character.pk}/{verb}/", **data)

    def take(self, character, name, client=None, **more):
        client = client or Client()
        url = reverse("invited-take", args=[self.token, character.pk])
        client.reply = client.post(url, {"name": name, "_key": new_id(), **more})
        client.user = User.objects.filter(pk=client.session.get("_auth_user_id")).first()
        return client

    def sheet(self, character):
        return self.seat.scene.of(character.pk).sheet


@pytest.fixture
def slot(db):
    return Slot()


def undo(client, reply):
    return send(client, unescape(re.search(r'formaction="([^"]+)"', text_of(reply))[1]))


def write(user, character, kind, text):
    notes.save(load_character(user, character.pk), kind, text, "0", "tab", new_id())


def creditors(slot):
    return {dette.personnage for one in slot.all for dette in slot.sheet(one).dettes}


def test_a_batch_is_in_play_in_colours_of_its_own_and_owes_each_other(slot):
    made = slot.all
    assert {(one.stage, one.owner, one.to_review) for one in made} == {("play", None, False)}
    assert len({one.colour for one in made}) == 3
    assert creditors(slot) == {one.pk for one in made}


@pytest.mark.sqlite
def test_spare_ones_stay_out_of_play_and_come_fresh_to_the_next_slot(slot):
    first, late, spare = slot.all
    hugo, url = slot.take(first, "Hugo"), slot.table.get_absolute_url()
    form = text_of(fetch(slot.gm, f"{url}actions/demander_jet/"))
    assert re.findall(r'name="personnages" value="(\w+)"[^>]* checked', form) == [first.pk]

    send(hugo, f"{first.get_absolute_url()}actions/renommer/", nom="Kevin")
    for one in (late, spare):
        send(slot.gm, f"{one.get_absolute_url()}actions/xp/", de=1)
        assert slot.sheet(one).xp == 1
    slot.take(late, "Léa")
    again = replayed(slot.table).scene.party()
    assert [one.sheet.xp for one in again] == [0, 0, 0]
    names = {first.name, late.name, spare.name}
    assert {dette.envers for one in again for dette in one.sheet.dettes} == names


@pytest.mark.sqlite
def test_what_the_gm_sets_before_anyone_plays_is_kept_for_the_next_slot(slot):
    first, second, _ = slot.all
    send(slot.gm, f"{second.get_absolute_url()}actions/xp/", de=1)
    slot.take(first, "Hugo")
    assert [one.sheet.xp for one in replayed(slot.table).scene.party()] == [0, 1, 0]


@pytest.mark.sqlite
def test_a_wrong_number_draws_nothing(slot, monkeypatch):
    for number in ("", "0", "13", "deux"):
        assert "de 1 à 12" in text_of(slot.draw(number))
    monkeypatch.setattr(ready_mades, "MAX_OFFERED", 4)
    assert "en a déjà 3" in text_of(slot.draw(2))
    assert len(slot.all) == 3


def test_redrawing_and_removing_mend_the_dettes_and_can_be_taken_back(slot):
    before = slot.all
    reply = slot.do("autre", before[1])
    after = slot.all
    assert after[::2] == before[::2]
    assert after[1].name != before[1].name
    assert creditors(slot) == {one.pk for one in after}
    assert "n’est plus proposé" in text_of(slot.do("autre", before[1]))
    undo(slot.gm, reply)
    assert slot.all == before
    assert creditors(slot) == {one.pk for one in before}
    reply = slot.do("supprimer", before[0])
    assert creditors(slot) == {one.pk for one in before[1:]}
    undo(slot.gm, reply)
    assert slot.all == before


@pytest.mark.sqlite
def test_the_gm_edits_a_pitch_and_offers_a_character_made_by_hand(slot):
    first = slot.all[0]
    drawn = ready_mades.pitch_of(first)
    reply = slot.do("carte", first, accroche="<b>Brave</b>", debutant="1")
    page = text_of(Client().get(slot.door))
    assert "&lt;b&gt;Brave" in page
    assert "Pour débuter" in page
    assert "300 au plus" in text_of(slot.do("carte", first, accroche="a" * 301))
    undo(slot.gm, reply)
    assert ready_mades.pitch_of(first) == drawn

    sheet = slot.sheet(first).but(name="Mahaut", dettes=())
    own = add_character(slot.gm.user, slot.table.app, sheet, table=slot.table.pk, owned=False)
    assert "Mahaut" not in text_of(Client().get(slot.door))
    reply = slot.do("carte", own, accroche="Dernière vivante de sa ville.")
    assert "Dernière vivante" in text_of(Client().get(slot.door))
    undo(slot.gm, reply)
    assert "Mahaut" not in text_of(Client().get(slot.door))


@pytest.mark.sqlite
def test_a_stranger_reads_no_note_no_npc_and_no_taken_sheet(slot):
    first, second, _ = slot.all
    sheet = slot.sheet(first).but(name="SECRET", npc=True)
    npc = add_character(slot.gm.user, slot.table.app, sheet, table=slot.table.pk, owned=False)
    assert slot.do("carte", npc).status_code == 422
    write(slot.gm.user, first, Note.GM, "SECRET")
    write(slot.gm.user, first, Note.SHEET, "SECRET")
    slot.take(second, "Hugo")
    for path in ("", f"fiches/{first.pk}/", f"fiches/{first.pk}/prendre/"):
        page = text_of(Client().get(slot.door + path))
        assert first.name in page
        assert "SECRET" not in page
    for closed in (npc, second):
        assert Client().get(f"{slot.door}fiches/{closed.pk}/").status_code == 302
        assert slot.take(closed, "Zoé").user is None
    slot.table.invitations.all().delete()
    assert Client().get(f"{slot.door}fiches/{first.pk}/").status_code == 404
    assert slot.take(first, "Zoé").reply.status_code == 404


def test_whoever_comes_second_is_told_keeps_their_name_and_picks_another(slot):
    first, second, _ = slot.all
    assert slot.take(first, "Hugo").reply.url == first.get_absolute_url()
    late = slot.take(first, "Léa")
    assert not User.objects.filter(name="Léa").exists()
    page = text_of(late.get(late.reply.url))
    assert "Hugo a été plus rapide" in page
    assert page.index(f"card-{second.pk}") < page.index(f"card-{first.pk}")
    link = re.search(f'href="([^"]+{second.pk}/prendre/[^"]*)"', page)[1]
    assert 'value="Léa"' in text_of(late.get(link))
    assert slot.take(second, "Léa", late).user == slot.all[1].owner


@pytest.mark.sqlite
def test_a_missing_or_taken_name_is_asked_again(slot):
    first = slot.all[0]
    assert slot.take(first, " ").reply.status_code == 422
    assert "a déjà une place" in text_of(slot.take(first, "camille").reply)
    assert slot.all[0].owner is None
    assert slot.take(first, "camille", homonyme="Camille").user == slot.all[0].owner


def test_an_account_and_a_seated_guest_take_one_each(slot):
    first, second, third = slot.all
    zoe = client_of(make_user("Zoé"))
    assert slot.take(first, "", zoe).user == slot.all[0].owner
    assert "Vous jouez déjà" in text_of(slot.do("prendre", second, zoe))
    tom = Client()
    assert 'name="name"' in text_of(tom.get(slot.door, {"sans": 1}))
    assert tom.post(slot.door, {"name": "Tom"}).url == slot.table.get_absolute_url()
    tom.user = User.objects.get(name="Tom")
    assert tom.get(slot.door).url == slot.page
    assert "Zoé a été plus rapide" in text_of(slot.do("prendre", first, tom))
    assert slot.do("prendre", third, tom)["HX-Redirect"] == third.get_absolute_url()


def test_the_last_slots_guest_is_warned_then_seated(slot):
    hugo, later = slot.take(slot.all[0], "Hugo"), Slot(1)
    former = hugo.user
    assert "vous la perdez" in text_of(later.take(later.all[0], "Hugo", hugo).reply)
    later.take(later.all[0], "Hugo", hugo, remplacer=former.pk)
    assert former != hugo.user == later.all[0].owner


def test_an_untouched_character_is_given_back_as_it_is(slot):
    first = slot.all[0]
    write(slot.gm.user, first, Note.SHEET, "Née à Rouen.")
    hugo = slot.take(first, "Hugo")
    slot.do("rendre", first, hugo)
    assert (slot.all[0], slot.all[0].owner) == (first, None)
    lea = slot.take(first, "Léa")
    assert "Entre-temps, Léa" in text_of(slot.do("rendre", first, joueur=hugo.user.pk))
    assert "Léa joue déjà" in text_of(slot.do("supprimer", first))
    reply = slot.do("rendre", first, joueur=lea.user.pk)
    assert "Le MJ reprend" in text_of(lea.get(first.get_absolute_url(), follow=True))
    undo(slot.gm, reply)
    assert slot.all[0].owner == lea.user


def test_a_played_character_comes_back_fresh_without_its_players_secrets(slot):
    first = slot.all[0]
    write(slot.gm.user, first, Note.SHEET, "Née à Rouen.")
    offered = slot.sheet(first)
    zoe = slot.take(first, "", client_of(make_user("Zoé")))
    write(zoe.user, first, Note.PRIVATE, "SECRET")
    for action, args in (("murmurer_mj", {"texte": "SECRET"}), ("renommer", {"nom": "Zozo"})):
        assert send(zoe, f"{first.get_absolute_url()}actions/{action}/", **args).status_code == 200
    slot.do("rendre", first, zoe)
    fresh = slot.all[0]
    assert (slot.sheet(fresh), fresh.owner, fresh.colour) == (offered, None, first.colour)
    assert towards(slot.seat.scene.of(slot.all[1].pk), fresh.pk, fresh.name).score
    assert Character.with_deleted.get(pk=first.pk, owner=zoe.user).deleted
    assert zoe.get(first.get_absolute_url()).url == slot.page
    max_ = slot.take(fresh, "", client_of(make_user("Max")))
    pages = [text_of(max_.get(fresh.get_absolute_url() + tab)) for tab in ("", "journal/")]
    assert "Née à Rouen." in pages[0]
    assert "SECRET" not in "".join(pages)


def test_the_unplayed_sheet_outlives_its_player_and_goes_with_the_table(slot):
    first = slot.all[0]
    send(slot.gm, f"{first.get_absolute_url()}actions/renommer/", nom="Mahaut")
    delete_account(slot.take(first, "Hugo").user)
    kept = ready_mades.of_table(slot.table)
    assert ready_mades.unplayed_sheet(slot.seat, kept[0]).name == "Mahaut"
    assert Client().get(slot.door).status_code == 200
    delete_account(slot.gm.user)
    assert not ReadyMade.objects.exists()


def test_taps_at_once_make_one_batch_and_have_one_winner(transactional_db):
    slot, key = Slot(0), new_id()
    replies = at_once(lambda _: slot.draw(2, _key=key), 2)
    assert [reply.status_code for reply in replies] == [200, 200]
    first, second = slot.all

    phones = at_once(lambda index: slot.take(first, f"Joueur {index}"), 4)
    (winner,) = [phone for phone in phones if phone.user]
    assert list(User.objects.filter(guest_of=slot.table.pk)) == [winner.user] == [slot.all[0].owner]
    for phone in phones:
        if phone is not winner:
            assert f"{winner.user.name} a été plus rapide" in text_of(phone.get(phone.reply.url))

    halves = at_once(lambda _: slot.take(second, "Léa", _key=key), 2)
    assert {half.user for half in halves} == {slot.all[1].owner}
