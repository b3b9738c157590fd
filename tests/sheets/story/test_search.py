import re

from sheets.journal.reading import PAGE
from tests.support.story import note, read


def found(party, query):
    return re.findall(r'<p class="serif">(.*?)</p>', read(party.gm, f"{party.url}journal/?{query}"))


def test_a_search_ignores_case_accents_and_typography(party):
    note(party, "L’ÉCLUSE cède à 100% sous l’Œil")
    party.act("vitalite", party.hero, de=-1)
    for words in ("ecluse", "l'Écluse", "oeil  CEDE", "100%25", "%00ecluse"):
        assert found(party, f"q={words}") == ["Événement : L’ÉCLUSE cède à 100% sous l’Œil"], words
    for words in ("ecluse+maelle", "e_luse", "c%25e", "%5C"):
        assert found(party, f"q={words}") == [], words
    assert found(party, "q=lecoeur+de+5+a+4") == ["Maëlle Lecœur perd 1 Vitalité"]


def test_a_search_keeps_the_other_filters_from_page_to_page(party):
    for step in range(2 * PAGE + 2):
        party.act("vitalite", party.hero, de=1 if step % 2 else -1)
    party.act("vitalite", party.ally, de=-1)
    query = f"q=perd&personnage={party.hero.pk}&type=compteur"
    assert found(party, query) == ["Maëlle Lecœur perd 1 Vitalité"] * PAGE
    older = re.search(r'href="\?([^"]*avant=\w+)"', read(party.gm, f"{party.url}journal/?{query}"))
    assert found(party, older[1]) == ["Maëlle Lecœur perd 1 Vitalité"]
    assert found(party, "q=perd&type=jet") == []
