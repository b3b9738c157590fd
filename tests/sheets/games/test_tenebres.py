import html
import re

import pytest

from rules.files import character
from sheets.printing import documents
from sheets.printing.options import Options
from tests.support.files import pdf_text, squeezed
from tests.support.party import Party, client_of, fetch, send, text_of

pytestmark = pytest.mark.django_db

LADEN = {
    "atouts": [
        {"id": "boxe", "niveau": 2},
        {"id": "allies", "niveau": 2, "label": "Police"},
        {"id": "inspirateur", "niveau": 4},
    ],
    "derangements": [{"ref": "peur", "id": "phobie", "label": "<b>caves</b>", "crise": True}],
    "armes": [{"ref": "fusil", "id": "fusil_a_pompe", "tirs": 2}],
    "armure": "gilet_pare_balles",
    "equipement": [{"nom": "Loupe", "competence": "investigation", "bonus": 1}],
    "etendus": [{"nom": "Archives", "attribut": "astuce", "objectif": 8, "succes": 3, "jets": 2}],
    "contondant": 6,
    "letal": 1,
    "convalescence": {"contondant": 5},
}


@pytest.fixture
def party():
    return Party("tenebres")


def test_the_play_screen_shows_what_is_under_way(party):
    hero = party.add(party.player, **LADEN)
    page = text_of(client_of(party.player).get(hero.get_absolute_url()))
    for shown in (
        "Ne pas perdre connaissance",
        "1 contondant guérit dans 10 min",
        "3 succès sur 8 en 2 jets",
        "il en reste 3",
        "Crise : Phobie (&lt;b&gt;caves&lt;/b&gt;)",
        "Alliés (Police)",
        "Exhorter",
    ):
        assert shown in page


def test_the_sheet_lists_manoeuvres_and_gear_in_few_queries(party, django_assert_max_num_queries):
    hero, client = party.add(party.player, **LADEN), client_of(party.player)
    with django_assert_max_num_queries(8):
        page = text_of(client.get(f"{hero.get_absolute_url()}fiche/"))
    assert all(name in page for name in ("Plonger et filer", "Gilet pare-balles", "Loupe"))
    assert "Enchaînement</a>" not in page


def test_every_step_of_a_draft_draws(party):
    draft, client = party.add(party.player, stage="creation"), client_of(party.player)
    for step in party.app.rules.steps:
        page = text_of(client.get(f"{draft.get_absolute_url()}creation/{step.id}/"))
        assert step.title in page


def test_a_skill_opens_its_roll_with_the_usual_attribute(party):
    url = f"{party.hero.get_absolute_url()}actions/jet/"
    card = text_of(fetch(client_of(party.player), url, second="discretion"))
    assert '<option value="dexterite" selected>' in card
    assert "5 dés" in card


def test_a_tap_on_a_marked_box_worsens_it(party):
    url, client = f"{party.hero.get_absolute_url()}actions/", client_of(party.player)
    send(client, f"{url}blesser/", type="contondant")
    assert f"{url}aggraver/?type=letal" in text_of(client.get(party.hero.get_absolute_url()))
    send(client, f"{url}aggraver/", type="letal")
    assert (party.sheet(party.hero).contondant, party.sheet(party.hero).letal) == (0, 1)


def test_a_laden_sheet_prints_whole_and_comes_back(party):
    scene = party.scene(party.add(party.player, **LADEN))
    content = documents.sheet(documents.Subject(scene), Options())
    for printed in ("Fusil à pompe", "<b>caves</b>", "Loupe (Investigation +1)", "Coup au corps"):
        assert squeezed(printed) in pdf_text(content)
    assert character.read(content).sheet == scene.sheet


def test_a_draft_points_to_the_traits_that_an_atout_lacks(party):
    # Boxe asks for Force 3, Vigueur 2 and Bagarre 2.
    fields = {"attributs": {"force": 2, "vigueur": 2}, "competences": {"bagarre": 1}}
    draft = party.add(party.player, stage="creation", atouts=[{"id": "boxe"}], **fields)
    client, url = client_of(party.player), f"{draft.get_absolute_url()}creation/"
    page = text_of(client.get(f"{url}atouts/"))
    assert re.findall(r'creation/([^"]+)">Revoir', page) == [
        "attributs/#attribut-force",
        "competences/#competence-bagarre",
    ]
    assert re.findall(r"Un atout demande (\d)", page) == ["3", "2"]
    assert 'id="attribut-force"' in text_of(client.get(f"{url}attributs/"))


def test_a_suggested_speciality_takes_one_tap_and_one_to_drop(party):
    draft = party.add(party.player, stage="creation", competences={"occulte": 2}, specialites=[])
    client, url = client_of(party.player), f"{draft.get_absolute_url()}creation/specialites/"
    for labels in (["Folklore"], []):
        page = text_of(client.get(url))
        (action,) = re.findall(r'formaction="([^"]+Folklore)"[^>]* aria-pressed', page)
        send(client, html.unescape(action))
        assert [one.label for one in party.sheet(draft).specialites] == labels


def test_the_play_screen_explains_a_penalty_that_differs_from_the_boxes(party):
    client, wounds = client_of(party.player), {"attributs": {"vigueur": 3}, "contondant": 7}
    plain = party.add(party.player, **wounds)
    tough = party.add(party.player, atouts=[{"id": "constitution_de_fer"}], **wounds)
    pages = [text_of(client.get(one.get_absolute_url())) for one in (plain, tough)]
    assert "−2 aux jets" in pages[0]
    assert "La Vitesse baisse" not in pages[0]
    assert "−1 aux jets" in pages[1]
    assert "corrige le −2 des cases" in pages[1]


@pytest.mark.parametrize("answered", [False, True])
def test_an_announced_attack_goes_away_with_whoever_leaves(db, answered):
    party = Party("tenebres")
    party.act("attaquer", party.hero, cible=party.ally.pk, demander=True)
    leaves, stays = party.hero, party.ally
    if answered:
        party.answer(party.ally, "Opposer")
        leaves, stays = stays, leaves
    assert party.prompts(stays)
    send(client_of(leaves.owner), f"{leaves.get_absolute_url()}gerer/table/")
    assert party.prompts(stays) == {}
