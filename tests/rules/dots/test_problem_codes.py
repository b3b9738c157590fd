import pytest

from rules.records import Waiver
from tests.support.simulation import Simulation

SPECIALITY = {"competence": "occulte", "label": "Spectres"}


def problems(table, id):
    scene = table.scene(id)
    return table.game.open_problems(scene.sheet, scene.book)


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_an_exception_covers_its_own_figure_under_either_key(game):
    table = Simulation(game)
    broken = {
        "attributs": {"force": 8},
        "specialites": [SPECIALITY, SPECIALITY],
        "atouts": [{"id": "geant", "niveau": 9}] * 2,
    }
    id = table.add(**broken)
    found = problems(table, id)
    assert len({one.key for one in found}) >= 4
    assert all(one.code for one in found)
    worded = [f"{one.field}:{one.former or one.message}" for one in found]
    assert "attributs:Force à 8 : ce trait va de 1 à 5." in worded
    for keys in ([one.key for one in found], worded):
        waivers = [Waiver(key=key, message="") for key in keys]
        sheet = table.sheet(id).but(exceptions=waivers)
        assert problems(table, table.put("same", sheet)) == []
        stronger = table.put("stronger", sheet.but(attributs={"force": 9}))
        assert [one.message[:9] for one in problems(table, stronger)] == ["Force à 9"]
