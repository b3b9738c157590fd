"""A list that the rules append to never blocks them once it is full."""

import pytest

from rules.catalogue import HouseEntry
from rules.records import Waiver
from sheets.characters.models import Character
from sheets.seating import members
from sheets.seating.deletion import delete_account
from tests.support.party import Party
from tests.support.simulation import Simulation


def lines(count):
    return [{"ref": f"l{n}", "motif": "Séance", "xp": 1} for n in range(count)]


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_a_seance_ends_on_a_full_xp_history_and_can_be_undone(db, game):
    party = Party(game)
    veteran = party.add(party.player, "Nyx", historique=lines(5000))
    entry = party.act("temps", unite="seance", xp=3)
    assert party.sheet(veteran).xp == 5000 + party.sheet(party.hero).xp >= 5003
    party.undo(entry)
    assert [line.xp for line in party.sheet(veteran).historique] == [1] * 5000


@pytest.mark.parametrize("road", ["leave", "close", "delete_gm", "delete_player"])
def test_a_stake_comes_back_to_a_full_xp_history(party, road):
    veteran = party.add(party.player, "Nyx", historique=lines(4999))
    party.act("miser", veteran, xp=2)
    assert (len(party.sheet(veteran).historique), party.sheet(veteran).xp) == (5000, 4997)
    if road == "delete_player":
        delete_account(party.player)
        assert not Character.objects.filter(pk=veteran.pk).exists()
        return
    if road == "delete_gm":
        delete_account(party.gm)
    else:
        members.withdraw(party.player if road == "leave" else party.gm, party.table.pk)
    assert party.sheet(veteran).xp == 4999


def test_outdated_exceptions_make_room_for_a_new_one():
    table = Simulation("tenebres")
    id = table.add(attributs={"force": 8, "calme": 9}, atouts=[])
    scene = table.scene(id)
    first, second = table.game.problems(scene.sheet, scene.book)
    old = [Waiver(key=f"atouts:{n}", message="Ancienne") for n in range(499)]
    table.put(id, scene.sheet.but(exceptions=[Waiver(key=first.key, message="En vigueur"), *old]))
    table.act("accepter", id, gm=True, vus=[second.key])
    assert [one.key for one in table.sheet(id).exceptions] == [first.key, second.key]


def test_unused_house_copies_make_room_for_a_new_one():
    table = Simulation("tenebres")
    id = table.add(stage="creation", atouts=[])
    old = [
        HouseEntry(kind="atouts", data={"id": f"a{n}", "name": f"A{n}", "origin": "house"})
        for n in range(500)
    ]
    table.put(id, table.sheet(id).but(house=old, atouts=[{"id": "a7"}]))
    table.act("maison_ecrire", type="atouts", **{"champ.name": "Nyctalope"})
    table.act("atout", id, id="nyctalope")
    assert [copy.data["name"] for copy in table.sheet(id).house] == ["A7", "Nyctalope"]
