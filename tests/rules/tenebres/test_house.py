"""A table's own entries act through their data, like the built-in ones."""

from rules.catalogue import HouseEntry
from rules.records import House
from rules.tenebres.game import GAME


def house(table, kind, id, **data):
    entry = HouseEntry(kind=kind, data={"id": id, "name": id.title(), "origin": "house"} | data)
    table.put(id, House(entry=entry))


def test_a_modifier_on_an_attribute_reaches_derived_values_and_rolls(table, noe):
    house(table, "atouts", "colosse", modifiers=[{"target": "vigueur", "amount": 2}])
    table.act("donner_xp", noe, gm=True, xp=2)
    table.act("acheter", noe, cle="atouts.colosse")
    assert GAME.derived(table.sheet(noe), table.scene(noe).book)["sante"].total == 9
    assert table.form("jet", noe, attribut="vigueur", second="aucun").throw.formula == "4 dés"


def test_a_weapon_brings_its_dice_rerolls_and_damage(table, noe):
    house(table, "armes", "torche", competence="sport", bonus=-3, relance=8, degats="aggrave")
    table.act("arme", noe, id="torche")
    result = table.act("attaquer", noe, arme=table.sheet(noe).armes[0].ref, dice="8 8 2")
    assert result.sentence.endswith("2 aggravés")


def test_a_favourite_outlives_its_house_skill(table, noe):
    house(table, "competences", "pilotage", group="physique")
    table.act("favori", noe, attribut="dexterite", second="pilotage")
    del table.world.records["house", "pilotage"]
    assert table.form("jet", noe, second="pilotage").throw.formula == "2 dés"
