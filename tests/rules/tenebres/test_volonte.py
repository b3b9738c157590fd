import pytest

from rules.errors import Refusal


def test_the_vice_gives_one_point_a_scene(table):
    id = table.add(volonte_depensee=4)
    table.act("vice", id)
    with pytest.raises(Refusal, match="cette scène"):
        table.act("vice", id)
    table.act("temps", unite="scene")
    table.act("vice", id)
    assert table.sheet(id).volonte_depensee == 2


def test_the_vertu_gives_everything_back_once_a_game(table):
    id = table.add(volonte_depensee=4)
    table.act("vertu", id)
    assert table.sheet(id).volonte_depensee == 0
    table.act("volonte", id, de=-3)
    table.act("temps", unite="scene")
    with pytest.raises(Refusal, match="cette séance"):
        table.act("vertu", id)
    table.act("temps", unite="seance", xp=2)
    table.act("vertu", id)
    assert (table.sheet(id).volonte_depensee, table.sheet(id).xp) == (0, 2)


def test_the_vertu_is_not_wasted_on_a_full_gauge(table, noe):
    with pytest.raises(Refusal, match="maximum"):
        table.act("vertu", noe)


def test_nights_and_the_end_of_a_chapter_restore_volonte(table):
    id = table.add(volonte_depensee=4)
    table.act("temps", unite="jours", nombre=2)
    assert table.sheet(id).volonte_depensee == 2
    table.act("temps", unite="chapitre")
    assert table.sheet(id).volonte_depensee == 0


def test_an_exhortation_restores_others_once_a_game_and_once_a_day(table):
    leader = table.add(volonte_depensee=1, atouts=[{"id": "inspirateur", "niveau": 4}])
    near, far = table.add(volonte_depensee=2), table.add(volonte_depensee=2)

    def spent():
        return [table.sheet(id).volonte_depensee for id in (leader, near, far)]

    table.act("inspirer", leader, absents=[far], dice="8 1 1")
    assert spent() == [1, 1, 2]
    with pytest.raises(Refusal, match="déjà servi"):
        table.act("inspirer", leader)
    table.act("temps", unite="seance")
    table.act("inspirer", leader, dice="8 1 1")
    assert spent() == [1, 1, 1]
