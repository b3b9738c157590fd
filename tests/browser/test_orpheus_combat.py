"""A fight among the dead, from the phone of the one who takes the blows."""

from playwright.sync_api import expect

from rules.records import Npc
from tests.support.browser import dialog, figure, press, roll_real_dice
from tests.support.party import Party


def test_a_skimmer_guards_soaks_and_pays_for_a_spectres_blow(site):
    party = Party("orpheus")
    maud = party.add(party.player, "Maud", lament="skimmer", projete=True, vitalite_points=2)
    party.act("pnj_creer", nom="Le Liftier", profil="esprit", visible=True, esprit_degats=2)
    (spectre,) = party.scene().all(Npc)
    phone = site.open(party.player, maud.get_absolute_url())

    press(phone, "Dépenser 1 Volonté")
    dialog(phone).get_by_label("Gagner +2 en Défense").check()
    dialog(phone).get_by_label("Contre", exact=True).select_option(label="Le Liftier")
    expect(dialog(phone)).to_contain_text("Volonté de 6 à 5")
    press(dialog(phone), "Dépenser")

    party.act("pnj_attaquer", spectre, cible=maud.pk, dice="9")
    press(phone, "Opposer sa Défense")
    expect(phone.locator(".slip")).to_contain_text("Paré : Maud")

    party.act("pnj_attaquer", spectre, cible=maud.pk, dice="9")
    press(phone, "Opposer sa Défense")
    expect(figure(phone, "Vitalité")).to_have_text("0")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 4 contondants")).to_be_visible()

    press(phone, "Tenter d’absorber")
    roll_real_dice(phone, "6")
    expect(phone.get_by_role("group", name="Santé, 7 cases : 3 contondants")).to_be_visible()
    press(phone.locator("[id^=prompt-]"), "Dépenser 1 Volonté", exact=False)
    expect(figure(phone, "Vitalité")).to_have_text("1")

    press(phone, "Ranger ce jet")
    press(phone, "Jet opposé")
    dialog(phone).get_by_label("Contre", exact=True).select_option(label="Le Liftier")
    expect(dialog(phone)).to_contain_text("avant Résistance")
    roll_real_dice(phone, "4")
    expect(phone.locator(".slip")).to_contain_text("Contre Le Liftier, Résistance déduite")
