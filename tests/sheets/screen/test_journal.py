import html
import re

from sheets.journal.reading import PAGE
from tests.support.party import client_of, text_of


def page(party, path, user=None):
    return html.unescape(text_of(client_of(user or party.gm).get(f"{party.url}journal/{path}")))


def sentences(text):
    return re.findall(r'<p class="serif">(.*?)</p>', text)


def recap(party, query="", user=None):
    found = re.search(
        r'id="recap"[^>]*>(.*?)</textarea>', page(party, f"bilan/{query}", user), re.S
    )
    return [re.sub(r"^\d+ h \d+ — ", "", line) for line in found[1].splitlines() if line]


def test_the_journal_filters_by_character_and_by_kind(party):
    party.act("vitalite", party.hero, de=-1)
    party.act("vitalite", party.ally, de=-2)
    party.act("renommer", party.ally, nom="Idris")
    assert sentences(page(party, f"?personnage={party.ally.pk}&type=compteur")) == [
        "Idris Valmont perd 2 Vitalité"
    ]
    assert sentences(page(party, "?type=compteur", party.player)) == [
        "Maëlle Lecœur perd 1 Vitalité"
    ]


def test_the_next_page_keeps_the_filter_and_repeats_nothing(party):
    for step in range(PAGE + 2):
        party.act("vitalite", party.hero, de=1 if step % 2 else -1)
    first = page(party, "?type=compteur")
    second = page(party, re.search(r'href="([^"]*avant=\w+)"', first)[1])
    assert (len(sentences(first)), len(sentences(second))) == (PAGE, 2)
    assert "avant=" not in second


def test_nonsense_filters_are_ignored(party):
    assert sentences(page(party, "?personnage=%00&type=x")) == sentences(page(party, ""))
    assert "Séance 1, en cours" in page(party, "bilan/?seance=-4")


def test_a_plot_starts_where_the_last_game_ended(party):
    party.act("vitalite", party.hero, de=-1)
    party.act("temps", unite="seance")
    for step in (-3, 1):
        party.act("vitalite", party.hero, de=step)
    assert "de 4 à 2, au plus bas 1" in page(party, "bilan/")
    assert "de 5 à 4" in page(party, "bilan/?seance=1")
    assert "de 4 à 2" not in page(party, "bilan/", party.fellow)


def test_the_recap_tells_one_game_without_what_was_undone(party):
    party.act("temps", unite="seance")
    party.undo(party.act("temps", unite="nuit"))
    party.undo(party.undo(party.act("pnj_creer", nom="Le Liftier", visible=True)))
    party.undo(party.act("temps", unite="seance"))
    party.act("vitalite", party.hero, de=-2)
    party.act("temps", unite="seance")
    assert recap(party) == [
        "Les Chambres froides, séance 2",
        "Le Liftier entre en scène",
        "Fin de la séance 2",
        "Maëlle Lecœur — Vitalité : de 5 à 3",
    ]
    assert recap(party, "?seance=1")[-1] == "Fin de la séance 1"
