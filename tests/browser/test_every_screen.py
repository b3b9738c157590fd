"""Every screen and every dialog, in each game's colours, from a narrow phone to a desktop."""

from itertools import cycle
from types import SimpleNamespace

import pytest

from config.runs import Addresses
from rules import registry
from sheets.access.seats import load_table
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.common.games import installed, shelf
from sheets.convention import preparing, taking
from sheets.demo.seeding import PLAYERS, Demo, demo_user
from sheets.journal.arrivals import add_character
from sheets.regie import access, phones
from sheets.seating import seat_links
from sheets.tables.models import Table
from tests.support.ambush import Ambush
from tests.support.audit import faults, illegible
from tests.support.browser import dialog, settle
from tests.support.cast import sheet_npc, short_npc
from tests.support.company import FIGHTING
from tests.support.orpheus import shown
from tests.support.party import Party
from tests.support.publishing import OwnGame, redraft
from tests.support.regie import VIRTUALBOX, WIFI, laptop  # noqa: F401
from tests.support.seating import seat_guest
from tests.support.skirmish import skirmish

NARROW, WIDE = 360, 1440
BETWEEN = (390, 768)
"""Touch screens too, so that the narrow page is widened to each rather than loaded again."""
every_width = pytest.mark.parametrize(
    ("width", "also"), [(NARROW, BETWEEN), pytest.param(WIDE, (), marks=pytest.mark.full)]
)
LONG = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren de la Tour d’Auvergne-Lauraguais"
SHEET_PAGES = ("journal/", "gerer/", "imprimer/", "exporter/")
TABLE_PAGES = (
    "",
    "membres/",
    "journal/",
    "journal/bilan/",
    "seances/1/",
    "comparer/",
    "contenu/",
    "contenu/atouts/ecrire/?id=reflexes_fulgurants",
    "diffusion/",
    "discord/",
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

# The page measures its foot in the frame that follows a resize.
_RESIZED = """async (width) => {
  do await new Promise(requestAnimationFrame);
  while (document.documentElement.clientWidth !== width);
  await new Promise((done) => setTimeout(done));
}"""


def device(width):
    return {
        "viewport": {"width": width, "height": 740},
        "has_touch": width < 900,
        "is_mobile": width < 900,
    }


def audit(site, width, user, paths, dialogs_of=None, also=()):
    """A page is light at one width, dark at the other. Its layout is `also` checked at these."""
    found = {}
    page = site.open(user, "/aide/", device(width))
    schemes = cycle(("dark", "light") if width == WIDE else ("light", "dark"))

    def go(path):
        page.emulate_media(color_scheme=next(schemes))
        assert page.evaluate(_GO, path) == (404 if path == "/nulle-part/" else 200), path
        return settle(page)

    for path in paths:
        found[path] = faults(go(path)) + illegible(page) + _widened(page, also)
    if dialogs_of:
        found |= dict(_dialogs(go(dialogs_of), also))
    return "".join(f"\n{place} {line}" for place, lines in found.items() for line in lines)


def _widened(page, widths):
    found, usual = [], page.viewport_size["width"]
    for width in widths:
        _resize(page, width)
        found += [f"at {width} px, {line}" for line in faults(page, axe=False)]
    if widths:
        _resize(page, usual)
    return found


def _resize(page, width):
    page.set_viewport_size(device(width)["viewport"])
    page.evaluate(_RESIZED, width)


def _dialogs(page, also):
    links = page.eval_on_selector_all(
        "a[data-dialog]", "links => links.map(a => a.getAttribute('href'))"
    )
    kinds = {link.split("?")[0].split("/")[-2]: link for link in reversed(links)}
    # A dialog is opaque, and the page behind it has its own audit.
    page.locator("#live").evaluate("live => live.style.setProperty('display', 'none')")
    for name, link in reversed(kinds.items()):
        page.locator(f'a[href="{link}"]').first.dispatch_event("click")
        if settle(page).locator("dialog[open]").count():
            dialog(page)
            found = faults(page)
            if page.viewport_size["width"] == NARROW:
                found += illegible(page)
            yield name, found + _widened(page, also)
            page.keyboard.press("Escape")


def demo_table(app):
    """The game's demo with long names: its GM, a player, and the addresses of what they see."""
    demo, player = Demo(app), demo_user(PLAYERS[0])
    app.seed(demo)
    character = Character.objects.get(owner=player)
    demo.act("renommer", character.pk, nom=LONG)
    demo.act("renommer_table", nom=LONG)
    draft = add_character(player, app, app.rules.new_sheet(app.rules.book()), table=demo.table)
    return SimpleNamespace(
        gm=demo.gm,
        player=player,
        url=Table.objects.get().get_absolute_url(),
        sheet=character.get_absolute_url(),
        creation=f"{draft.get_absolute_url()}creation/",
    )


@pytest.mark.full
@every_width
@pytest.mark.parametrize("game", installed())
def test_a_games_own_screens(site, game, width, also):
    app = installed()[game]
    table = demo_table(app)
    pages = [table.sheet, *(f"{table.sheet}{tab.id}/" for tab in app.tabs[1:])]
    pages += [f"{table.creation}{step.id}/" for step in app.rules.steps]
    found = audit(site, width, table.player, pages, also=also)
    pages = [table.url, *(f"{table.url}{tab.id}/" for tab in app.table_pages)]
    found += audit(site, width, table.gm, pages, also=also)
    assert not found, found


@pytest.mark.full
@pytest.mark.parametrize("game", installed())
def test_a_games_dialogs_and_the_shared_screens_in_its_colours(site, game):
    app = installed()[game]
    table = demo_table(app)
    pages = [table.url, f"{table.sheet}reference/", f"{table.creation}relecture/"]
    found = audit(site, NARROW, table.player, pages, dialogs_of=table.sheet, also=[768])
    forms = [f"{table.url}contenu/{kind.id}/ecrire/" for kind in app.rules.kinds if kind.house]
    pages = [f"{table.url}regles/", *forms]
    found += audit(site, NARROW, table.gm, pages, dialogs_of=table.url, also=[768])
    assert not found, found


@pytest.mark.full
def test_the_regie_and_reseating(site, laptop):  # noqa: F811
    party = Party("sos")
    seat_guest(party, LONG[:40])
    seat_guest(party, "Zoé")
    seat_links.issue_all(party.table, party.gm)
    Addresses(phones=f"http://{VIRTUALBOX}:8000").write()
    phones.open_at(WIFI)
    found = audit(site, 360, party.gm, [access.link(), f"{party.url}places/"])
    assert not found, found


@pytest.mark.full
def test_the_ready_made_characters(site):
    party = Party("sos")
    id = party.table.pk
    free, taken = preparing.add_drawn(lambda: load_table(party.gm, id), 2, "two-drawn")
    party.act("renommer", free, nom=LONG)
    taking.take(load_table(party.player, id), taken.pk)
    door, page = party.table.invitations.get().get_absolute_url(), f"{party.url}pretires/"
    found = audit(site, 360, None, [f"{door}?pris={taken.pk}", f"{door}fiches/{free.pk}/prendre/"])
    found += audit(site, 360, party.player, [page])
    found += audit(site, 360, party.gm, [page], dialogs_of=page)
    assert not found, found


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "width"), [*((game, 360) for game in FIGHTING), ("orpheus", 1440)]
)
def test_a_players_turn(site, game, width):
    party = skirmish(game)
    for character in (party.hero, party.ally):
        party.act("renommer", character, nom=LONG)
    party.act("tour_retarder", party.hero)
    found = audit(site, width, party.fellow, [party.ally.get_absolute_url()])
    found += audit(site, width, party.player, [party.url])
    assert not found, found


@pytest.mark.full
@pytest.mark.parametrize(("game", "width"), [*zip(FIGHTING, cycle((1440, 360)), strict=False)])
def test_the_fight_screen(site, game, width):
    """An NPC's turn, with a fighter's card open. A player's turn is among the shared screens."""
    ambush = Ambush(game)
    ambush.act("renommer", ambush.hero, nom=LONG)
    ambush.act("combat_retarder")
    found = audit(site, width, ambush.gm, [f"{ambush.url}?carte={ambush.diver}"])
    assert not found, found


@pytest.mark.full
@pytest.mark.parametrize("game", registry.shipped_ids())
def test_a_defined_games_screens(site, game):
    """They share their templates, so each has its play page audited, and one page more."""
    app = shelf()[game]
    table = demo_table(app)
    others = {
        "compatible_5e": f"{table.sheet}fiche/",
        "openquest": f"{table.sheet}progression/",
        "fate_accelere": f"{table.creation}{app.rules.steps[1].id}/",
    }
    found = audit(site, 360, table.gm, [table.sheet, others.get(game, table.url)])
    assert not found, found


@every_width
def test_the_cast(site, width, also):
    party = Party("orpheus")
    known = short_npc(party, LONG, visible=True, ligne=LONG)
    members = [known, short_npc(party, "Ombre", reserve=True), sheet_npc(party, "Roche")]
    party.act("rencontre_preparer", nom=LONG, qui=members, caches=members[1:])
    cast = f"{party.url}pnj/"
    found = audit(site, width, party.player, [cast], also=also)
    pages = [cast, f"{cast}{known}/", f"/personnages/nouveau/?table={party.table.pk}&role=pnj"]
    found += audit(site, width, party.gm, pages, dialogs_of=cast, also=also)
    assert not found, found


@pytest.mark.full
@pytest.mark.parametrize("width", [360, 1440])
def test_projects_and_versions(site, width):
    own = OwnGame()
    lone = own.add(own.gm, LONG, seated=False)
    own.act("horloge", nom=LONG, taille=8, remplis=3)
    redraft(own.project, lambda data: data["values"][0].update(min=20, help=LONG))
    project = own.project.get_absolute_url()
    pages = ["/atelier/", f"{project}publier/", f"{project}versions/", f"{own.url}jeu/", own.url]
    pages += ["/atelier/aide/", "/atelier/aide/formules/"]
    found = audit(site, width, own.gm, [*pages, f"{lone.get_absolute_url()}version/"])
    assert not found, found


@every_width
def test_the_screens_that_all_games_share(site, width, also):
    party = Party("orpheus")
    party.act("vitalite", party.hero, de=-1)
    party.act("pnj_creer", nom="Le très vieux liftier de l’hôtel Bellerive")
    party.act("pnj_creer", visible=True)
    party.act("combat")
    party.act("combat_suivant")
    party.act("jet", party.hero, by=party.gm, secret=True)
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    party.act("horloge", nom=LONG, taille=6, remplis=2)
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
    found = audit(site, width, None, pages, also=also)
    pages = ["/", "/personnages/nouveau/", "/tables/nouvelle/", "/importer/", "/fiches-vierges/"]
    pages += [
        "/compte/",
        "/compte/supprimer/",
        *(own + page for page in SHEET_PAGES),
        *(busy.get_absolute_url() + page for page in ("", "fiche/", "crucible/")),
    ]
    found += audit(site, width, party.player, pages, also=also)
    pages = [party.url + page for page in TABLE_PAGES]
    found += audit(site, width, party.gm, pages, dialogs_of=party.url, also=also)
    assert not found, found
