import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sheets.accounts.models import User
from tests.support.browser import DESKTOP, press
from tests.support.party import PASSWORD


def test_an_account_is_created_opened_and_deleted_under_the_content_policy(site):
    admin = site.open(User.objects.create_superuser("Alix"), "/administration/", DESKTOP)
    admin.get_by_role("link", name="Ajouter").click()
    admin.get_by_label("Nom").fill("Noé")
    admin.get_by_role("button", name="Enregistrer", exact=True).click()
    link = re.search(r"http\S+", admin.locator(".messagelist .info").inner_text())[0]

    phone = site.open(None, link)
    assert Axe().run(phone).violations_count == 0
    phone.get_by_label("Nouveau mot de passe").fill(PASSWORD)
    press(phone, "Enregistrer et me connecter")
    expect(phone.locator("#account-menu")).to_contain_text("Noé")

    admin.get_by_role("row", name="Noé").get_by_role("link").click()
    admin.get_by_role("link", name="Supprimer").click()
    admin.get_by_role("button", name="Oui").click()
    expect(admin.locator("#result_list tbody tr")).to_have_count(1)
