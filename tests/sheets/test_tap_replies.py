"""The page patched with a tap's reply is the page drawn whole, whatever has happened before."""

import random
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit
from xml.etree.ElementTree import TreeBuilder, tostring

import pytest

from rules.blocks import reader
from rules.dice import Dice
from sheets.common.games import installed
from sheets.journal import perform
from sheets.tables.models import Table
from tests.support.company import FIGHTING
from tests.support.defined import definition
from tests.support.defined_party import DefinedParty
from tests.support.monkey import Monkey, controls_of
from tests.support.party import Party, client_of, fetch, send
from tests.support.release1 import rolled_back
from tests.support.seeds import seeds

pytestmark = pytest.mark.sqlite
SEEDS = seeds(1, 2)
_VOID = {"br", "hr", "img", "input", "link", "meta"}
QUIVERS = """
subtitle = "{SI(Flèches > 3; Flèches; 3)} flèches au plus"
initiative = "Force"
fallen = "Flèches = 0"
groups = [{ name = "Traits", fields = [{ name = "Force", start = 2 }] }]
trackers = [{ name = "Souffle", max = 4, start = "Max" }]
lists = [{ name = "Carquois", total = "Reste", main = true, columns = [
  { name = "Taille", start = 4 },
  { name = "Reste", kind = "counter", max = "Taille", start = "Max" },
] }]
values = [
  { name = "Flèches", formula = "SOMME(Carquois; Reste)" },
  { name = "Charge", formula = "Flèches + Force" },
  { name = "Place", formula = "SOMME(Carquois; Taille)" },
]
rolls = [{ name = "Volée", in_fight = true, dice = [{ name = "Jet", formula = "1d6 + Flèches" }] }]
sections = [
  { name = "Souffle", tab = "play", blocks = ["Souffle"] },
  { name = "Carquois", tab = "play", blocks = ["Carquois"] },
  { name = "Charge", tab = "play", blocks = ["Charge"] },
  { name = "Place", tab = "play", blocks = ["Place"] },
  { name = "À sec", tab = "play", when = "Flèches < 2", blocks = ["Traits"] },
]
"""


class Page(HTMLParser):
    """The live region of a fragment, as a tree."""

    def __init__(self, response):
        super().__init__()
        self.builder = TreeBuilder()
        self.builder.start("body", {})
        self.feed(response.text)
        self.builder.end("body")
        self.live = self.builder.close().find("div[@id='live']")

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        if attributes.get("name") == "csrfmiddlewaretoken":
            del attributes["value"]  # It is masked anew for each reply.
        self.builder.start(tag, attributes)
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)

    def patch(self, reply):
        """As the browser does: an element marked unchanged keeps what the page had."""
        kept = reply.live.findall(".//*[@data-unchanged]")
        for hole in kept:
            old = self.live.find(f".//{hole.tag}[@id='{hole.get('id')}']")
            assert old is not None, f"the page has no {hole.get('id')} to keep"
            hole.attrib, hole.text, hole[:] = old.attrib, old.text, old[:]
        self.live = reply.live
        return {hole.get("id") for hole in kept}

    def lines(self):
        text = " ".join(tostring(self.live, encoding="unicode").split())
        return re.split(r" ?<", text.replace("> ", ">"))


def press(monkey, client, page, control):
    """Returns whether the reply was a tap's, which leaves most of the page out."""
    url, opens = control
    shown, data = Page(fetch(client, page)), {}
    if opens:
        url, data = urlsplit(url).path, monkey.fill(client.user, url)
    kept = shown.patch(Page(send(client, url, page, **data)))
    assert shown.lines() == Page(fetch(client, page)).lines(), (url, data)
    return "sheet-tabs" in kept


def seeded(game, seed, monkeypatch):
    chance = random.Random(f"{game} {seed}")
    monkeypatch.setattr(perform, "Dice", lambda: Dice(chance))
    return Monkey(Party(game) if game in installed() else DefinedParty(game), chance)


@pytest.mark.parametrize("game", [*installed(), "haute_combe"])
def test_each_tracker_tapped_to_its_end_leaves_a_whole_page(db, monkeypatch, game):
    monkey = seeded(game, 0, monkeypatch)
    client, page = client_of(monkey.party.player), monkey.party.hero.get_absolute_url()
    partial = 0
    for controls in controls_of(client, page).values():
        for control in controls[:2]:
            with rolled_back():
                for _ in range(9):
                    if not press(monkey, client, page, control):
                        break
                    partial += 1
    assert partial >= 9


@pytest.mark.parametrize(("game", "acting"), [*((id, "hero") for id in FIGHTING), ("kane", "ally")])
def test_in_a_fight_each_tracker_tapped_to_its_end_leaves_a_whole_page(
    db, monkeypatch, game, acting
):
    """Wounds weaken the moves, and in the end take the character out of the order."""
    monkey = seeded(game, 0, monkeypatch)
    party = monkey.party
    party.act("pnj_creer", visible=True)
    party.act("combat")
    while not Table.objects.filter(turn=getattr(party, acting).pk).exists():
        party.act("combat_suivant")
    client, page = client_of(party.player), party.hero.get_absolute_url()
    spared = 0
    for controls in controls_of(client, page).values():
        for url, opens in controls[:2]:
            if opens:
                continue
            with rolled_back():
                shown = Page(fetch(client, page))
                for _ in range(9):
                    kept = shown.patch(Page(send(client, url, page)))
                    assert shown.lines() == Page(fetch(client, page)).lines(), url
                    if "sheet-tabs" not in kept:
                        break
                    spared += "order" in kept
    assert spared >= 3


@pytest.mark.parametrize(
    ("game", "tracker", "kept"),
    [("compatible_5e", "points_de_vie", "section-competences"), ("vampires", "vitae", "mast")],
)
def test_a_block_tapped_to_its_end_leaves_a_whole_page(db, monkeypatch, game, tracker, kept):
    """At 0 points de vie, a section appears."""
    monkey = seeded(game, 0, monkeypatch)
    client, page = client_of(monkey.party.player), monkey.party.hero.get_absolute_url()
    url = f"{page}actions/bloc_compteur/?id={tracker}"
    assert f'id="{kept}" data-unchanged' in send(client, f"{url}&de=-1", page).text
    for level in (1, 0, 2):
        press(monkey, client, page, (f"{url}&niveau={level}", ""))


class Tapping:
    """The hero's play page, which only replies patch, with a row added to one of its lists."""

    def __init__(self, party, plan, **cells):
        party.act(f"bloc_ligne_{plan}", party.hero, **cells)
        self.client, self.page = client_of(party.player), party.hero.get_absolute_url()
        self.row = party.scene(party.hero).sheet.block_rows[-1].ref
        self.shown = Page(fetch(self.client, self.page))

    def send(self, address):
        url = f"{self.page}actions/{address}"
        kept = self.shown.patch(Page(send(self.client, url, self.page)))
        # The whole page must not lean on what the tap has remembered.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(reader, "_lasting", lambda *_: {})
            assert self.shown.lines() == Page(fetch(self.client, self.page)).lines(), url
        return kept

    def move(self, column, step):
        return self.send(f"bloc_champ/?id={column}&ligne={self.row}&de={step}")


def test_a_tap_on_a_rows_counter_redraws_only_what_reads_one(db):
    tapping = Tapping(DefinedParty(definition(QUIVERS)), "carquois", nom="Dos")
    assert "mast" not in tapping.move("reste", -1), "the subtitle goes from 4 to 3"
    for _ in range(3):
        kept = tapping.move("reste", -1)
        assert {"mast", "section-place"} <= kept
        assert not {"section-carquois", "section-charge"} & kept
        kept = tapping.send("bloc_compteur/?id=souffle&de=-1")
        assert {"section-carquois", "section-charge", "section-place"} <= kept
    assert "sheet-tabs" not in tapping.move("taille", 1), "this column is no counter"


def test_in_a_fight_a_rows_counter_reaches_the_moves_and_the_order(db):
    party = DefinedParty(definition(QUIVERS))
    party.act("bloc_ligne_carquois", party.ally, nom="Dos")
    tapping = Tapping(party, "carquois", nom="Dos", col_taille=3)
    party.act("combat")
    while not Table.objects.filter(turn=party.hero.pk).exists():
        party.act("combat_suivant")
    tapping.shown = Page(fetch(tapping.client, tapping.page))
    assert ["order" in tapping.move("reste", -1) for _ in range(3)] == [True, True, False]


def test_a_trait_that_a_player_has_tied_to_a_counter_follows_its_taps(db):
    party = DefinedParty("autre_jeu")
    party.act("bloc_ligne_traits", party.hero, nom="Élan", col_niveau="2")
    party.act("bloc_ligne_horloges", party.hero, nom="Alerte")
    tapping = Tapping(party, "compteurs", nom="Santé", col_maximum=5)
    assert {"mast", "section-traits", "section-horloges"} <= tapping.move("actuel", -1)
    party.act("bloc_ligne_traits", party.hero, nom="Forme", col_niveau="Santé + 1")
    tapping.shown = Page(fetch(tapping.client, tapping.page))
    for _ in range(2):
        assert "section-traits" not in tapping.move("actuel", -1)


def test_wounds_reach_the_usual_rolls_of_orpheus(db, monkeypatch):
    monkey = seeded("orpheus", 0, monkeypatch)
    client, page = client_of(monkey.party.player), monkey.party.hero.get_absolute_url()
    monkey.party.act("degats", monkey.party.hero, nature="materielle", nombre=7)
    # The last boxes offer a Beat when they are marked, so only healing them is a plain tap.
    heal = (f"{page}actions/guerir/?type=contondant", "")
    assert sum(press(monkey, client, page, heal) for _ in range(7)) >= 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", installed())
def test_a_page_patched_with_a_reply_equals_the_page_drawn_whole(db, monkeypatch, game, seed):
    monkey = seeded(game, seed, monkeypatch)
    party, pick = monkey.party, monkey.random.choice
    page = party.hero.get_absolute_url()
    monkey.pages = [(monkey.gm, url) for url in (party.url, party.ally.get_absolute_url(), page)]
    clients = [client_of(party.player), monkey.gm]
    partial = 0
    for _ in range(12):
        monkey.tap()
        for with_dialogs in (True, False, False):
            client = pick(clients)
            found = controls_of(client, page).values()
            if found := [one for one in found if with_dialogs or not one[0][1]]:
                partial += press(monkey, client, page, pick(pick(found)))
    assert partial >= 3, "too few replies were partial for this test to mean anything"
