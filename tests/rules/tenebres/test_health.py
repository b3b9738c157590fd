import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.tenebres import derived
from rules.tenebres.game import GAME
from rules.tenebres.health import wounded
from rules.wounds import SEVERITIES, Track

SIGNS = dict(zip(SEVERITIES, "/X*", strict=True))


def boxes(table, id):
    return str(derived.track(table.sheet(id), table.scene(id).book))


def alerts(table, id):
    return [alert.title for alert in GAME.alerts(table.scene(id))]


def with_a_pencil(row, sign):
    """The rule applied box by box, as on paper."""
    if "." in row or sign == "*":
        return "".join(sorted(row + sign, key="*X/.".index))[:-1]
    return row.replace("/", "X", 1) if "/" in row else row.replace("X", "*", 1)


@pytest.mark.parametrize(
    ("before", "severity", "after"),
    [
        ("//.....", "letal", "X//...."),
        ("X//....", "aggrave", "*X//..."),
        ("XX/////", "contondant", "XXX////"),
        ("XX/////", "letal", "XXX////"),
        ("XX/////", "aggrave", "*XX////"),
        ("*XXXXXX", "contondant", "**XXXXX"),
        ("*******", "letal", "*******"),
    ],
)
def test_worse_wounds_push_lesser_ones_right(before, severity, after):
    track = Track(len(before), *map(before.count, "/X*"))
    assert str(wounded(track, severity)) == after


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(1, 15), st.lists(st.sampled_from(list(SEVERITIES)), max_size=50))
def test_any_track_fills_as_it_would_on_paper(length, blows):
    track, row = Track(length), "." * length
    for severity in blows:
        track, row = wounded(track, severity), with_a_pencil(row, SIGNS[severity])
        assert str(track) == row


def test_alerts_follow_the_last_box(table, noe):
    table.act("blesser", noe, nombre=7)
    assert alerts(table, noe) == ["Au bord de l’évanouissement", "Blessures : −3 aux jets"]
    assert table.act("tenir", noe, dice="7 3").sentence.endswith("perd connaissance")
    table.act("blesser", noe, nombre=7)
    assert alerts(table, noe) == ["Hémorragie"]
    table.act("blesser", noe, nombre=7)
    assert alerts(table, noe) == ["Mort"]
    with pytest.raises(Refusal, match="déjà aggravées"):
        table.act("blesser", noe)


def test_undoing_a_wound_keeps_a_later_one(table, noe):
    first = table.act("blesser", noe, nombre=2)
    table.act("blesser", noe, type="letal")
    table.undo(first)
    assert boxes(table, noe) == "X......"


def test_wounds_heal_from_the_right_one_after_the_other(table):
    id = table.add(contondant=4, letal=1, aggrave=1)
    table.act("souffler", id, minutes=29)
    assert boxes(table, id) == "*X///.."
    table.act("souffler", id, minutes=31)
    assert boxes(table, id) == "*X....."
    table.act("temps", unite="heures", nombre=47)
    assert boxes(table, id) == "*X....."
    table.act("temps", unite="heures", nombre=1)
    table.act("temps", unite="jours", nombre=6)
    assert boxes(table, id) == "*......"
    table.act("temps", unite="jours", nombre=1)
    assert boxes(table, id) == "......."


def test_rest_spent_on_a_letal_does_not_heal_a_new_contondant(table):
    id = table.add(letal=1)
    table.act("temps", unite="jours")
    table.act("blesser", id)
    table.act("souffler", id, minutes=1)
    assert boxes(table, id) == "X/....."


def test_a_quick_healer_takes_half_the_time(table):
    id = table.add(letal=2, atouts=[{"id": "guerison_rapide", "niveau": 4}])
    table.act("temps", unite="jours")
    assert boxes(table, id) == "X......"


def test_holistic_care_doubles_one_day_of_healing(table, noe):
    healer = table.add(
        competences={"medecine": 1}, atouts=[{"id": "Holistic Awareness", "niveau": 3}]
    )
    table.act("blesser", noe, type="letal", nombre=3)
    table.act("soigner", healer, patient=noe, soin="holistique", dice="8 1 1")
    table.act("temps", unite="jours", nombre=2)
    assert (boxes(table, noe), table.sheet(noe).convalescence) == ("XX.....", {"letal": 24 * 60})
    with pytest.raises(Refusal, match="Conscience holistique"):
        table.act("soigner", noe, soin="holistique")


def test_first_aid_stops_the_bleeding_which_time_does_not(table):
    patient, medic = table.add(letal=7), table.add("Inès", competences={"medecine": 1})
    table.act("temps", unite="jours", nombre=2)
    table.act("recevoir_soins", patient, soin="letal", succes=5)
    assert boxes(table, patient) == "XXXXXXX"
    result = table.act("soigner", medic, patient=patient, dice="8 1 1 1")
    assert alerts(table, patient) == ["Coma"]
    assert [row.holder for row in result.rows if "hémorragie" in row.summary] == [patient]
    assert "hémorragie" not in result.sentence + str(table.slip(result))
    table.act("temps", unite="jours", nombre=2)
    assert boxes(table, patient) == "XXXXXX."


def test_first_aid_heals_one_contondant_a_day(table):
    id = table.add(contondant=2, letal=1)
    table.act("recevoir_soins", id, succes=2)
    assert boxes(table, id) == "X//...."
    table.act("recevoir_soins", id, succes=1)
    table.act("recevoir_soins", id, succes=9)
    assert boxes(table, id) == "X/....."
    table.act("temps", unite="jours")
    table.act("blesser", id)
    table.act("recevoir_soins", id, succes=2)
    assert boxes(table, id) == "X......"


@pytest.mark.parametrize(("care", "needed", "after"), [("letal", 5, "*/"), ("aggrave", 10, "XX")])
def test_a_hospital_lessens_a_wound(table, care, needed, after):
    id = table.add(letal=1, aggrave=1)
    table.act("recevoir_soins", id, soin=care, succes=needed - 1)
    assert boxes(table, id) == "*X....."
    table.act("recevoir_soins", id, soin=care, succes=1)
    assert boxes(table, id) == f"{after}....."


def test_worsening_a_box_takes_no_other(table):
    id = table.add(contondant=2)
    table.act("aggraver", id, type="letal")
    assert boxes(table, id) == "X/....."
    table.act("aggraver", id, type="aggrave")
    with pytest.raises(Refusal, match="aucun létal"):
        table.act("aggraver", id, type="aggrave")
