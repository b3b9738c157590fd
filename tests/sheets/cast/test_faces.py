import io
import json
import zipfile

import pytest
from django.urls import reverse
from django.utils import timezone

from sheets.access.seats import load_table
from sheets.characters.faces import COLOURS
from sheets.journal.models import Entry
from sheets.play.faces import face_of
from sheets.tables.models import GRACE, NpcPortrait
from tests.support.cast import sheet_npc, short_npc
from tests.support.exchange import upload
from tests.support.files import picture
from tests.support.party import client_of, send, text_of


def face(party, id):
    return face_of(load_table(party.gm, party.table.pk), id)


def portray(party, id, size=(64, 64)):
    upload(client_of(party.gm), f"{party.url}pnj/{id}/portrait/", picture(size))
    return Entry.objects.latest("pk")


def test_colours_are_distinct_and_outlast_comings_and_goings(party):
    owner, ids = client_of(party.player), [party.hero.pk, party.ally.pk]
    before = [face(party, id).colour for id in ids]
    send(owner, reverse("delete", args=[party.hero.pk]))
    ids += [party.add(party.fellow).pk for _ in range(len(COLOURS) - 2)]
    send(owner, reverse("restore", args=[party.hero.pk]))
    colours = [face(party, id).colour for id in ids]
    assert (colours[:2], set(colours)) == (before, set(COLOURS))


def test_a_player_chooses_a_free_colour(party):
    owner, url = client_of(party.player), reverse("colour", args=[party.hero.pk])
    assert "couleur=lilas" in text_of(send(owner, url, couleur="lagon"))
    assert "déjà la couleur d’Idris" in text_of(send(owner, url, couleur="azur"))
    assert "Couleur inconnue" in text_of(send(owner, url, couleur="sang"))
    assert face(party, party.hero.pk).colour == "lagon"


@pytest.mark.parametrize("make", [short_npc, sheet_npc])
def test_a_portrait_reaches_players_only_while_they_know_the_npc(party, make):
    id, player = make(party, "Odile"), client_of(party.player)
    url = f"{party.url}pnj/{id}/portrait/" if make is short_npc else reverse("portrait", args=[id])
    upload(client_of(party.gm), url, picture())
    assert player.get(face(party, id).picture).status_code == 404
    party.act("pnj_sortir", pnj=id)
    introduced = party.act("pnj_presenter", pnj=id)
    assert player.get(face(party, id).picture)["Content-Type"] == "image/jpeg"
    party.undo(introduced)
    assert player.get(face(party, id).picture).status_code == 404


def test_undo_gives_back_a_replaced_portrait_and_a_deleted_npcs(party):
    id, gm = short_npc(party, "Odile"), client_of(party.gm)
    portray(party, id)
    first = gm.get(face(party, id).picture).content
    party.undo(portray(party, id, (32, 80)))
    party.undo(party.act("pnj_supprimer", pnj=id))
    refused = upload(gm, f"{party.url}pnj/{id}/portrait/", b"%PDF-1.7")
    assert "un PDF" in text_of(gm.get(refused.url))
    assert gm.get(face(party, id).picture).content == first


def test_a_picture_that_has_long_been_nobodys_is_erased(party):
    id = short_npc(party, "Odile")
    for _ in range(3):
        portray(party, id)
    NpcPortrait.objects.exclude(spare_since=None).update(spare_since=timezone.now() - GRACE)
    portray(party, id)
    portray(party, "personne")
    assert NpcPortrait.objects.count() == 3


def test_the_archive_keeps_the_cast_and_a_characters_file_none_of_it(party):
    short, full, gm = short_npc(party, "Odile"), sheet_npc(party, "Roche"), client_of(party.gm)
    portray(party, short)
    party.act("pnj_role", pnj=full, camp="adversaire", ligne="Rival de l’agence")
    party.act("rencontre_preparer", nom="Le quai", qui=[short, full], caches=[full])
    archive = zipfile.ZipFile(io.BytesIO(gm.get(f"{party.url}fichiers/table.zip").content))
    data = json.loads(archive.read("table.json"))
    cast = {one["id"]: one["casting"] for one in data["cast"]}
    assert cast[full]["line"] == "Rival de l’agence"
    assert archive.read(f"portraits/{cast[short]['portrait']}.jpg").startswith(b"\xff\xd8")
    assert [member["ref"] for member in data["records"]["encounter"][0]["members"]] == [short, full]
    assert [one["colour"] for one in data["colours"]] == ["lilas", "azur"]
    assert "Rival" not in text_of(gm.get(f"/personnages/{full}/fiche.json"))
