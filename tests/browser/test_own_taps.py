from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.party import Party


def test_a_page_fetches_itself_for_the_changes_of_others_but_not_for_its_own(site):
    party = Party("orpheus")
    address = party.hero.get_absolute_url()
    phone, tablet = (site.open(party.player, address) for _ in range(2))
    fetched = []
    phone.on("request", lambda sent: sent.url.endswith(address) and fetched.append(sent))

    press(phone, "Vitalité moins 1")
    points = party.sheet(party.hero).vitalite_points
    for page in (phone, tablet):
        expect(page.locator(".fig.xl")).to_have_text(str(points))
    assert not fetched

    press(tablet, "Vitalité moins 1")
    expect(phone.locator(".fig.xl")).to_have_text(str(points - 1))
    assert len(fetched) == 1


def test_a_tap_leaves_the_notes_and_the_roll_and_makes_up_for_a_failed_fetch(site):
    party = Party("orpheus")
    address = party.hero.get_absolute_url()
    phone = site.open(party.player, address)
    phone.route(f"**{address}", lambda route: route.abort(), times=1)
    party.act("jet", party.ally, attribut="astuce", trait="empathie")
    expect(phone.locator("#status")).to_have_text("Hors ligne")

    slip = phone.locator("#dock .slip")
    for _ in range(2):
        press(phone, "Vitalité moins 1")
        expect(slip).to_contain_text(party.ally.name)
        expect(phone.get_by_label("Notes", exact=True)).to_be_attached()
