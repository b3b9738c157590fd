"""Markup typed into any text field stays text on every page."""

import csv
import html
import io
import random
import re

import pytest
from django.utils.html import strip_tags

from rules.checks.checking import checked
from rules.content.entry_cells import write_cells
from rules.definitions.marks import Named
from rules.definitions.paths import pieces, replaced
from sheets.accounts.models import User
from sheets.common.games import shelf
from tests.support import publishing
from tests.support.defined import haute_combe
from tests.support.files import pdf_text, squeezed
from tests.support.monkey import Monkey
from tests.support.party import Party, client_of, fetch, send

pytestmark = pytest.mark.full

MARKUP = '<x-bad a="1">\'{{7*7}}'
_LINK = re.compile(r'<a [^>]*href="(/[^"#]*)[^>]*>')
_FIELD = re.compile(
    r'action="([^"]+)" data-autosave(?:(?!</form>).)*?<(?:input|textarea) id[^>]* name="(\w+)"',
    re.S,
)


def visit(client, starts):
    """Every page reachable by links, and one of each dialog."""
    seen, waiting = set(), [(url, False) for url in starts]
    while waiting:
        url, dialog = waiting.pop()
        if (key := url.split("?")[0]) in seen or "." in key or key.startswith(("/jeux/", "/aide/")):
            continue
        seen.add(key)
        response = fetch(client, url) if dialog else client.get(url, follow=True)
        assert response.status_code in (200, 422), url
        if response["Content-Type"].startswith("text/html"):
            page = response.content.decode()
            yield url, page
            waiting += [(html.unescape(a[1]), "data-dialog" in a[0]) for a in _LINK.finditer(page)]


def write_entry(party, gm, kind):
    """Reword a kind's first entry through its form, or write one where it has none."""
    first = next(iter(party.scene().book.all(kind)), None)
    cells = write_cells(kind.entry, first.dump() if first else {})
    cells |= {"name": MARKUP, "text": MARKUP}
    url = f"{party.url}contenu/{kind.id}/ecrire/?id={first.id if first else ''}"
    saved = gm.post(url, {f"champ.{path}": text for path, text in cells.items()})
    assert saved.status_code == 302, (kind.id, saved.context["error"])
    assert MARKUP in [entry.text for entry in party.scene().book.all(kind)], kind.id


@pytest.mark.sqlite  # Escaping owes nothing to the database.
@pytest.mark.parametrize("game", shelf())
def test_markup_stays_text(db, game):
    party = Party(game)
    draft = party.add(party.player, stage="creation")
    User.objects.update(name=MARKUP)
    gm, player = client_of(party.gm), client_of(party.player)
    own = party.hero.get_absolute_url()
    for client, page in (
        (player, f"{own}fiche/"),
        (gm, f"{own}fiche/"),
        (gm, party.url),
        (gm, f"{party.url}membres/"),
    ):
        for url, name in _FIELD.findall(client.get(page).content.decode()):
            version = {"version": 0} if "/notes/" in url else {}
            saved = send(client, html.unescape(url), **{name: MARKUP}, **version)
            not_a_formula = "Voyez le caractère" in saved.text and "<x-bad" not in saved.text
            assert saved.status_code == 200 or not_a_formula, (url, strip_tags(saved.text))
    party.act("renommer", draft, nom=MARKUP)
    party.act("pnj_creer", nom=MARKUP)
    party.act("murmurer", a=party.hero.pk, texte=MARKUP)
    for kind in party.app.rules.kinds:
        write_entry(party, gm, kind)
    monkey = Monkey(party, random.Random(1), words=(MARKUP,))
    for _ in range(15):
        assert "<x-bad" not in (response.content.decode() if (response := monkey.tap()) else "")

    pages = dict(visit(gm, [party.url]))
    pages |= {
        "home": player.get("/").content.decode(),
        "table": player.get(party.url).content.decode(),
    }
    assert len(pages) > 20
    assert [url for url, page in pages.items() if "<x-bad" in page] == []
    assert "&lt;x-bad" in pages[party.url]
    assert "{{7*7}}" in pages[own]


SIGNS = "<#\"'/>{{*}}"
"""It has no letter, so formulas still know a name that ends with it."""


def marked_definition():
    """Each name starts like a spreadsheet's formula, and each text is markup."""
    plain = haute_combe()
    changes = {(key,): MARKUP for key in ("tagline", "credit", "licence")}
    changes["name",] = f"../{MARKUP}"
    for path, piece in pieces(plain):
        if isinstance(piece, Named) and "rows" not in path and "options" not in path:
            changes[*path, "name"] = f"={piece.name}{SIGNS}"
        for key in {"help", "title", "singular"} & type(piece).model_fields.keys():
            changes[*path, key] = MARKUP
    return checked(replaced(plain, changes)).definition


@pytest.mark.sqlite
def test_a_definitions_text_stays_text(db, monkeypatch):
    monkeypatch.setattr(publishing, "haute_combe", marked_definition)
    party = publishing.OwnGame()
    party.act("pnj_creer", visible=True)
    party.act("bloc_ligne_armes", party.hero, entree="piolet")
    party.act("bloc_jet_test", party.hero, dice="1 2")
    party.act("combat")
    gm, own = client_of(party.gm), party.hero.get_absolute_url()
    pages = dict(visit(gm, [party.url, own]))
    assert [url for url, page in pages.items() if "<x-bad" in page or '<#"' in page] == []
    assert "Vigueur&lt;#" in pages[f"{party.url}journal/"]

    printed = pdf_text(gm.get(f"{own}fiche.pdf").content)
    assert squeezed(f"=Vigueur{SIGNS}").upper() in printed.upper()
    sheet = gm.get(f"{party.url}fichiers/modele.csv?type=armes")
    rows = csv.reader(io.StringIO(sheet.content.decode("utf-8-sig")), delimiter=";")
    cells = [cell for row in rows for cell in row]
    assert any("Dégâts" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith("=")] == []
    for download in (sheet, gm.get(f"{party.url}jeu/jeu.toml")):
        assert not re.search(r"[/<]|%2F|%3C", download["Content-Disposition"])
