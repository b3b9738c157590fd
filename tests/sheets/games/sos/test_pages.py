import re
from html.parser import HTMLParser

import pytest

from rules.rolls import Prompt
from rules.sos.entries import ARCHETYPES
from rules.sos.game import GAME
from sheets.games.sos.models import Archetype
from tests.support.party import client_of, fetch, send, text_of

TABS = ("", "fiche/", "marche/", "progression/")


class Fields(HTMLParser):
    """What a browser would send for the editor's form, untouched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.name = {}, None
        self.feed(html[html.index('id="booklet-') :].partition("</form>")[0].partition(">")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag in ("select", "textarea"):
            self.name = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.name not in self.values):
            self.values[self.name] = attrs["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.name:
            self.values[self.name] = data

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.values.setdefault(self.name, "")
            self.name = None


@pytest.mark.parametrize("examples", ["true", "false"])
def test_every_page_draws_for_a_blank_draft_and_in_play(party, examples):
    party.act("regler", reglage="livrets_exemple", valeur=examples)
    party.act("xp", party.hero, de=7)
    draft = party.add(party.player, stage="creation", archetype="", penchant="", actions=[])
    lone = party.add(party.player, seated=False)
    urls = [one.get_absolute_url() + tab for one in (party.hero, lone) for tab in TABS]
    urls += [f"{draft.get_absolute_url()}creation/{step.id}/" for step in GAME.steps]
    urls += [party.url + page for page in ("", "archetypes/", "marche/")]
    client = client_of(party.player)
    assert [url for url in urls if client.get(url).status_code != 200] == []


@pytest.mark.parametrize("id", [one.id for one in GAME.book().all(ARCHETYPES)])
def test_the_editor_sends_a_booklet_back_unchanged(party, id):
    party.act("regler", reglage="livrets_exemple", valeur="true")
    before, gm = party.scene().book, client_of(party.gm)
    fields = Fields(gm.get(f"{party.url}archetypes/{id}/modifier/").content.decode()).values
    assert send(gm, f"{party.url}actions/ecrire_livret/?id={id}", **fields).status_code == 200
    after = party.scene().book
    assert list(after.catalogue.house) == [("archetypes", id)]
    assert after.get(ARCHETYPES, id).but(origin="assumed", actions=()) == before.get(ARCHETYPES, id)


def test_the_empty_editor_needs_only_a_name(party):
    gm = client_of(party.gm)
    fields = Fields(gm.get(f"{party.url}archetypes/nouveau/").content.decode()).values
    url = f"{party.url}actions/ecrire_livret/"
    assert "Nom" in text_of(send(gm, url, **fields))
    send(gm, url, **fields | {"champ.name": "Barde"})
    assert [(one.name, one.richesse) for one in Archetype.objects.all()] == [("Barde", None)]


def test_only_the_gm_sees_the_grid_and_the_presages(party):
    party.act("dette", party.hero, personnage=party.ally.pk, niveau=1, raison="MARQUEUR")
    party.act("presages", de=87)
    gm, fellow = (text_of(client_of(one).get(party.url)) for one in (party.gm, party.fellow))
    assert [("MARQUEUR" in page, ">87<" in page, "à 87" in page) for page in (gm, fellow)] == [
        (True, True, True),
        (False, False, False),
    ]


def test_editing_gear_starts_from_what_is_written(party):
    bow = {"ref": "arc", "nom": "Arc d’if", "nature": "arme", "portee": "distance"}
    url = party.add(party.player, "Ysolde", equipement=[bow]).get_absolute_url()
    form = text_of(fetch(client_of(party.player), f"{url}actions/objet/", ref="arc"))
    assert 'value="Arc d’if"' in form
    assert 'value="distance" checked' in form


def test_a_sheet_takes_few_queries(party, django_assert_max_num_queries):
    client, url = client_of(party.player), party.hero.get_absolute_url() + "fiche/"
    client.get(url)
    with django_assert_max_num_queries(8):
        client.get(url)


def test_the_reference_words_moves_and_booklets(party):
    party.act("regler", reglage="livrets_exemple", valeur="true")
    page = text_of(client_of(party.player).get(f"{party.url}reference/"))
    assert "2d6 + Sang-froid" in page
    assert "Combativité −1, Entregent +1, Éveil +2, Foi 0, Sang-froid +1" in page


def test_a_held_question_is_chosen_in_a_dialog(party):
    party.act("lancer", party.hero, action="cerner_quelqu_un", dice="4 4")
    (prompt,) = party.scene().all(Prompt)
    client, url = client_of(party.player), f"{party.hero.get_absolute_url()}actions/choisir/"
    assert "Est-ce un mensonge ?" in text_of(fetch(client, url, _prompt=prompt))
    assert "Choisissez une question" in text_of(send(client, url, _prompt=prompt))
    send(client, url, _prompt=prompt, choix=0)
    assert not party.scene().all(Prompt)


def test_the_gm_corrects_a_stat_from_its_present_value(party):
    gm, url = client_of(party.gm), party.hero.get_absolute_url()
    assert "Corriger la fiche" in text_of(gm.get(f"{url}fiche/"))
    assert 'name="niveau" value="2"' in text_of(
        fetch(gm, f"{url}actions/caracteristique/", id="eveil")
    )
    assert "Grand voyageur" in text_of(fetch(gm, f"{url}actions/prendre_action/"))
    assert "Corriger la fiche" not in text_of(client_of(party.player).get(f"{url}fiche/"))


@pytest.mark.parametrize(
    ("row", "field", "following"),
    [
        ("champ.equipement.3", "champ.equipement.3.nom", "champ.equipement.4"),
        ("action.5.echec.effects.0", "action.5.echec.effects.0", "action.5.echec.effects.1"),
        ("champ.repartitions.7", "champ.repartitions.7.foi", None),
    ],
)
def test_the_editor_hands_out_one_more_row_until_a_list_is_full(party, row, field, following):
    page = text_of(client_of(party.gm).get(f"{party.url}archetypes/nouveau/", {"ligne": row}))
    assert f'name="{field}"' in page
    assert re.findall(r'hx-get="[^"]*ligne=([^"]*)', page) == ([following] if following else [])


@pytest.mark.parametrize("row", ["", "champ.name.0", "champ.repartitions.8", "x.equipement.0"])
def test_the_editor_has_no_other_row(party, row):
    url = f"{party.url}archetypes/nouveau/"
    assert client_of(party.gm).get(url, {"ligne": row}).status_code == 404


def test_a_draft_is_told_what_to_do_at_a_table_with_no_archetype(party):
    draft = party.add(party.player, stage="creation", archetype="", penchant="", actions=[])
    for one in GAME.book().all(ARCHETYPES):
        party.act("maison_masquer", type="archetypes", id=one.id)
    client, url = client_of(party.player), f"{draft.get_absolute_url()}creation/"
    assert "Demandez au MJ" in text_of(client.get(f"{url}archetype/"))
    assert "Choisir un archétype" in text_of(client.get(f"{url}actions/"))


def test_starting_figures_that_no_booklet_gives_are_marked_as_guesses(party):
    draft = party.add(party.player, stage="creation")
    client, url = client_of(party.player), f"{draft.get_absolute_url()}creation/"
    for step, words in (
        ("equipement", "1 en Maîtrise\\."),
        ("caracteristiques", "de −1 à \\+2\\."),
    ):
        assert re.search(f"{words} <span[^>]*>supposé", text_of(client.get(f"{url}{step}/")))


def test_the_gm_is_led_to_blank_booklets_while_a_character_is_being_made(party):
    party.add(party.player, stage="creation")
    assert "Préparer les livrets" in text_of(client_of(party.gm).get(party.url))
    party.act("regler", reglage="livrets_exemple", valeur="true")
    assert "Préparer les livrets" not in text_of(client_of(party.gm).get(party.url))
