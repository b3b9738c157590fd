"""A link dies with its maker's role, and the GM sees all those that live."""

import pytest
from django.test import Client

from sheets.characters.models import Character
from sheets.journal.arrivals import add_character
from sheets.seating.deletion import delete_account
from sheets.tables.models import Invitation, Membership, SeatLink
from tests.support.party import client_of, send, text_of
from tests.support.seating import button, invitation, manage, row, seat_guest


def share(user, character):
    send(client_of(user), f"{character.get_absolute_url()}gerer/lien/", ouvert=1)
    return f"/partage/{row(character).share_token}/"


def tables_own(party, name, *, npc):
    sheet = party.sheet(party.ally).but(name=name, npc=npc)
    return add_character(party.gm, party.app, sheet, table=party.table.pk, owned=False)


def seat_link(party, name, by=None):
    guest = seat_guest(party, name).user
    manage(party, guest, "lien", by)
    return SeatLink.objects.get(membership__user=guest).get_absolute_url()


def links_made_by(party, user):
    """An NPC's link, that of a ready-made since handed out, and a seat link."""
    ready = tables_own(party, f"Prétiré {user.name}", npc=False)
    urls = [share(user, tables_own(party, f"Ombre {user.name}", npc=True)), share(user, ready)]
    send(client_of(party.gm), f"{party.url}pretires/{ready.pk}/", membre=party.player.pk)
    return [*urls, seat_link(party, f"Invité {user.name}", user)]


def working(*urls):
    return [Client().get(url).status_code == 200 for url in urls]


ENDS = {
    "removed": lambda party: manage(party, party.fellow, "retirer"),
    "demoted": lambda party: manage(party, party.fellow, "joueur"),
    "hands over": lambda party: manage(party, party.gm, "relais", party.fellow),
    "leaves": lambda party: send(client_of(party.fellow), f"{party.url}quitter/"),
    "deletes the account": lambda party: delete_account(party.fellow),
}


@pytest.mark.parametrize("end", ENDS)
def test_a_co_gms_links_die_with_the_role_and_no_others(party, end):
    manage(party, party.fellow, "mj")
    send(client_of(party.fellow), f"{party.url}invitation/", ouvert=1)
    theirs = [*links_made_by(party, party.fellow), invitation(party)]
    others = [*links_made_by(party, party.gm), share(party.player, party.hero)]
    if end != "deletes the account":
        others.append(share(party.fellow, party.ally))
    assert all(working(*theirs, *others))
    ENDS[end](party)
    assert not any(working(*theirs))
    assert all(working(*others, invitation(party)))


def test_links_with_no_known_author_die_too_but_not_a_players_own(party):
    manage(party, party.fellow, "mj")
    doubtful = [*links_made_by(party, party.gm), invitation(party)]
    own = share(party.player, party.hero)
    Character.objects.update(share_author=None)
    for model in (Invitation, SeatLink):
        model.objects.update(author=None)
    assert "3 liens révoqués" in text_of(manage(party, party.fellow, "joueur"))
    assert working(*doubtful, own) == [False, False, False, False, True]
    renewed = invitation(party)
    manage(party, party.fellow, "joueur")
    assert invitation(party) == renewed


def test_a_dead_link_does_not_come_back_from_the_bin(party):
    manage(party, party.fellow, "mj")
    npc, gm = tables_own(party, "Ombre", npc=True), client_of(party.gm)
    url = share(party.fellow, npc)
    send(gm, f"{npc.get_absolute_url()}supprimer/")
    manage(party, party.fellow, "joueur")
    page = gm.post(f"{npc.get_absolute_url()}restaurer/", follow=True)
    assert "Son lien de lecture a été révoqué" in text_of(page)
    assert working(url) == [False]


def test_a_removed_member_does_not_come_back_by_the_old_invitation_under_any_name(party):
    old = invitation(party)
    assert "Le lien d’invitation a changé" in text_of(manage(party, party.player, "retirer"))
    assert client_of(party.player).post(old).status_code == 404
    assert Client().post(old, {"name": "Autre"}).status_code == 404
    assert Membership.objects.count() == 2
    renewed = invitation(party)
    assert "a déjà quitté" in text_of(manage(party, party.player, "retirer"))
    assert invitation(party) == renewed


def test_a_removal_opens_no_invitation_that_was_closed(party):
    send(client_of(party.gm), f"{party.url}invitation/")
    manage(party, party.player, "retirer")
    assert not Invitation.objects.exists()


def test_the_gm_lists_the_live_links_and_revokes_each(party):
    gm, page = client_of(party.gm), f"{party.url}membres/"
    urls = {
        "Place de Paul": seat_link(party, "Paul"),
        "Fiche d’Ombre": share(party.gm, tables_own(party, "Ombre", npc=True)),
        "Fiche de Maëlle Lecœur": share(party.player, party.hero),
        "Invitation": invitation(party),
    }
    assert urls["Fiche de Maëlle Lecœur"] not in text_of(gm.get(page))
    assert "Liens actifs" not in text_of(client_of(party.player).get(page))
    for number, label in enumerate(urls, start=1):
        revoke = button(gm.get(page), f"Révoquer : {label}")
        send(gm, revoke)
        assert working(*urls.values()) == [False] * number + [True] * (len(urls) - number)
    send(gm, f"{party.url}invitation/", ouvert=1)
    assert "déjà plus" in text_of(send(gm, revoke))
    assert working(invitation(party)) == [True]


def test_a_seat_link_warns_before_it_replaces_a_sign_in(party):
    url, gm = seat_link(party, "Paul"), client_of(party.gm)
    assert "connecté au compte de <b>Camille</b>" in text_of(gm.get(url))
    assert gm.post(url).status_code == 422
    assert gm.session["_auth_user_id"] == party.gm.pk
    assert gm.post(url, {"remplacer": party.gm.pk}).status_code == 302
    assert gm.session["_auth_user_id"] == Membership.objects.get(user__name="Paul").user_id


def test_a_guest_is_warned_wherever_their_only_sign_in_would_go(party):
    phone = seat_guest(party, "Tom")
    for url in (seat_link(party, "Paul"), "/compte/connexion/", "/compte/inscription/"):
        assert "garde la place de <b>Tom</b>" in text_of(phone.get(url))
