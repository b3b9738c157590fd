"""Every screen, on a narrow phone.

`TABLEE_TEST_SWEEP=1` adds sizes, dialogs, and in each game's colours the screens that all share.
"""

import os

import pytest

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.demo.seeding import PLAYERS, Demo, demo_user
from sheets.journal.arrivals import add_character
from sheets.tables.models import Table
from tests.support.audit import faults
from tests.support.browser import dialog, settle
from tests.support.orpheus import shown
from tests.support.party import Party

SWEEP = bool(os.environ.get("TABLEE_TEST_SWEEP"))
WIDTHS = (360, 390, 768, 1440) if SWEEP else (360,)
LONG = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren de la Tour d’Auvergne-Lauraguais"
SHEET_PAGES = ("journal/", "gerer/", "imprimer/")
TABLE_PAGES = (
    "",
    "membres/",
    "journal/",
    "journal/bilan/",
    "comparer/",
    "contenu/",
    "contenu/atouts/ecrire/?id=reflexes_fulgurants",
    "fichiers/",
    "fermer/",
)
# As a link does, which keeps axe loaded.
_GO = """async (path) => {
  let status;
  const note = ({ detail }) => detail.target === document.body && (status = detail.xhr.status);
  document.addEventListener("htmx:beforeSwap", note);
  await htmx.ajax("GET", path, { push: "true" });
  document.removeEventListener("htmx:beforeSwap", note);
  return status;
}"""


def device(width):
    return {
        "viewport": {"width": width, "height": 740},
        "has_touch": width < 900,
        "is_mobile": width < 900,
    }


def audit(site, user, paths, dialogs=()):
    """Pages alternate between light and dark, so that both are checked for the price of one."""
    found = {}
    for turn, width in enumerate(WIDTHS):
        page = site.open(user, "/aide/", device(width))
        for index, path in enumerate(paths):
            page.emulate_media(color_scheme="dark" if (index + turn) % 2 else "light")
            assert page.evaluate(_GO, path) == (404 if path == "/nulle-part/" else 200), path
            found[width, path] = faults(settle(page), every_line=SWEEP and not turn)
            if path in dialogs:
                found |= {(width, name): lines for name, lines in _dialogs(page)}
    return "".join(f"\n{place} {line}" for place, lines in found.items() for line in lines)


def _dialogs(page):
    links = page.eval_on_selector_all(
        "a[data-dialog]", "links => links.map(a => a.getAttribute('href'))"
    )
    kinds = {link.split("?")[0].split("/")[-2]: link for link in reversed(links)}
    for name, link in list(reversed(kinds.items()))[: None if SWEEP else 3]:
        page.locator(f'a[href="{link}"]').first.dispatch_event("click")
        if settle(page).locator("dialog[open]").count():
            dialog(page)
            yield name, faults(page)
            page.keyboard.press("Escape")


@pytest.mark.parametrize("game", installed())
def test_a_games_screens(site, game):
    app = installed()[game]
    demo, player = Demo(app), demo_user(PLAYERS[0])
    app.seed(demo)
    character = Character.objects.get(owner=player)
    demo.act("renommer", character.pk, nom=LONG)
    demo.act("renommer_table", nom=LONG)
    own = character.get_absolute_url()
    draft = add_character(player, app, app.rules.new_sheet(app.rules.book()), table=demo.table)
    table = Table.objects.get().get_absolute_url()
    creation = f"{draft.get_absolute_url()}creation/"
    pages = [own, *(f"{own}{tab.id}/" for tab in app.tabs[1:])]
    pages += [f"{creation}{step.id}/" for step in app.rules.steps]
    for_gm = [table, *(f"{table}{tab.id}/" for tab in app.table_pages)]
    if SWEEP or game == "kane":
        pages += [table, f"{own}reference/", f"{creation}relecture/"]
        forms = [f"{table}contenu/{kind.id}/ecrire/" for kind in app.rules.kinds if kind.house]
        for_gm += [f"{table}regles/", *forms]
    found = audit(site, player, pages, dialogs=[own])
    found += audit(site, demo.gm, for_gm, dialogs=[table] if SWEEP else [])
    assert not found, found


def test_the_screens_that_all_games_share(site):
    party = Party("orpheus")
    party.act("vitalite", party.hero, de=-1)
    party.act("pnj_creer", nom="Le très vieux liftier de l’hôtel Bellerive")
    party.act("pnj_creer", visible=True)
    party.act("combat")
    party.act("combat_suivant")
    party.act("jet", party.hero, by=party.gm, secret=True)
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    party.act("maison_masquer", type="horreurs", id="wail")
    weapon = {"arme": "fusil_d_assaut", "tirees": 3}
    busy = party.add(party.player, projete=True, letal=5, equipement=[weapon], **shown("dard"))
    for id in ("schisme", "schisme_rupture", "gestalt_de_vitalite"):
        party.act("crucible_prendre_mj", id=id)
    party.act("renommer", party.hero, nom=LONG)
    party.act("renommer_table", nom=LONG)
    User.objects.update(name=LONG[:40])
    own, invitation = (
        party.hero.get_absolute_url(),
        party.table.invitations.get().get_absolute_url(),
    )
    pages = [
        "/",
        "/compte/connexion/",
        "/compte/inscription/",
        "/rejoindre/",
        invitation,
        "/aide/",
        "/aide/mj/",
        "/nulle-part/",
    ]
    found = audit(site, None, pages)
    pages = ["/", "/personnages/nouveau/", "/tables/nouvelle/", "/importer/", "/fiches-vierges/"]
    pages += [
        "/compte/",
        "/compte/supprimer/",
        *(own + page for page in SHEET_PAGES),
        *(busy.get_absolute_url() + page for page in ("", "fiche/", "crucible/")),
    ]
    found += audit(site, party.player, pages)
    found += audit(site, party.gm, [party.url + page for page in TABLE_PAGES], [party.url])
    assert not found, found
