"""The GM's fight screen, with nine fighters."""

import pytest
from playwright.sync_api import expect

from rules.records import Fight
from rules.rolls import Roll
from tests.support.ambush import Ambush, add_npc
from tests.support.audit import faults
from tests.support.browser import DESKTOP, dialog, press, settle, stopped_clock
from tests.support.party import Party

SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""
OVERFLOWS = "all => all.some((one) => one.scrollWidth > one.clientWidth)"
TOUCH = {"has_touch": True, "is_mobile": True}


def sized(width, height):
    return {"width": width, "height": height}


def in_view(page, *selectors):
    for selector in selectors:
        for one in page.locator(selector).all():
            expect(one).to_be_in_viewport(ratio=0.99)


def test_nine_fighters_fit_without_scrolling_and_a_turn_takes_three_taps(site):
    ambush = Ambush()
    for target in (ambush.hero, ambush.ally, ambush.third):
        ambush.act("pnj_attaquer", ambush.other, cible=target.pk, dice="9")
    gm = site.open(ambush.gm, ambush.url, DESKTOP)
    turns = [((1440, 900), "Tobias", "Noyé 1"), ((1366, 768), "Idris", "Maëlle")]
    for size, name, following in turns:
        gm.set_viewport_size(sized(*size))
        expect(gm.locator("article.fighter")).to_have_count(9)
        in_view(gm, "article.fighter", ".entrant", "#next-turn", ".prey", ".go:visible")
        gm.locator(".prey", has_text=name).click()
        press(gm, f"Attaquer {name}")
        press(gm, "Suivant")
        expect(gm.locator(".acting h2")).to_contain_text(following)
        expect(gm.locator(".rail summary").nth(1)).to_contain_text(f"attaque {name}")
        assert not gm.evaluate(SCROLLS)
    gm.locator("#fight-menu summary").click()
    press(gm, "Notes et fiches de la table")
    expect(gm.get_by_role("region", name="Crucible")).to_be_in_viewport()
    in_view(gm, "#next-turn", ".table-bar")

    names = [f"Ombre {number}" for number in range(1, 7)]
    ambush.act("combat_ajouter", qui=[add_npc(ambush, name) for name in names])
    expect(gm.locator(".entrant .serif", has_text="Ombre")).to_have_text(names)
    in_view(gm, ".entrant", "#next-turn")
    assert not gm.eval_on_selector_all(".entrant, .entrant .serif", OVERFLOWS)
    assert not gm.evaluate(SCROLLS)

    ambush.act("combat_suivant")
    expect(gm.locator(".acting h2")).not_to_contain_text("Maëlle")
    gm.set_viewport_size(sized(390, 768))
    in_view(gm, ".entrant[aria-current]")


def test_a_choice_outlives_redraws_and_never_goes_to_the_next_fighter(site):
    ambush = Ambush()
    gm = site.open(ambush.gm, ambush.url, DESKTOP)
    gm.locator(".prey", has_text="Yasmine").click()
    press(gm, "Étreinte", exact=False)
    gm.locator(f"#more-{ambush.ally.pk} summary").click()
    press(gm, "Toute sa carte")
    expect(gm.locator(f"#card-{ambush.ally.pk} h2").first).to_be_in_viewport()
    press(gm, "Ranger la carte")
    ambush.act("vitalite", ambush.hero, de=-1)
    expect(gm.locator(f"#fighter-{ambush.hero.pk} .fig").first).to_have_text("4")
    expect(gm.locator(".prey[aria-pressed=true]")).to_contain_text("Yasmine")
    press(gm, "Mes dés")
    dialog(gm).get_by_role("button", name="9", exact=True).click()
    press(gm, "Valider mes dés")
    (roll,) = ambush.scene().all(Roll).values()
    assert (roll.slip.title, roll.slip.sum) == ("Étreinte", "9 + 7 = 16")
    assert ambush.prompts(ambush.third)

    # A co-GM passes the turn just as this one taps.
    spot = gm.get_by_role("button", name="Attaquer Yasmine").bounding_box()
    with stopped_clock(gm) as advance:
        advance(5000)
        ambush.act("combat_suivant")
        expect(gm.locator(".acting h2")).to_contain_text("Noyé 1")
        gm.mouse.click(spot["x"] + 20, spot["y"] + 20)
        settle(gm)
    assert len(ambush.scene().all(Roll)) == 1
    assert ambush.scene().shared(Fight).turn == ambush.drowned
    expect(gm.locator(".prey[aria-pressed=true]")).to_contain_text("Idris")


@pytest.mark.full
def test_a_tablet_keeps_the_order_in_view_and_marks_a_wound(site):
    ambush = Ambush()
    gm = site.open(ambush.gm, ambush.url, TOUCH | {"viewport": sized(1024, 768)})
    row = gm.locator(f"#fighter-{ambush.hero.pk}")
    row.locator(".peek summary").tap()
    for box, size in enumerate(((1024, 768), (820, 1180)), 1):
        gm.set_viewport_size(sized(*size))
        press(row, f"Case {box} : vide, cocher")
        assert ambush.sheet(ambush.hero).contondant == box
        in_view(gm, ".entrant", "#next-turn", ".go:visible")
        assert not gm.evaluate(SCROLLS)
        assert faults(gm, axe=False) == []


def test_outside_a_fight_nothing_lies_over_a_tablet_s_cards(site):
    party = Party("orpheus")
    party.act("jet", party.hero, dice="7")
    party.act("murmurer_mj", party.ally, texte="Je le suis.")
    gm = site.open(party.gm, party.url, TOUCH | {"viewport": sized(820, 1180)})
    press(gm, "Vitalité moins 1", exact=False)
    for size in ((1024, 768), (820, 1180)):
        gm.set_viewport_size(sized(*size))
        in_view(gm, ".slip", ".prompt", "#toast .toast", "#secrets")
        cards = gm.locator("main").bounding_box()
        for one in (".desk-side", "#dock", "#toast .toast"):
            box = gm.locator(one).bounding_box()
            beside = box["x"] >= cards["x"] + cards["width"]
            assert beside or box["y"] >= cards["y"] + cards["height"], one
        assert not gm.evaluate(SCROLLS)
    assert faults(gm, axe=False) == []


def test_a_card_stays_turned_while_its_trackers_move(site):
    party = Party("orpheus")
    gm = site.open(party.gm, party.url, DESKTOP)
    card = gm.locator(f"#card-{party.hero.pk}")
    card.get_by_text("Retourner la carte").click()
    party.act("vitalite", party.hero, de=-1)
    vitalite = card.locator(".track .fig").first
    expect(vitalite).to_have_text("4")
    expect(vitalite).to_be_hidden()
    expect(card.get_by_text(party.sheet(party.hero).vertus[0], exact=True)).to_be_visible()
    card.get_by_text("Revoir les compteurs").click()
    expect(vitalite).to_be_visible()
