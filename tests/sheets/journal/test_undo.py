import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules.errors import Refusal
from sheets.journal.arrivals import seat_character
from sheets.journal.models import Entry
from sheets.seating.deletion import delete_account
from tests.support.party import client_of, send, text_of


def test_an_entry_is_undone_once_and_can_be_restored(party):
    entry = party.act("vitalite", party.hero, de=-2)
    undone = party.undo(entry, party.player)
    assert party.sheet(party.hero).vitalite_points == 5
    with pytest.raises(Refusal, match="déjà annulée"):
        party.undo(entry)
    restored = party.undo(undone, party.player)
    assert restored.sentence == "Rétabli : Maëlle Lecœur perd 2 Vitalité"
    assert party.sheet(party.hero).vitalite_points == 3


def test_a_player_cannot_undo_the_gm(party):
    entry = party.act("vitalite", party.hero, de=-2, by=party.gm)
    with pytest.raises(PermissionDenied):
        party.undo(entry, party.player)
    with pytest.raises(Http404):
        party.undo(entry, party.fellow)


def test_undo_names_the_entry_in_the_way(party):
    first = party.act("renommer", party.hero, nom="Maud")
    party.act("vitalite", party.hero, de=-1)
    party.act("renommer", party.hero, nom="Nora")
    with pytest.raises(Refusal, match=r"Annulez d’abord « Maud s’appelle désormais Nora »\.$"):
        party.undo(first)


def test_a_creation_cannot_be_undone(party):
    with pytest.raises(Refusal, match="ne s’annule pas"):
        party.undo(Entry.objects.filter(action="creer").first())


def test_undo_never_crosses_a_change_of_table(party):
    entry = party.act("vitalite", party.hero, de=-1)
    send(client_of(party.player), f"{party.hero.get_absolute_url()}gerer/table/")
    with pytest.raises(Refusal, match="changé de table"):
        party.undo(entry)
    seat_character(party.player, party.hero.pk, party.table.pk)
    with pytest.raises(Refusal, match="changé de table"):
        party.undo(entry)


def test_a_history_moves_with_its_character(party):
    party.act("vitalite", party.hero, de=-1, by=party.gm)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    send(client, f"{url}gerer/table/")
    text = text_of(client.get(f"{url}journal/"))
    assert "Vitalité de 5 à 4" in text
    assert "par Camille" in text


def test_a_fellow_player_reads_a_history_only_once_it_is_shared(party):
    party.act("vitalite", party.hero, de=-1)
    fellow = client_of(party.fellow)
    assert "Vitalité de 5 à 4" not in text_of(fellow.get(party.url))
    send(client_of(party.player), f"{party.hero.get_absolute_url()}gerer/lecture/", ouvert=1)
    assert "Vitalité de 5 à 4" in text_of(fellow.get(party.url))


def test_a_player_does_not_undo_a_step_of_creation_once_in_play(party):
    draft = party.add(party.player, stage="creation")
    party.act("attribut", draft, id="force", niveau=5)
    mended = party.act("attribut", draft, id="force", niveau=2)
    party.act("terminer", draft)
    with pytest.raises(Refusal, match="Voyez avec le MJ"):
        party.undo(mended, party.player)
    party.act("rouvrir", draft, by=party.gm)
    party.undo(mended, party.player)
    assert party.sheet(draft).attribut("force") == 5


def test_a_player_does_not_restore_the_end_of_creation_on_another_sheet(party):
    draft = party.add(party.player, stage="creation")
    reopened = party.undo(party.act("terminer", draft), party.player)
    raised = party.act("attribut", draft, id="force", niveau=5)
    with pytest.raises(Refusal, match="Voyez avec le MJ"):
        party.undo(reopened, party.player)
    party.undo(raised, party.player)
    party.undo(reopened, party.player)
    assert party.sheet(draft).stage == "play"


def test_an_entry_that_lost_a_character_is_not_undone_by_half(party):
    gift = party.act("donner", party.hero, cible=party.ally.pk, points=2)
    delete_account(party.fellow)
    with pytest.raises(Refusal):
        party.undo(gift, party.player)
    assert party.sheet(party.hero).vitalite_points == 3
