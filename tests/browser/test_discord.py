import pytest
from playwright.sync_api import expect

from sheets.campaign.models import Webhook
from sheets.discord import delivery
from tests.support.audit import faults
from tests.support.browser import PHONE, press, settle
from tests.support.discord import Reply, address, standing_in
from tests.support.party import Party


@pytest.fixture
def discord(settings):
    with standing_in(settings) as stand_in:
        yield stand_in


def test_a_gm_links_a_channel_and_sees_what_discord_answers(discord, site, monkeypatch):
    monkeypatch.setattr(delivery, "FIRST_RETRY", 100)
    party = Party("kane")
    page = site.open(party.gm, f"{party.url}diffusion/", PHONE)
    press(page, "Régler Discord")
    page.get_by_label("Adresse du webhook").fill("https://discord.com/channels/1/2")
    press(page, "Relier le salon")
    expect(page.get_by_text("mais pas l’adresse d’un webhook")).to_be_visible()
    page.get_by_label("Adresse du webhook").fill(address())
    assert "ZZJETON" not in page.evaluate("JSON.stringify(localStorage)")
    press(page, "Relier le salon")
    expect(page.get_by_text("Salon relié par Camille")).to_be_visible()
    expect(page.get_by_label("Adresse du webhook")).to_have_value("")
    with page.expect_response("**/choix/"):
        page.get_by_label("Les jets publics").uncheck()
    assert Webhook.objects.get().kinds == ["page", "summary"]

    discord.will(Reply(503))
    press(settle(page), "Envoyer un message d’essai")
    expect(page.locator("#discord-failure")).to_contain_text("Discord est en panne")
    press(page, "Envoyer un message d’essai")
    expect(page.locator("#discord-test")).to_contain_text("est arrivé dans le salon")
    page.get_by_text("Changer de salon").click()
    assert faults(page, axe=True) == []
    discord.will(Reply(404, {"code": 10015}))
    press(page, "Envoyer un message d’essai")
    expect(page.locator("#discord")).to_contain_text("Les envois sont arrêtés")
