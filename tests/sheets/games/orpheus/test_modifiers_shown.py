from sheets.games.orpheus import paper
from sheets.printing.options import Options
from tests.support.files import pdf_text, squeezed
from tests.support.orpheus import shown
from tests.support.party import client_of, text_of


def test_a_souillures_drawback_and_effect_are_read_before_taking_it(party):
    draft = party.add(party.player, "Maud", stage="creation")
    for url in (
        f"{draft.get_absolute_url()}creation/souillures/",
        f"{party.hero.get_absolute_url()}progression/",
    ):
        page = text_of(client_of(party.player).get(url))
        assert "−5 en Initiative, Vitesse et compétences mentales réduites de moitié" in page
        assert "Force +3" in page


def test_a_manifested_souillure_shows_in_the_traits_and_values_that_it_changes(party):
    url = party.add(party.player, "Maud", **shown("brute")).get_absolute_url()
    assert "Force 5" in text_of(client_of(party.player).get(f"{url}fiche/"))
    assert "Brute +3" in text_of(client_of(party.gm).get(f"{party.url}comparer/?trait=force"))
    printed = squeezed(pdf_text(client_of(party.player).get(f"{url}fiche.pdf").getvalue()))
    for words in ("Force 5 : Brute +3", "Endurance 2 + Taille 5 + Brute 2"):
        assert squeezed(words) in printed


def test_a_sheet_for_a_pencil_leaves_out_what_passes(party):
    maud = party.add(party.player, "Maud", tour={"attaques": 3}, **shown("brute"))
    values = paper.data(party.scene(maud), Options(trackers="empty"))["derived"]
    assert [(one["label"], one["value"]) for one in values[:2]] == [
        ("Défense", 4),
        ("Initiative", 7),
    ]
