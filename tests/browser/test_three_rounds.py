"""Three rounds of Orpheus with nine fighters, on a laptop and two phones: every tap is counted.

Every die shows 8. A Spectre's attack then hits for one success, and so does a punch of Bagarre 3.
"""

from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from rules.dice import Dice
from rules.records import Fight, Npc
from tests.support.browser import PHONE, dialog, settle
from tests.support.cast import short_npc
from tests.support.party import Party, make_user

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
HIDDEN = "Baigneuse"
# Captured, so that a pane, a list or a dialog counts as much as the page.
_WATCH = """() => {
  window.scrolled = [];
  addEventListener("scroll", ({ target }) => scrolled.push(target.className ?? "page"), true);
}"""
_IN_REACH = """(control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = [[x, y], [left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
  return points.every((point) => control.contains(document.elementFromPoint(...point)));
}"""


class Fingers:
    """Taps by coordinates, since Playwright's own click would scroll to its target."""

    def __init__(self):
        self.taps = 0
        self.counts = defaultdict(set)

    def tap(self, control):
        page = control.page
        expect(control).to_be_visible()
        if not control.evaluate(_IN_REACH):  # It may have come under the last tap's shield.
            page.wait_for_selector("html:not([data-shield])")
        assert control.evaluate(_IN_REACH), f"Out of sight or covered: {control}"
        box = control.bounding_box()
        touch = page.viewport_size == PHONE["viewport"]
        press = page.touchscreen.tap if touch else page.mouse.click
        press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1
        settle(page)

    def press(self, scope, name):
        roles = [scope.get_by_role(role, name=name) for role in ("button", "link")]
        self.tap(roles[0].or_(roles[1]).first)

    @contextmanager
    def counting(self, deed):
        before = self.taps
        yield
        self.counts[deed].add(self.taps - before)


def prepared():
    """Four agents, their ally, and an encounter of four Spectres. Noyé 1 has 1 Vitalité left."""
    party = Party("orpheus")
    party.act("retraite", party.hero)
    skills = party.sheet(party.ally).competences | {"bagarre": 3}
    party.act("retraite", party.ally)
    party.hero = party.add(party.player, "Nina Sorel", competences=skills, projete=True)
    party.ally = party.add(party.fellow, "Elias Brandt", competences=skills, projete=True)
    party.add(make_user("Inès"), "Yasmine Oury")
    party.add(make_user("Tom"), "Tobias Faure")
    short_npc(party, "Odile Marchal", camp="allie", visible=True)
    names = ("Le Plongeur", "Noyé 1", "Noyé 2", f"La {HIDDEN}")
    party.foes = [short_npc(party, name, profil="spectre", reserve=True) for name in names]
    party.act("pnj_compteur", party.foes[1], valeur="vitalite", de=-7)
    party.act("rencontre_preparer", nom="Le grand bassin", qui=party.foes, caches=party.foes[-1:])
    return party


class Evening(Fingers):
    def __init__(self, site, party):
        super().__init__()
        self.gm = site.open(party.gm, party.url, LAPTOP)
        self.phones = {
            "Nina": site.open(party.player, party.hero.get_absolute_url()),
            "Elias": site.open(party.fellow, party.ally.get_absolute_url()),
        }
        self.pages = [self.gm, *self.phones.values()]
        for page in self.pages:
            page.evaluate(_WATCH)

    def comes(self, name):
        expect(self.gm.locator(".entrant[aria-current]")).to_contain_text(name)
        expect(self.gm.locator("article.fighter")).to_have_count(9)
        assert self.gm.locator("article.fighter").last.evaluate(_IN_REACH)

    def player_attacks(self, name, target):
        self.comes(name)
        phone = self.phones[name]
        expect(phone.locator("#order")).to_contain_text("À vous")
        with self.counting("a player's turn"):
            self.press(phone.locator(".aims"), target)
            self.press(phone, "Attaquer : Mains nues")
            self.press(dialog(phone), "Lancer")
            with self.counting("answering a blow"):
                self.press(self.gm, "Opposer sa Défense")
            self.taps -= 1  # That one was the GM's.
            expect(phone.locator(".slip")).to_contain_text(f"Touché : {target}")
            assert phone.locator(".slip").inner_text().count(target) == 1
            phone.wait_for_selector("html:not([data-shield])")
            for control in phone.locator("#hand > .moves .btn, .tile, .slip").all():
                assert control.evaluate(_IN_REACH), f"Covered: {control}"
            self.press(phone, "J’ai fini")

    def npc_attacks(self, name, target):
        self.comes(name)
        with self.counting("an NPC's turn"):
            self.tap(self.gm.locator(".prey", has_text=target))
            self.press(self.gm, f"Attaquer {target}")
            self.press(self.gm, "Suivant")
        if target in self.phones:
            phone = self.phones[target]
            with self.counting("answering a blow"):
                self.press(phone, "Opposer sa Défense")
            expect(phone.locator(".slip")).to_contain_text("Touché")

    def passes(self, *names):
        for name in names:
            self.comes(name)
            with self.counting("passing a turn"):
                self.press(self.gm, "Suivant")

    def keeps_the_secret(self):
        for phone in self.phones.values():
            assert HIDDEN not in phone.content()


@pytest.mark.full
def test_three_rounds_in_few_taps_and_without_scrolling(site):
    party = prepared()
    evening = Evening(site, party)
    gm, (nina, elias) = evening.gm, evening.phones.values()
    with patch.object(Dice, "_next", return_value=8):
        with evening.counting("starting"):
            evening.tap(gm.locator("#encounters summary"))
            evening.press(gm, "Révéler et commencer")

        # Noyé 1 falls, and the turn goes past it.
        evening.player_attacks("Nina", "Noyé 1")
        expect(gm.locator(".entrant.down")).to_contain_text("Noyé 1")
        evening.player_attacks("Elias", "Le Plongeur")
        evening.passes("Yasmine", "Tobias", HIDDEN)
        evening.npc_attacks("Le Plongeur", "Elias")
        evening.npc_attacks("Noyé 2", "Nina")
        evening.comes("Odile")
        expect(gm.locator(".prey", has_text="Noyé 1")).to_have_count(0)
        evening.npc_attacks("Odile", "Noyé 2")
        evening.keeps_the_secret()

        # Nina delays, and plays last.
        expect(nina.locator("#order")).to_contain_text("Tour 2")
        expect(nina.locator(".aims .serif")).to_have_text(["Le Plongeur", "Noyé 2"])
        with evening.counting("delaying"):
            evening.press(nina, "Retarder")
        evening.player_attacks("Elias", "Noyé 2")
        evening.passes("Yasmine", "Tobias", HIDDEN)
        evening.npc_attacks("Le Plongeur", "Odile")
        evening.passes("Noyé 2", "Odile")
        evening.player_attacks("Nina", "Le Plongeur")

        # She has her place again, and the hidden Spectre's attack reveals it.
        evening.player_attacks("Nina", "Le Plongeur")
        evening.player_attacks("Elias", "Le Plongeur")
        evening.passes("Yasmine", "Tobias")
        evening.keeps_the_secret()
        evening.npc_attacks(HIDDEN, "Tobias")
        expect(elias.locator("#order")).to_contain_text(HIDDEN)
        evening.passes("Le Plongeur", "Noyé 2", "Odile")

    assert party.scene().shared(Fight).round == 4
    assert party.scene().get(Npc, party.foes[1]).stats["vitalite"] == 0
    assert evening.counts == {
        "starting": {2},
        "an NPC's turn": {3},
        "a player's turn": {4},
        "answering a blow": {1},
        "delaying": {1},
        "passing a turn": {1},
    }
    assert [page.evaluate("scrolled") for page in evening.pages] == [[], [], []]
