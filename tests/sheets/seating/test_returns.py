"""A removal, a departure and a deletion are taken back whole, or say what they could not."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from rules.orpheus.crucible.state import Crucible
from sheets.accounts.models import User
from sheets.characters.models import Absence, Note
from sheets.common.games import installed
from sheets.journal.arrivals import open_table
from sheets.journal.models import Prompt
from sheets.journal.replay import replay
from sheets.seating.deletion import delete_account
from sheets.tables.models import Departure, Membership
from tests.support.exchange import unzipped
from tests.support.party import Party, client_of, send, text_of
from tests.support.seating import button, invitation, manage, row, seat_guest


@pytest.fixture
def staked(party):
    """The hero has 5 of 20 XP in the Crucible, a side in a Schisme, and both kinds of sharing."""
    party.act("donner_xp", party.hero, by=party.gm, xp=20 - party.sheet(party.hero).xp)
    party.act("miser", party.hero, xp=5)
    party.act("crucible_prendre_mj", id="schisme")
    party.act("camp", party.hero, camp="b")
    for what in ("lecture", "lien"):
        as_owner(party, f"gerer/{what}/", ouvert=1)
    party.token = row(party.hero).share_token
    return party


def as_owner(party, path, **data):
    return send(client_of(party.player), party.hero.get_absolute_url() + path, **data)


def standing(party):
    hero, crucible = row(party.hero), party.scene().shared(Crucible)
    stakes = crucible.parts.get(hero.pk), crucible.camps.get(hero.pk)
    return hero.table, hero.shared, party.sheet(party.hero).xp, *stakes


def members_page(party):
    return client_of(party.gm).get(f"{party.url}membres/")


def age(days):
    for model in (Departure, Absence):
        model.objects.update(left=F("left") - timedelta(days=days, minutes=1))


def by_removal(party):
    undo = button(manage(party, party.player, "retirer"), "Annuler")
    return lambda: send(client_of(party.gm), undo)


def by_leaving(party):
    player = client_of(party.player)
    send(player, f"{party.url}quitter/")
    back = button(player.get("/"), "Revenir")
    return lambda: send(player, back)


def by_leaving_then_invitation(party):
    player = client_of(party.player)
    send(player, f"{party.url}quitter/")
    return lambda: player.post(invitation(party))


def by_moving(party):
    undo = button(as_owner(party, "gerer/table/"), "Annuler")
    return lambda: send(client_of(party.player), undo)


def by_deletion(party):
    as_owner(party, "supprimer/")
    return lambda: as_owner(party, "restaurer/")


@pytest.mark.parametrize(
    "go", [by_removal, by_leaving, by_leaving_then_invitation, by_moving, by_deletion]
)
def test_a_character_comes_back_as_it_sat_even_on_a_double_tap(staked, go):
    party = staked
    party.act("combat", qui=[party.hero.pk, party.ally.pk])
    order = party.scene().table.order
    send(client_of(party.gm), f"{party.hero.get_absolute_url()}notes/mj/", texte="Traître")
    come_back = go(party)
    assert row(party.hero).table is None
    assert party.scene().shared(Crucible).cagnotte == 0
    assert "Traître" in text_of(members_page(party))
    age(29)
    for _ in range(2):
        assert come_back().status_code in (200, 302)
        assert standing(party) == (party.table, True, 15, 5, "b")
    assert Client().get(f"/partage/{party.token}/").status_code == 200
    assert party.scene().table.order == order
    assert not row(party.hero).to_review
    assert "Traître" in text_of(client_of(party.gm).get(f"{party.hero.get_absolute_url()}fiche/"))
    assert "Traître" not in text_of(members_page(party))
    assert replay(Crucible, party.table.pk) == party.scene().shared(Crucible)


@pytest.mark.parametrize("game", installed())
def test_a_removed_guest_who_lost_their_phone_gets_their_character_back(db, game):
    party = Party(game)
    paul = seat_guest(party).user
    character = party.add(paul, "Nora")
    before = party.sheet(character)
    manage(party, paul, "retirer")
    send(client_of(party.gm), button(members_page(party), "Réintégrer Paul"))
    manage(party, paul, "lien")
    phone = Client()
    phone.post(Membership.objects.get(user=paul).link.get_absolute_url())
    assert phone.get(character.get_absolute_url()).status_code == 200
    assert (row(character).table, party.sheet(character)) == (party.table, before)
    assert not row(character).to_review


def test_after_thirty_days_it_takes_an_invitation_and_says_what_lapsed(staked):
    come_back = by_removal(staked)
    age(30)
    assert "30 jours" in text_of(come_back())
    assert "Réintégrer" not in text_of(members_page(staked))
    client_of(staked.player).post(invitation(staked))
    told = text_of(as_owner(staked, "gerer/table/", table=staked.table.pk))
    assert "n’est pas rétabli : 5 XP misés au Crucible" in told
    assert standing(staked) == (staked.table, False, 20, None, None)


def test_a_stake_spent_while_away_is_not_made_from_nothing(staked):
    come_back = by_moving(staked)
    staked.act("donner_xp", staked.hero, xp=-18)
    told = text_of(come_back())
    assert "Impossible de rétablir ceci : 5 XP misés au Crucible. Il faut 5 XP" in told
    assert standing(staked) == (staked.table, True, 2, None, "b")


def test_reinstating_takes_no_character_from_another_table_or_the_bin(party):
    second = party.add(party.player, "Nora")
    come_back = by_removal(party)
    elsewhere = open_table(party.player, party.app, "Ailleurs")
    as_owner(party, "gerer/table/", table=elsewhere.pk)
    send(client_of(party.player), f"{second.get_absolute_url()}supprimer/")
    told = text_of(come_back())
    assert "Maëlle Lecœur ne revient pas : sa fiche est à une autre table" in told
    assert "Nora ne revient pas : sa fiche a été supprimée" in told
    assert "Ailleurs" not in told
    assert (row(party.hero).table, row(second).table) == (elsewhere, None)


def test_a_character_taken_away_earlier_does_not_come_back_with_its_owner(party):
    as_owner(party, "gerer/table/")
    by_removal(party)()
    assert row(party.hero).table is None


def test_who_decides_a_return(party):
    gm, player = client_of(party.gm), client_of(party.player)
    seated = Membership.objects.filter(user=party.player)
    come_back, old = by_leaving(party), invitation(party)
    refused = send(gm, f"{party.url}anciens/{party.player.pk}/reintegrer/")
    assert "a choisi de partir" in text_of(refused)
    send(gm, button(members_page(party), "Refuser son retour"))
    assert "nouvelle invitation" in text_of(come_back())
    assert player.post(old).status_code == 404
    assert not seated.exists()
    player.post(invitation(party))
    manage(party, party.player, "retirer")
    assert come_back().status_code == 422
    assert not seated.exists()


def test_a_co_gm_gets_the_role_back_only_from_a_gm(party):
    manage(party, party.player, "mj")
    by_removal(party)()
    assert Membership.objects.get(user=party.player).is_gm
    by_leaving(party)()
    assert not Membership.objects.get(user=party.player).is_gm


def test_the_gms_notes_outlive_the_character_and_stay_secret(party):
    gm, player = client_of(party.gm), client_of(party.player)
    send(gm, f"{party.hero.get_absolute_url()}notes/mj/", texte="<b>Traître")
    as_owner(party, "gerer/table/")
    party.act("renommer", party.hero, nom="Incognito")
    for url in (f"{party.url}membres/", f"{party.hero.get_absolute_url()}fiche/"):
        assert "Traître" not in text_of(player.get(url))
    assert "Traître" not in str(unzipped(player.get("/compte/donnees/")).values())
    delete_account(party.player)
    page = members_page(party)
    assert "&lt;b&gt;Traître" in text_of(page)
    assert "Maëlle Lecœur" in text_of(page)
    assert "Incognito" not in text_of(page)
    assert "<b>Traître".encode() in unzipped(gm.get(f"{party.url}fichiers/table.zip")).values()
    send(gm, button(page, "Effacer définitivement"))
    assert not Note.objects.exists()


def test_a_request_is_withdrawn_by_leaving_and_can_be_made_again(party):
    party.act("regler", reglage="accord_achats", valeur="true")
    party.act("donner_xp", party.hero, by=party.gm, xp=20)
    party.act("acheter", party.hero, cle="competences.discretion")
    by_removal(party)()
    assert Prompt.objects.get().outcome == "withdrawn"
    assert "Demande retirée" in text_of(client_of(party.player).get(party.hero.get_absolute_url()))
    party.act("acheter", party.hero, cle="competences.discretion")
    assert Prompt.objects.filter(dismissed=False).count() == 1


@pytest.mark.parametrize("go", [by_removal, by_moving, by_deletion])
def test_stepping_out_loses_no_whisper_and_dodges_no_question(db, go):
    party = Party("sos")
    party.act("murmurer", a=party.hero.pk, texte="On vous suit.")
    party.act("lancer", party.ally, action="convaincre", cible=party.hero.pk, dice="6 6")
    waiting = party.prompts(party.hero)
    assert len(waiting) == 2
    back = go(party)
    assert party.prompts(party.hero) == {}
    back()
    assert party.prompts(party.hero) == waiting
    asker = client_of(party.fellow)
    assert "Demande retirée" not in text_of(asker.get(party.ally.get_absolute_url()))
    question = next(one for one in waiting.values() if one.offers)
    party.answer(party.hero, question.offers[0].label)
    assert len(party.prompts(party.hero)) == 1


def test_a_fleeting_prompt_does_not_outlast_the_time_spent_away(party):
    party.act("murmurer", a=party.hero.pk, texte="On vous suit.")
    party.act("blesser", party.hero, type="contondant", nombre=7)
    Prompt.objects.filter(heading__contains="Beat").update(fleeting=True)
    lasting = {id for id, one in party.prompts(party.hero).items() if not one.fleeting}
    assert set() < lasting < set(party.prompts(party.hero))
    back = by_moving(party)
    party.act("temps", unite="scene")
    back()
    assert set(party.prompts(party.hero)) == lasting


def test_a_removed_member_is_told_why_the_table_is_gone(party):
    by_removal(party)
    for reader, told in ((party.player, True), (party.outsider, False)):
        response = client_of(reader).get(f"{party.url}journal/")
        assert response.status_code == 404
        assert ("Vous n’êtes plus à cette table" in text_of(response)) == told


def restored_page(party):
    url = f"{party.hero.get_absolute_url()}restaurer/"
    return text_of(client_of(party.player).post(url, follow=True))


def test_a_deleted_characters_link_shows_nothing(staked):
    by_deletion(staked)
    assert Client().get(f"/partage/{staked.token}/").status_code == 404


def test_restoring_without_a_seat_says_where_the_stake_went(staked):
    by_deletion(staked)
    manage(staked, staked.player, "retirer")
    page = restored_page(staked)
    assert "Vous n’avez plus de place à « Les Chambres froides »" in page
    assert "Sa fiche a récupéré ceci : 5 XP misés au Crucible" in page
    assert standing(staked) == (None, False, 20, None, None)


def test_restoring_after_the_table_closed_says_so(party):
    by_deletion(party)
    client_of(party.gm).post(f"{party.url}fermer/", {"certain": "on"})
    assert "Sa table a fermé" in restored_page(party)


def test_a_character_deleted_just_after_leaving_stays_away(party):
    by_moving(party)
    by_deletion(party)()
    assert row(party.hero).table is None


@pytest.mark.parametrize("name", ["Paul", " PAUL ", "Paül"])
def test_a_second_paul_is_told_of_the_first(party, name):
    seat_guest(party)
    phone = Client()
    told = phone.post(invitation(party), {"name": name})
    assert "Paul a déjà une place à cette table" in text_of(told)
    assert User.objects.exclude(guest_of="").count() == 1
    assert phone.post(invitation(party), {"name": name, "homonyme": "Paul"}).status_code == 302
    assert User.objects.exclude(guest_of="").count() == 2


def test_paul_is_told_of_his_former_seat_and_lea_of_her_account(party):
    manage(party, seat_guest(party).user, "retirer")
    assert "avait déjà une place" in text_of(Client().post(invitation(party), {"name": "Paul"}))
    assert "connectez-vous" in text_of(Client().post(invitation(party), {"name": "Lea"}))


def test_the_same_form_sent_twice_signs_both_replies_in_as_one_guest(party):
    form = {"name": "Paul", "_key": Client().get(invitation(party)).context["key"]}
    phones = [Client(), Client()]
    for phone in phones:
        phone.post(invitation(party), form)
    paul = User.objects.get(name="Paul")
    assert [phone.session["_auth_user_id"] for phone in phones] == [paul.pk] * 2
    User.objects.update(date_joined=F("date_joined") - timedelta(minutes=3))
    assert Client().post(invitation(party), form).status_code == 422


@pytest.mark.parametrize("closed", [False, True])
def test_a_guest_with_no_table_is_told_what_to_do(party, closed):
    phone = seat_guest(party)
    if closed:
        client_of(party.gm).post(f"{party.url}fermer/", {"certain": "on"})
    else:
        manage(party, phone.user, "retirer")
    for url in ("/personnages/nouveau/", "/importer/"):
        page = phone.get(url)
        assert page.status_code == 200
        assert "Vous n’avez plus de table" in text_of(page)
        assert phone.post(url, {"jeu": "orpheus"}).status_code == 422
    phone.post("/compte/", {"name": "Paul", "password": "trois-lanternes"})
    assert phone.post("/personnages/nouveau/", {"jeu": "kane"}).status_code == 302
