from html.parser import HTMLParser

import pytest

from rules.dots.entries import ATOUTS
from sheets.common.games import installed
from sheets.tables.models import House
from tests.support.crawling import readable
from tests.support.party import Party, client_of, text_of


class Fields(HTMLParser):
    """What a browser would send of an entry's form, left as it was drawn."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, ""
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name", "")
        if tag == "option" and ("selected" in attrs or self.open not in self.values):
            self.values[self.open] = attrs["value"]
        elif tag in ("select", "textarea"):
            self.open = name
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[name] = attrs.get("value") or ""

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open:
            self.values[self.open] = self.values.get(self.open, "") + data

    def handle_endtag(self, tag):
        self.open = "" if tag in ("select", "textarea") else self.open


def submit(client, url, response, **changes):
    cells = {f"champ.{key}" if key[0] != "_" else key: value for key, value in changes.items()}
    return client.post(url, Fields(response).values | cells)


@pytest.mark.parametrize("game", installed())
def test_saving_the_richest_entry_of_each_kind_untouched_changes_nothing(db, game):
    party = Party(game)
    gm = client_of(party.gm)
    for kind in party.app.rules.kinds:
        url = f"{party.url}contenu/{kind.id}/"
        assert gm.get(url).status_code == 200
        assert gm.get(f"{url}ecrire/").status_code == (200 if kind.house else 404)
        entries = party.scene().book.catalogue.all(kind, hidden=True)
        for entry in sorted(entries, key=lambda one: len(one.model_dump_json()))[-1:]:
            url += f"ecrire/?id={entry.id}"
            assert submit(gm, url, gm.get(url)).status_code == 302, url
    assert not House.objects.exists()


def test_an_atout_written_row_by_row_counts_in_prices_values_and_the_pdf(party):
    gm, url = client_of(party.gm), f"{party.url}contenu/atouts/ecrire/"
    form = submit(gm, url, gm.get(url), name="Sixième <b>sens", _ajouter="modifiers.0")
    form = submit(gm, url, form, _ajouter="modifiers.1", **{"modifiers.0.target": "vitesse"})
    form = submit(gm, url, form, _retirer="modifiers.0", **{"modifiers.1.target": "initiative"})
    form = submit(gm, url, form, _ajouter="requires.0", **{"modifiers.1.amount": "2"})
    assert not House.objects.exists()
    assert submit(gm, url, form, **{"requires.0.trait": "astuce"}).status_code == 302

    atout, scene = party.scene().book.get(ATOUTS, "Sixième <b>sens"), party.scene(party.hero)
    before = scene.game.derived(scene.sheet, scene.book)
    party.act("donner_xp", party.hero, by=party.gm, xp=2)
    party.act("acheter", party.hero, cle=f"atouts.{atout.id}")
    assert "Sixième &lt;b&gt;sens" in text_of(client_of(party.fellow).get(f"{party.url}contenu/"))
    party.act("maison_retirer", type="atouts", id=atout.id)

    scene = party.scene(party.hero)
    after = scene.game.derived(scene.sheet, scene.book)
    assert [after[id].total - before[id].total for id in ("initiative", "vitesse")] == [2, 0]
    assert scene.sheet.xp == 0
    assert "<b>sens" in readable(gm.get(f"{party.hero.get_absolute_url()}fiche.pdf").getvalue())


def test_a_refused_entry_names_the_cause_and_keeps_what_was_typed(party):
    gm, url = client_of(party.gm), f"{party.url}contenu/atouts/ecrire/"
    refused = submit(gm, url, gm.get(url), name="Flair", text="Un long texte.", levels="3, 1")
    assert (refused.status_code, "en croissant" in text_of(refused)) == (422, True)
    assert Fields(refused).values["champ.text"] == "Un long texte."


def test_a_form_sent_twice_adds_one_entry(party):
    gm, url = client_of(party.gm), f"{party.url}contenu/atouts/ecrire/?depuis=reflexes_fulgurants"
    form = gm.get(url)
    assert [submit(gm, url, form, name="Vivacité").status_code for _ in "12"] == [302, 302]
    assert House.objects.get().entry["data"]["levels"] == [1, 2, 3]


@pytest.mark.parametrize("path", ["sorts/", "atouts/ecrire/?id=inconnu", "attributs/ecrire/"])
def test_an_unknown_kind_or_entry_is_not_found(party, path):
    assert client_of(party.gm).get(f"{party.url}contenu/{path}").status_code == 404
