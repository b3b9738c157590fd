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
