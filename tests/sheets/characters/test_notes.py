import html
import re

import pytest

from sheets.characters.models import Note
from sheets.journal.models import Entry
from tests.support.party import client_of, send, text_of


@pytest.fixture
def write(party):
    def write(user, text="", version=0, kind="fiche", **more):
        url = f"{party.hero.get_absolute_url()}notes/{kind}/"
        return send(client_of(user), url, texte=text, version=version, **more)

    return write


def test_notes_are_saved_outside_the_journal(party, write):
    entries = Entry.objects.count()
    write(party.player, "Premier\r\nSecond\x00")
    assert Note.objects.get().text == "Premier\nSecond"
    assert Entry.objects.count() == entries


def test_a_conflict_keeps_and_shows_both_texts(party, write):
    write(party.gm, "Le liftier ment.", _writer="a")
    write(party.player, "Chambre 12.", _writer="b")
    page = text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}fiche/"))
    assert "Le liftier ment." in page
    assert "Chambre 12." in page
    write(party.player, conflit="reunir")
    note = Note.objects.get()
    assert (note.text, note.rival) == ("Chambre 12.\n\nLe liftier ment.", "")


def test_a_field_is_not_in_conflict_with_itself(party, write):
    write(party.player, "Cham", _writer="b")
    write(party.player, "Chambre 12.", _writer="b")
    assert Note.objects.get().rival == ""


def test_a_text_written_from_the_latest_version_replaces_it(party, write):
    write(party.gm, "Le liftier ment.", _writer="a")
    write(party.player, "Le liftier dit vrai.", version=1, _writer="b")
    assert Note.objects.get().rival == ""


def test_overlong_notes_are_refused_and_the_old_ones_kept(party, write):
    write(party.player, "a" * 100_000)
    response = write(party.player, "b" * 100_001, version=1)
    assert "la limite est de 100 000" in text_of(response)
    assert Note.objects.get().text == "a" * 100_000


def test_a_guest_has_no_private_notes(party, write):
    party.player.guest_of = party.table.pk
    party.player.save()
    assert write(party.player, "Secret", kind="privees").status_code == 403


def test_a_save_that_arrives_late_does_not_replace_the_next_one(party, write):
    write(party.player, "Chambre 12.", _writer="b", _key="b-1800000000002")
    write(party.player, "Cham", _writer="b", _key="b-1800000000001")
    assert Note.objects.get().text == "Chambre 12."


def test_a_version_that_nobody_has_read_is_not_put_aside(party, write):
    write(party.gm, "Le liftier ment.", _writer="a")
    write(party.player, "Chambre 12.", _writer="b")
    page = text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}fiche/"))
    button = html.unescape(re.search(r'formaction="([^"]*ecarter[^"]*)"', page)[1])
    write(party.gm, "Il a la clé.", _writer="a")
    assert send(client_of(party.player), button).status_code == 422
    assert "Chambre 12." in Note.objects.get().rival
    page = text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}fiche/"))
    button = html.unescape(re.search(r'formaction="([^"]*ecarter[^"]*)"', page)[1])
    send(client_of(party.player), button)
    assert Note.objects.get().rival == ""


def test_conflicts_fill_the_other_version_up_to_the_limit_and_are_then_refused(party, write):
    write(party.gm, "a" * 49_999, _writer="a")
    write(party.player, "b" * 49_999, _writer="b")
    write(party.gm, "c", _writer="a")
    full = "a" * 49_999 + "\n\n" + "b" * 49_999
    assert Note.objects.get().rival == full

    refused = write(party.player, "Chambre 12.", _writer="b")
    assert refused.status_code == 422
    assert "votre texte n’est pas enregistré" in text_of(refused)
    assert Note.objects.values_list("text", "rival").get() == ("c", full)

    write(party.gm, "cd", _writer="a")
    assert Note.objects.get().text == "cd", "A save that meets no conflict still goes through."
    write(party.player, conflit="ecarter", lu=100_000)
    write(party.player, "Chambre 12.", _writer="b")
    assert Note.objects.values_list("text", "rival").get() == ("Chambre 12.", "cd")


def test_an_other_version_stored_beyond_the_limit_stays_whole(party, write):
    write(party.gm, "Le liftier ment.", _writer="a")
    Note.objects.update(rival="a" * 300_000)
    write(party.gm, "Le liftier dit vrai.", _writer="a")
    assert write(party.player, "Chambre 12.", _writer="b").status_code == 422
    assert Note.objects.values_list("text", "rival").get() == (
        "Le liftier dit vrai.",
        "a" * 300_000,
    )
