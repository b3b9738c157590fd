"""A table's own entries act through their data, like the built-in ones."""

from rules.catalogue import HouseEntry
from rules.records import House
from tests.support.orpheus import bonus, crucible, grant, values


def write(table, kind, id, **data):
    entry = HouseEntry(kind=kind, data={"id": id, "name": id.title(), "origin": "house"} | data)
    table.put(f"maison_{id}", House(entry=entry))


def test_a_house_souillure_cascades_and_attacks(table):
    write(
        table,
        "souillures",
        "cornes",
        attack="bagarre",
        damage=2,
        modifiers=[{"target": "endurance", "amount": 1}],
    )
    id = table.add()
    table.put(id, table.sheet(id).but(souillures=["cornes"]))
    table.act("manifester_souillure", id, dice="7")
    assert values(table, id)["sante"] == 8
    assert (
        table.slip(table.act("attaquer", id, dice="8")).text
        == "Dégâts : 3 létaux. Contre un esprit : 4 Vitalité (supposé)."
    )


def test_a_house_weapon_is_drawn_and_fired(table):
    write(table, "armes", "ghostshot", skill="tir", magazine=2, initiative=-1, again=8)
    id = table.add()
    table.act("ajouter_arme", id, arme="ghostshot")
    assert "8 + 3 + 2 − 1 = 12" in table.act("attaquer", id, dice="8 3").sentence
    assert (values(table, id)["initiative"], table.sheet(id).equipement[0].tirees) == (6, 1)


def test_the_crucible_outlives_a_house_atout(table):
    write(table, "crucible", "vigie", dots=5, modifiers=[{"target": "perception", "amount": 2}])
    id = table.add()
    grant(table, "vigie")
    assert bonus(table, id) == 8
    del table.world.records["house", "maison_vigie"]
    assert bonus(table, id) == 6
    table.act("crucible_rendre", id, ref=crucible(table).holding("vigie").ref)
    assert crucible(table).credit == 5
