import pytest
from playwright.sync_api import expect

from scripts.harness.instance import Instance
from scripts.harness.postgres import cluster
from tests.support.browser import DESKTOP, Site, chromium, figure, press, settle
from tests.support.party import Party, client_of

expect.set_options(timeout=20_000)


@pytest.mark.postgresql
def test_open_pages_recover_from_a_restart_of_postgresql(shared, tmp_path):
    party = Party("orpheus")
    sessions = [client_of(user).cookies["sessionid"].value for user in (party.gm, party.player)]
    sheet = party.hero.get_absolute_url()
    shared.check("backup", file := tmp_path / "tablee.zip")
    key = shared.environment["SECRET_KEY"]
    with cluster() as database:
        instance = Instance(tmp_path / "club", DATABASE_URL=database.url, SECRET_KEY=key)
        instance.check("restore", file)
        with instance.serve("--workers", 2) as server, chromium() as browser:
            site = Site(browser, server)
            site.url = server.url
            gm = opened(site, sessions[0], party.url, device=DESKTOP)
            phone = opened(site, sessions[1], sheet)
            card = gm.get_by_role("article", name=party.hero.name)
            press(phone, "Vitalité moins 1")
            expect(figure(card, "Vitalité")).to_have_text("4")

            database.stop()
            phone.get_by_role("button", name="Vitalité moins 1").click()
            expect(phone.locator(".status").first).to_have_text("Hors ligne", timeout=60_000)
            assert not server.healthy()
            database.start()

            expect(figure(card, "Vitalité")).to_have_text("3", timeout=60_000)
            settle(phone)
            press(card, "Vitalité moins 1")
            expect(figure(phone, "Vitalité")).to_have_text("2")
            assert site.errors == []


def opened(site, session, path, **options):
    page = site.open(None, "/", **options)
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(path)
    return settle(page)
