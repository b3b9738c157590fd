"""A convention table, from nothing to its first roll."""

from playwright.sync_api import expect

from rules.text import of
from sheets.characters.models import Character
from tests.support.browser import DESKTOP, dialog, double_tap, press, roll_real_dice, settle
from tests.support.party import make_user


def test_three_taps_to_the_code_and_a_strangers_first_roll(site):
    gm = site.open(make_user("Camille"), "/tables/nouvelle/", DESKTOP)
    press(gm, "S.O.S.", exact=False)
    press(gm, "Tirer des prétirés")
    double_tap(dialog(gm).get_by_role("button", name="Tirer au hasard"), touch=False)
    expect(gm.get_by_role("img", name="Code QR de l’invitation")).to_be_in_viewport()
    expect(gm.locator("#seats")).to_contain_text("0 prise sur 4")
    first, second = Character.objects.order_by("created")[:2]

    link = gm.get_by_label("Lien d’invitation").input_value()
    hugo = site.open(path=link)
    # The cards follow the table, for someone who has no seat yet.
    press(gm, f"En tirer un autre à la place {of(second.name)}")
    expect(hugo.locator(f"#card-{second.pk}")).to_have_count(0)
    press(hugo, f"Je le prends : {first.name}")
    hugo.get_by_label("Votre prénom").fill("Hugo")
    press(hugo, f"Jouer {first.name}")
    expect(hugo.get_by_role("heading", level=1)).to_have_text(first.name)
    expect(gm.locator(f"#seat-{first.pk}")).to_contain_text("Pris par Hugo")

    press(gm, "Passer à l’écran du MJ")
    press(settle(hugo), "Agir sous la pression", exact=False)
    roll_real_dice(hugo, "6 6")
    expect(gm.get_by_role("complementary", name="Journal")).to_contain_text("Agir sous la pression")
