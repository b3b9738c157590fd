import pytest

from sheets.journal.models import Prompt
from sheets.printing import documents
from sheets.printing.options import Options
from tests.support.files import pdf_text, squeezed
from tests.support.party import Party, client_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("kane")


def page(user, character, tab=""):
    return text_of(client_of(user).get(character.get_absolute_url() + tab))


def test_a_corrected_rule_is_no_longer_marked_as_assumed(party):
    mark = 'sous la valeur <span class="origin" title="Propre à cette table.">maison'
    assert mark not in page(party.player, party.hero)
    party.act("regler", reglage="des", valeur="1d20")
    assert f"1d20 {mark}" in page(party.player, party.hero)


def test_a_fallen_hero_has_no_test_and_only_the_gm_can_raise_them(party):
    party.act("encaisser", party.hero, dice="6 6")
    own = page(party.player, party.hero)
    assert "Coup de grâce" in own
    assert "actions/test/" not in own
    assert "actions/relever/" not in own
    assert "actions/relever/" in page(party.gm, party.hero)


def test_a_request_waits_on_the_players_page_and_on_the_gms_screen(party):
    party.act("progresser", party.hero, id="force", motif="Les galères")
    assert "Attend l’accord du MJ" in page(party.player, party.hero, "progression/")
    assert "Force de 7 à 8 (Les galères)" in text_of(client_of(party.gm).get(party.url))
    assert "Les galères" not in text_of(client_of(party.fellow).get(party.url))


def test_a_written_avantage_stays_text(party):
    hero = party.add(party.player, avantages_libres=[{"name": "<b>Gras</b>", "text": "<i>x</i>"}])
    shown = page(party.player, hero, "fiche/")
    assert "&lt;b&gt;Gras&lt;/b&gt;" in shown
    assert "<i>x</i>" not in shown


def test_an_npcs_card_shows_its_derived_values_and_the_buttons_of_its_state(party):
    party.act("pnj_creer", profil="animal", nom="Serpent", animal_force=12, animal_volonte=7)
    screen = text_of(client_of(party.gm).get(party.url))
    assert ">Endurance</a> <b>10</b>" in screen
    assert "pnj_encaisser" in screen
    assert "pnj_relever" not in screen


def test_the_card_of_a_fallen_hero_offers_only_what_can_happen_to_them(party):
    party.act("encaisser", party.hero, dice="6 6")
    screen, url = text_of(client_of(party.gm).get(party.url)), party.hero.get_absolute_url()
    assert f'{url}actions/mort_certaine/"' in screen
    assert f"{url}actions/encaisser/" not in screen


def test_the_gms_screen_spells_out_the_tables_formulas(party):
    party.act("regler", reglage="attaque_second", valeur="instinct")
    screen = text_of(client_of(party.gm).get(party.url))
    assert "(Force + Volonté) ÷ 2, arrondi au-dessus" in screen
    assert "(Force + Instinct) ÷ 2" in screen


@pytest.mark.parametrize(("granted", "verdict"), [(True, "Le MJ accepte"), (False, "Le MJ refuse")])
def test_the_player_reads_the_answer_to_a_request(party, granted, verdict):
    party.act("progresser", party.hero, id="force")
    if granted:
        party.answer(party.hero, "Accorder")
    else:
        party.act("ignorer", party.hero, by=party.gm, proposition=[*party.prompts(party.hero)])
    shown = page(party.player, party.hero, "progression/")
    assert verdict in shown
    assert "Force de 7 à 8" in shown
    assert "Attend l’accord du MJ" not in shown
    assert party.sheet(party.hero).traits["force"] == 7 + granted


def test_a_request_is_found_whatever_its_heading(party):
    party.act("progresser", party.hero, id="force")
    Prompt.objects.update(heading="Autre titre", question=False)
    assert "Attend l’accord du MJ" in page(party.player, party.hero, "progression/")


def test_a_conditional_modifier_is_named_beside_its_trait(party):
    party.act(
        "ecrire_avantage", party.hero, by=party.gm, nom="Marin", cible="force", quand="en mer"
    )
    pages = [page(party.player, party.hero, tab) for tab in ("", "fiche/")]
    pages.append(text_of(client_of(party.gm).get(party.url)))
    assert all("Marin +2 (en mer)" in one for one in pages)
    printed = documents.sheet(documents.Subject(party.scene(party.hero)), Options())
    assert squeezed("Marin +2 (en mer)") in pdf_text(printed)
