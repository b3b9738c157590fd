"""Volonté + then − gives back the same sheets, wherever the point went."""

import pytest

from tests.support.orpheus import grant


def pooled(table, *spent):
    grant(table, "volonte_d_un_seul", "volonte_reserve_commune")
    return [table.add(volonte_depensee=one) for one in spent]


def test_when_more_is_spent_than_a_fallen_niveau(table):
    id = table.add()
    table.act("ajuster", id, gm=True, valeur="volonte", total=9)
    table.act("volonte", id, de=-8)
    table.act("ajuster", id, gm=True, valeur="volonte", manuel=False)
    before = table.sheet(id)
    for de, points in ((1, 1), (1, 2), (-1, 1), (-1, 0)):
        table.act("volonte", id, de=de)
        assert table.game.volonte(table.scene(id)) == (points, 6)
    assert table.sheet(id) == before
    assert table.game.anomalies(before, table.scene(id).book) == []


@pytest.mark.parametrize("spent", [(0, 3, 0), (1, 1, 4), (0, 8, 0), (0, 1, 6)])
@pytest.mark.parametrize("steps", [(1, -1), (1, 1, 1, -1, -1, -1), (3, -3)])
def test_with_a_pooled_reserve(table, spent, steps):
    ids = pooled(table, *spent)
    before = [table.sheet(id) for id in ids]
    for de in steps:
        points = table.game.volonte(table.scene(ids[0]))[0]
        table.act("volonte", ids[0], de=de)
        assert table.game.volonte(table.scene(ids[0]))[0] == points + de
    assert [table.sheet(id) for id in ids] == before


def test_a_point_that_its_holder_has_spent_is_not_taken_back(table):
    id, ally = pooled(table, 0, 3)
    table.act("volonte", id, de=1)
    table.act("volonte", ally, de=-1)
    table.act("volonte", id, de=-1)
    assert [table.sheet(one).volonte_depensee for one in (id, ally)] == [1, 3]


def test_a_step_costs_one_point_once_the_niveau_is_back(table):
    id = table.add(volonte_depensee=8)
    table.act("volonte", id, de=1)
    table.act("ajuster", id, gm=True, valeur="volonte", total=9)
    table.act("volonte", id, de=-1)
    assert table.game.volonte(table.scene(id)) == (3, 9)
