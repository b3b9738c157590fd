"""Every way of making something meets the operator's limits, and what is over them still plays."""

import io
import random
import re

import pytest
from django.test import Client
from PIL import Image

from rules.draft import new_id
from sheets.accounts.models import User
from sheets.campaign.models import Page, Picture
from sheets.characters.models import Character, Note, Portrait
from sheets.quotas import space
from sheets.tables.models import Membership, Table
from tests.support import archives
from tests.support.party import client_of, send, text_of
from tests.support.seating import invitation, manage, row, seat_guest


def refused(response, limit):
    assert response.status_code == 422
    assert f"Ce serveur permet au plus {limit}" in text_of(response)


def create(client, party, role=""):
    return client.post("/personnages/nouveau/", {"table": party.table.pk, "role": role})


def named(content, name):
    file = io.BytesIO(content)
    file.name = name
    return file


def import_twice(client, party, to):
    exported = client_of(party.player).get(f"{party.hero.get_absolute_url()}fiche.json").content
    preview = client.post("/importer/", {"fichier": named(exported, "a.json"), "pour": to})
    parcel = re.search(r'name="fiche" value="([^"]+)"', preview.text)[1]
    return client.post("/importer/", {"fiche": [parcel] * 2, "pour": to, "_key": new_id()})


def picture():
    file = io.BytesIO()
    Image.frombytes("L", (90, 90), random.Random(0).randbytes(8100)).save(file, "PNG")
    return named(file.getvalue(), "a.png")


def test_tables_count_however_they_come(party, limit):
    gm, archive = client_of(party.gm), archives.exported(party.table)
    limit(tables=1)
    refused(gm.post("/tables/nouvelle/", {"jeu": "sos"}), "1 table par MJ")
    refused(gm.post(f"{party.url}rejouer/"), "1 table par MJ")
    refused(gm.post("/importer/", {"fichier": named(archive, "a.zip")}), "1 table par MJ")
    assert client_of(party.player).post("/tables/nouvelle/", {"jeu": "sos"}).status_code == 302
    refused(manage(party, party.player, "mj"), "1 table par MJ")

    limit(tables=5, table_characters=1, npc_sheets=2)
    refused(gm.post("/importer/", {"fichier": named(archive, "a.zip")}), "1 personnage")
    assert [create(gm, party, "pnj").status_code for _ in range(2)] == [302, 302]
    limit(npc_sheets=1)
    refused(gm.post(f"{party.url}rejouer/"), "1 PNJ à fiche complète")
    assert Table.objects.count() == 2


def test_a_player_s_characters_count_however_they_come(party, limit):
    player, hero = client_of(party.player), party.hero.get_absolute_url()
    limit(characters=1)
    refused(import_twice(player, party, ":"), "1 fiche à cet endroit")
    limit(player_characters=2, characters=3)
    refused(import_twice(player, party, f"{party.table.pk}:"), "2 personnages par joueur")
    assert party.player.characters.count() == 1
    assert create(player, party).status_code == 302
    refused(create(player, party), "2 personnages par joueur")
    assert send(player, f"{hero}copier/").status_code == 200
    refused(send(player, f"{hero}copier/"), "3 personnages par compte")
    lone = party.player.characters.get(table=None).get_absolute_url()
    refused(send(player, f"{lone}gerer/table/", table=party.table.pk), "2 personnages par joueur")

    send(player, f"{hero}supprimer/")
    assert create(player, party).status_code == 302
    refused(send(player, f"{hero}restaurer/"), "3 personnages par compte")
    send(player, f"{lone}supprimer/")
    refused(send(player, f"{hero}restaurer/"), "2 personnages par joueur")
    assert row(party.hero).deleted


def test_many_guests_fill_neither_the_table_nor_the_gm_s_room(party, limit):
    limit(members=5, player_characters=1, table_characters=3, npc_sheets=1)
    gm, paul, twin = client_of(party.gm), seat_guest(party), seat_guest(party, "Polo")
    refused(Client().post(invitation(party), {"name": "Paulo"}), "5 membres par table")
    assert not User.objects.filter(name="Paulo").exists()
    for _ in range(3):
        send(paul, f"{create(paul, party).url}supprimer/")
    refused(create(paul, party), "3 fiches, corbeille comprise")
    assert create(twin, party).status_code == 302
    limit(player_characters=2)
    refused(create(twin, party), "3 personnages de joueurs par table")

    assert [create(gm, party, role).status_code for role in ("pnj", "pretire")] == [302, 302]
    npc, ready = Character.objects.filter(owner=None).order_by("-npc")
    refused(send(gm, f"{npc.get_absolute_url()}copier/"), "1 PNJ à fiche complète")
    given = send(gm, f"{party.url}pretires/{ready.pk}/", membre=party.player.pk)
    refused(given, "3 personnages de joueurs par table")

    send(twin, f"{party.url}quitter/")
    refused(Client().post(invitation(party), {"name": "Paulo"}), "5 membres par table")
    assert create(client_of(party.player), party).status_code == 302
    refused(send(twin, f"{party.url}revenir/"), "3 personnages de joueurs par table")
    send(gm, f"{party.url}anciens/{twin.user.pk}/refuser/")
    seat_guest(party, "Paulo")


def test_a_full_account_stores_no_more_but_plays_exports_and_deletes(party, limit):
    gm, player, hero = client_of(party.gm), client_of(party.player), party.hero.get_absolute_url()
    send(player, f"{hero}notes/fiche/", texte="é" * 5000)
    assert (space.used(party.player), space.used(party.gm)) == (10_000, 0)
    Portrait.objects.create(character=party.hero, image=bytes(1024 * 1024 + 1))
    page = Page.objects.create(table=party.table, title="Plan", of_group=True)
    Picture.objects.create(page=page, image=bytes(1024 * 1024))
    limit(stored_megabytes=1, characters=1, tables=1, members=1, table_characters=1)

    full, dossier = "1 Mo d’images et de textes par compte", f"{party.url}dossier/{page.pk}/"
    refused(send(player, f"{hero}notes/fiche/", texte="é" * 9000, version=1), full)
    assert Note.objects.get().text == "é" * 5000
    refused(send(player, f"{dossier}ecrire/", texte="a" * 5000), full)
    refused(send(gm, f"{party.url}notes/mj/", texte="a" * 5000), full)
    refused(gm.post(f"{dossier}images/", {"fichier": picture()}), full)
    refused(gm.post("/atelier/nouveau/", {"nom": "Brumes"}), full)
    assert Picture.objects.count() == 1

    assert send(player, f"{hero}actions/vitalite/", de=-1).status_code == 200
    assert send(player, f"{hero}notes/fiche/", texte="Plus court", version=1).status_code == 200
    assert gm.get(f"{party.url}fichiers/table.zip").status_code == 200
    manage(party, party.fellow, "retirer")
    send(gm, f"{party.url}anciens/{party.fellow.pk}/reintegrer/")
    assert row(party.ally).table == party.table
    assert Membership.objects.count() == 3

    send(player, f"{hero}supprimer/")
    assert space.used(party.player) == 0
    limit(table_characters=5)
    refused(send(player, f"{hero}restaurer/"), full)


@pytest.mark.sqlite
def test_a_portrait_or_a_copy_that_does_not_fit_is_refused(party, limit):
    player, hero = client_of(party.player), party.hero.get_absolute_url()
    Portrait.objects.create(character=party.hero, image=bytes(1024 * 1024 - 100))
    other = party.add(party.player, "Double").get_absolute_url()
    limit(stored_megabytes=1)
    refused(send(player, f"{other}portrait/", fichier=picture()), "1 Mo")
    Character.objects.filter(pk=party.hero.pk).update(portrait_tag="a")
    refused(send(player, f"{hero}copier/"), "1 Mo")
    assert (Portrait.objects.count(), party.player.characters.count()) == (1, 2)
    assert send(player, f"{hero}portrait/", fichier=picture()).status_code == 200
