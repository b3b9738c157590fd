"""Faults common in sheet managers, ruled out through the controls that the pages really offer."""

import html
import io
import re

import pytest
from pypdf import PdfReader

from rules.errors import Refusal
from sheets.common.games import installed
from sheets.journal.models import Entry
from tests.support.files import pdf_text
from tests.support.orpheus import earned
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.threads import at_once

dot_games = pytest.mark.parametrize("game", ["orpheus", "tenebres"])
UNRATED = {
    "des_libres",
    "parier",
    "pari_permanent",
    "manifester_souillure",
    "jet_initiative",
    "pecher",
}
"""Wagers, initiative and Moralité throw dice, but no pool of traits."""


def found(pattern, response):
    return re.findall(pattern, html.unescape(text_of(response)), re.S)


def test_fast_purchases_never_spend_more_than_there_is(transactional_db):
    party = Party("orpheus")
    skills = ["tir", "armes", "bagarre", "larcin", "survie", "sports", "politique", "occulte"]
    hero = party.add(party.player, historique=earned(20), competences={}, specialites=[])

    def buy(index):
        try:
            return party.act("acheter", hero, cle=f"competences.{skills[index]}")
        except Refusal:
            return None

    bought = [entry for entry in at_once(buy) if entry]
    sheet = party.sheet(hero)
    # A first dot costs 3 XP, so 20 XP pay for six.
    assert (len(bought), sheet.xp, sum(line.xp for line in sheet.historique)) == (6, 2, 2)
    assert sum(sheet.competence(skill) for skill in skills) == 6


@dot_games
def test_the_price_on_a_button_is_charged_and_undo_takes_the_purchase_back(db, game):
    party = Party(game)
    party.act("donner_xp", party.hero, xp=200, by=party.gm)
    client, before = client_of(party.player), party.sheet(party.hero)
    page = client.get(f"{party.hero.get_absolute_url()}progression/")
    opening = r'formaction="([^"]*/acheter/\?cle=([a-z_]+)[^"]*)"[^>]*'
    # A leading purchase shows its name and its formula before its price.
    buttons = found(opening + r"(?:(?!</button>).)*?>(\d+)\sXP<", page)
    one_of_each_kind = {kind: (url, int(price)) for url, kind, price in buttons}
    assert {"attributs", "competences", "atouts"} <= one_of_each_kind.keys()
    for url, price in one_of_each_kind.values():
        assert send(client, url).status_code == 200, url
        after = party.sheet(party.hero)
        assert before.xp - after.xp == price, url
        assert after.but(historique=before.historique) != before, url
        party.undo(Entry.objects.latest("pk"))
        assert party.sheet(party.hero) == before, url

    party.act("regler", reglage="xp_attribut", valeur="6")
    assert "Le prix a changé" in text_of(send(client, one_of_each_kind["attributs"][0]))


@dot_games
def test_the_wound_penalty_is_a_line_of_every_roll_on_the_play_screen(db, game):
    party = Party(game)
    party.act("blesser", party.hero, nombre=6)  # The sixth box of seven is −2.
    client, lines = client_of(party.player), {}
    page = client.get(party.hero.get_absolute_url())
    for url in set(found(r'href="([^"]+)" data-dialog', page)):
        form = html.unescape(text_of(fetch(client, url)))
        if 'id="ask-odds"' in form:
            lines[url] = bool(re.search(r"Blessures.{0,300}?−2", form, re.S))
    assert sum(lines.values()) >= 6
    assert {url.split("/")[4] for url, shown in lines.items() if not shown} <= UNRATED


@pytest.mark.parametrize(
    ("game", "step", "row", "minimum"),
    [
        ("orpheus", "attributs", "Force", 1),
        ("orpheus", "competences", "Tir", 0),
        ("orpheus", "atouts", "Ressources", 0),
        ("orpheus", "atouts", "Ambidextre", 0),
        ("tenebres", "attributs", "Force", 1),
        ("tenebres", "competences", "Larcin", 0),
        ("tenebres", "atouts", "Ressources", 0),
        ("teocali", "acquis", "Combattre", 1),
    ],
)
def test_a_row_of_dots_goes_from_its_top_down_to_its_minimum(db, game, step, row, minimum):
    party = Party(game)
    client = client_of(party.player)
    page = f"{party.add(party.player, stage='creation').get_absolute_url()}creation/{step}/"

    def read(response):
        value, dots = found(rf'aria-label="{row} : (\d+) sur \d+">(.*?)</button></span>', response)[
            0
        ]
        return int(value), re.findall(r'formaction="([^"]+)"[^>]*aria-pressed="(\w+)"', dots)

    top = read(client.get(page))[1][-1][0]
    value, dots = read(send(client, top, page))
    assert value > minimum
    while value > minimum:
        last_full = [url for url, pressed in dots if pressed == "true"][-1]
        previous, (value, dots) = value, read(send(client, last_full, page))
        assert minimum <= value < previous


@pytest.mark.parametrize("game", installed())
def test_every_text_of_a_full_sheet_is_printed_inside_a_page(db, game):
    party = Party(game)
    client, url = client_of(party.player), party.hero.get_absolute_url()
    ends = []
    for action, form in found(
        r'action="([^"]+)" data-autosave>(.*?)</form>', client.get(f"{url}fiche/")
    ):
        field = re.search(r'<(?:textarea|input(?! type))[^>]* name="(\w+)"([^>]*)', form)
        if field and "/privees/" not in action:
            limit = re.search(r'maxlength="(\d+)"', field[2])
            ends.append(f"Fin{len(ends)}z")
            text = ("mot " * 3000)[: int(limit[1]) - 8 if limit else None] + ends[-1]
            assert send(client, action, **{field[1]: text}).status_code == 200, action
    assert len(ends) >= 3

    content = client.get(f"{url}fiche.pdf").content
    printed = pdf_text(content)
    assert [end for end in ends if end not in printed] == []
    # A PDF also holds the text that has run off its page.
    for page in PdfReader(io.BytesIO(content)).pages:
        assert outside(page) == []


def outside(page):
    strays = []

    def place(text, matrix, at, *font):
        x = at[4] * matrix[0] + at[5] * matrix[2] + matrix[4]
        y = at[4] * matrix[1] + at[5] * matrix[3] + matrix[5]
        if text.strip() and not (0 < x < page.mediabox.width and 0 < y < page.mediabox.height):
            strays.append((text, x, y))

    page.extract_text(visitor_text=place)
    return strays
