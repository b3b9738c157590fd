"""The GM's summary, and « Précédemment… »."""

import re

import pytest

from sheets.campaign.models import Page, Seance, Showing
from sheets.campaign.signals import summary_shared
from sheets.journal.models import Entry, Reply
from sheets.tables.models import Membership
from tests.support.cast import short_npc
from tests.support.party import client_of, send, text_of
from tests.support.story import note, open_sheet, previously, read


def edit(party, what, number=1, **data):
    return send(client_of(party.gm), f"{party.url}seances/{number}/{what}/", **data)


def summary():
    return Seance.objects.get(number=1)


@pytest.fixture
def shared():
    texts = []

    def hear(seance, **kwargs):
        texts.append(seance.text)

    summary_shared.connect(hear)
    yield texts
    summary_shared.disconnect(hear)


def test_a_redraft_adds_to_the_gms_text_and_repeats_nothing(party):
    note(party, "Le pont cède")
    edit(party, "resume", texte="Il pleuvait.", version="0")
    edit(party, "ajouter")
    note(party, "Qui a crié ?")
    for _ in range(2):
        edit(party, "ajouter")
        edit(party, "ajouter", ligne="Idris meurt.")
    assert summary().text == "Il pleuvait.\nLe pont cède.\nQui a crié ?\nIdris meurt."


def test_two_texts_written_at_once_are_both_kept(party):
    edit(party, "resume", texte="Au bureau", version="0", _writer="one")
    edit(party, "resume", texte="Dans le train", version="0", _writer="two")
    assert "Une autre version a été écrite" in read(party.gm, f"{party.url}seances/1/")
    edit(party, "resume", conflit="reunir")
    assert (summary().text, summary().rival) == ("Dans le train\n\nAu bureau", "")


def test_bad_input_is_refused_with_its_cause(party):
    assert "la limite est de 120" in text_of(edit(party, "titre", titre="a" * 121))
    assert "Ce résumé est vide" in text_of(edit(party, "donner"))
    assert "n’a pas commencé" in text_of(edit(party, "resume", 2, texte="Demain"))
    for number in (0, 3, 10**30):
        assert client_of(party.gm).get(f"{party.url}seances/{number}/").status_code == 404
    assert not Seance.objects.exists()


def test_players_get_the_draft_then_the_summary_and_can_close_it(party, shared):
    sheet = party.hero.get_absolute_url()
    note(party, "Le pont cède")
    edit(party, "titre", titre="Les Bains")
    assert previously(party.player, sheet) == []
    party.act("temps", unite="seance")
    draft = ["Séance 1 : Les Bains — Le pont cède."]
    assert previously(party.player, sheet) == previously(party.fellow, party.url) == draft
    assert previously(party.gm, party.url) == []

    edit(party, "resume", texte="Il pleuvait.", version="0")
    assert previously(party.player, sheet) == draft
    edit(party, "donner")
    edit(party, "donner")
    assert shared == ["Il pleuvait."]
    notice = Reply.objects.get(user=party.fellow)
    send(client_of(party.fellow), f"{party.url}reponses/{notice.pk}/lue/")
    edit(party, "resume", texte="Il neigeait.", version="1")
    assert previously(party.player, sheet) == ["Séance 1 : Les Bains — Il neigeait."]
    assert previously(party.fellow, party.url) == []
    assert "Il neigeait." in read(party.fellow, f"{party.url}seances/")

    Membership.objects.create(table=party.table, user=party.outsider)
    assert previously(party.outsider, party.url) == ["Séance 1 : Les Bains — Il neigeait."]
    edit(party, "reprendre")
    assert previously(party.player, sheet) == draft
    assert "neigeait" not in read(party.player, f"{party.url}seances/1/")


def test_an_untouched_summary_is_given_as_drafted(party, shared):
    note(party, "Le pont cède")
    edit(party, "donner")
    assert shared == ["Le pont cède."]


def test_the_notice_follows_a_pages_title_until_its_seance_is_read(party):
    page = Page.objects.create(table=party.table, title="Le traître")
    gm, url = client_of(party.gm), f"{party.url}dossier/{page.pk}/"
    send(gm, f"{url}montrer/", tous="1")
    party.act("temps", unite="seance")
    send(gm, f"{url}ecrire/", titre="Lettre")
    told = ["Séance 1 — La table découvre « Lettre »."]
    assert previously(party.player, f"{party.url}seances/2/") == told
    assert previously(party.player, f"{party.url}seances/1/") == []
    assert previously(party.fellow, party.url) == told


def test_the_notice_follows_undo(party):
    note(party, "Le pont cède")
    note(party, "Erreur")
    mistake = Entry.objects.latest("pk")
    end = party.act("temps", unite="seance")
    edit(party, "titre", 2, titre="La suite")
    party.undo(mistake)
    assert previously(party.player, party.url) == ["Séance 1 — Le pont cède."]
    undoing = party.undo(end)
    assert previously(party.player, party.url) == []
    assert "Séance 1" in read(party.gm, f"{party.url}seances/2/")
    party.undo(undoing)
    assert previously(party.player, party.url) == ["Séance 1 — Le pont cède."]
    note(party, "Le feu prend")
    party.act("temps", unite="seance")
    assert previously(party.player, party.url) == ["Séance 2 : La suite — Le feu prend."]


def test_no_planted_secret_reaches_a_search_a_draft_or_the_notice(party):
    """Max may read none of these, and Léa only her own sheet."""
    note(party, "Le pont cède")
    short_npc(party, "Zyxwvuhidden")
    party.act("murmurer_mj", party.hero, texte="Zyxwvuwhisper")
    party.act("des_libres_table", motif="Zyxwvuroll", secret=True)
    party.act("donner_xp", party.hero, by=party.gm, xp=30)
    party.act("acheter", party.hero, by=party.gm, cle="specialites.occulte", label="Zyxwvubought")
    Page.objects.create(table=party.table, title="Zyxwvupage")
    page = Page.objects.create(table=party.table, title="Zyxwvuhandout")
    Showing.objects.create(page=page, user=party.player, seance=1)
    edit(party, "resume", texte="Zyxwvusummary", version="0")
    open_sheet(party.hero)
    party.act("temps", unite="seance")
    edit(party, "titre", 2, titre="Zyxwvutitle")
    assert "Zyxwvubought" in previously(party.fellow, party.url)[0]
    send(client_of(party.player), f"{party.hero.get_absolute_url()}gerer/lecture/", ouvert="0")

    assert previously(party.fellow, party.url) == ["Séance 1 — Le pont cède."]
    own = party.ally.get_absolute_url()
    for url in (party.url, own, f"{party.url}seances/1/", f"{party.url}seances/2/"):
        assert "zyxwvu" not in read(party.fellow, url).lower(), url
    assert "Zyxwvubought" in read(party.gm, f"{party.url}seances/1/")

    def found(user, url):
        return re.findall(r'<li id="entry-', read(user, url))

    journal = f"{party.url}journal/?"
    for word in ("zyxwvuhidden", "zyxwvuwhisper", "zyxwvuroll", "zyxwvubought"):
        assert found(party.gm, f"{journal}q={word}"), word
    for url in (journal, f"{journal}personnage={party.hero.pk}&", f"{own}journal/?"):
        assert not found(party.fellow, f"{url}q=zyxwvu"), url
    # The end of the séance is public, but not what it did to each sheet.
    assert found(party.player, f"{journal}q=fin+maelle")
    assert not found(party.fellow, f"{journal}q=fin+maelle")
