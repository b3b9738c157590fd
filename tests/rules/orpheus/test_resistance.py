import pytest

from rules.errors import Refusal
from tests.support.orpheus import bonus, npc

ATTRIBUTS = {"force": 2, "intelligence": 2, "presence": 2}
RESISTING = {"endurance": 1, "determination": 2, "calme": 4}


@pytest.mark.parametrize(
    ("args", "headline", "line"),
    [
        ({"attribut": "force"}, "2 succès", "13 − Endurance 1 = 12"),
        ({"attribut": "intelligence"}, "1 succès", "13 − Détermination 2 = 11"),
        ({"attribut": "presence"}, "1 succès", "13 − Calme 4 = 9"),
        ({"attribut": "force", "resistance": "calme"}, "1 succès", "13 − Calme 4 = 9"),
    ],
)
def test_each_kind_of_attribute_meets_its_own_resistance(table, args, headline, line):
    id, other = table.add(attributs=ATTRIBUTS), table.add(attributs=RESISTING)
    result = table.act("jet_oppose", id, cible=other, trait="aucun", dice="10 1", **args)
    assert table.slip(result).headline == headline
    assert line in next(row.summary for row in result.rows if row.change.id == other)


def test_an_npcs_resistance_reaches_only_the_gm(table):
    id, ghost = table.add(attributs=ATTRIBUTS), npc(table, resistance=7)
    result = table.act("jet_oppose", id, cible=ghost, attribut="force", trait="aucun", dice="9")
    slip = table.slip(result)
    assert (slip.headline, slip.sum) == ("Échec", "9 + 2 = 11")
    assert "7" not in f"{slip} {result.sentence}"
    assert [row.audience for row in result.rows if "Endurance 7" in row.summary] == ["gm"]


def test_a_hidden_npc_is_no_target(table):
    with pytest.raises(Refusal, match="plus là"):
        table.act("jet_oppose", table.add(), cible=npc(table, revealed=False))


def test_a_resistance_may_be_typed(table):
    id = table.add(attributs=ATTRIBUTS)
    assert bonus(table, id, "jet_oppose", attribut="force", trait="aucun", valeur=3) == 2 - 3


@pytest.mark.parametrize("revealed", [True, False])
def test_an_npcs_roll_meets_a_characters_resistance(table, revealed):
    id, ghost = table.add(attributs=RESISTING), npc(table, jet=4, revealed=revealed)
    assert table.form("pnj_jet", ghost, gm=True, cible=id).throw.formula == "d10"
    result = table.act("pnj_jet", ghost, gm=True, cible=id, dice="8")
    assert (table.slip(result).headline, result.secret) == ("Échec", not revealed)
