"""What release 1 stranded, of which it kept no record, is within reach after the upgrade."""

from importlib import import_module

from django.apps import apps

from sheets.characters.models import Absence, Note
from sheets.tables.models import Departure, Invitation
from tests.support.party import client_of, send, text_of
from tests.support.seating import button, invitation, manage, row, seat_guest

MIGRATION = import_module("sheets.characters.migrations.0003_reach_the_stranded").Migration


def forget_as_release_1_did():
    Absence.objects.all().delete()
    Departure.objects.all().delete()
    Note.objects.update(subject="")


def test_a_guest_that_release_1_removed_can_be_reinstated(party):
    gm, phone = client_of(party.gm), seat_guest(party)
    seat_guest(party, "Tom")
    character = party.add(phone.user, "Nora")
    for one, text in ((character, "Traître"), (party.hero, "Fidèle")):
        send(gm, f"{one.get_absolute_url()}notes/mj/", texte=text)
    old = Invitation.objects.get()
    manage(party, phone.user, "retirer")
    forget_as_release_1_did()
    Invitation.objects.update(token=old.token, created=old.created)

    for operation in MIGRATION.operations:
        operation.code(apps, None)

    assert Departure.objects.get().user == phone.user
    assert "date d’avant votre départ" in text_of(phone.post(invitation(party)))
    page = gm.get(f"{party.url}membres/")
    assert "Traître" in text_of(page)
    assert "Fidèle" not in text_of(page)
    send(gm, button(page, "Réintégrer Paul"))
    assert row(character).table == party.table


def test_a_character_that_release_1_deleted_comes_back_and_says_what_is_lost(party):
    player, url = client_of(party.player), party.hero.get_absolute_url()
    party.act("donner_xp", party.hero, by=party.gm, xp=4)
    send(player, f"{url}supprimer/")
    forget_as_release_1_did()
    page = player.post(f"{url}restaurer/", follow=True)
    assert "Son partage et ses mises n’ont pas été gardés" in text_of(page)
    assert (row(party.hero).table, row(party.hero).unreviewed) == (party.table, ["4 XP"])
