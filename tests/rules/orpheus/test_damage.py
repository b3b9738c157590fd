import pytest

from rules.orpheus.trackers import wounded
from rules.wounds import Track
from tests.support.orpheus import alerts, offers, shown, track
from tests.support.simulation import Simulation


@pytest.mark.parametrize(
    ("fields", "severity", "after"),
    [
        ({"contondant": 2}, "letal", "X/....."),
        ({"contondant": 7}, "contondant", "X//////"),
        ({"letal": 7}, "letal", "*XXXXXX"),
        ({"letal": 1}, "contondant", "X/....."),
    ],
)
def test_wounds_overwrite_and_overflow(table, fields, severity, after):
    id = table.add(**fields)
    table.act("degats", id, type=severity)
    assert track(table, id) == after


@pytest.mark.parametrize("boxes", range(1, 15))
def test_any_track_fills_three_times_over(boxes):
    marks = [str(wounded(Track(boxes), "contondant", boxes * times)) for times in (1, 2, 3, 4)]
    assert marks == [sign * boxes for sign in "/X**"]


@pytest.mark.parametrize(
    ("fields", "blow", "lost"),
    [
        ({}, {"type": "contondant"}, 1),
        ({}, {"type": "letal"}, 2),
        ({}, {"type": "aggrave"}, 3),
        ({}, {"type": "letal", "ajustement": 2}, 4),
        ({}, {"nature": "materielle", "type": "aggrave", "nombre": 3}, 3),
        ({"scene": {"intangible": True}}, {"nature": "materielle"}, 0),
        ({"scene": {"intangible": True}}, {"nature": "chute", "metres": 17}, 2),
        (shown("peau_de_herisson"), {"type": "letal"}, 1),
    ],
)
def test_a_projected_sleeper_loses_vitalite_alone(table, fields, blow, lost):
    id = table.add(projete=True, **fields)
    table.act("degats", id, **blow)
    assert (table.sheet(id).vitalite_points, track(table, id)) == (5 - lost, ".......")


@pytest.mark.parametrize(
    ("souillure", "blow", "after"),
    [
        ("armure_adipeuse", {"nombre": 5}, "......."),
        ("armure_adipeuse", {"type": "letal", "nombre": 5}, "XX....."),
        ("armure_adipeuse", {"type": "letal", "nombre": 2, "feu": True}, "XX....."),
        ("vessie_de_mer", {"nombre": 4}, "//....."),
        ("affaibli", {"type": "letal"}, "X//...."),
        ("carapace", {"nombre": 2}, "//....."),
        ("carapace", {"nombre": 2, "protections": ["carapace_0"]}, "/......"),
    ],
)
def test_souillures_change_what_gets_through(table, souillure, blow, after):
    id = table.add(**shown(souillure))
    table.act("degats", id, **blow)
    assert track(table, id) == after


def test_a_skimmers_body_echoes_and_one_of_two_entries_undoes(table):
    id = table.add(lament="skimmer", projete=True)
    first = table.act("degats", id, type="letal")
    table.act("degats", id, gm=True, type="letal")
    table.undo(first)
    assert (table.sheet(id).vitalite_points, track(table, id)) == (3, "//.....")


def test_a_hit_at_zero_proposes_volonte_then_the_permanent_wager(table):
    id = table.add(projete=True, vitalite_points=0, volonte_depensee=5)
    table.act("degats", id)
    table.answer(id, "Dépenser 1 Volonté")
    assert table.sheet(id).vitalite_points == 3 - 1
    table.act("degats", id, type="letal", nombre=2)
    assert offers(table, id) == [
        "Parier un niveau de Rancœur",
        "Tenter d’absorber",
        "Noter un Beat",
    ]
    table.answer(id, "Parier", dice="6")
    assert (table.sheet(id).vitalite_points, table.sheet(id).rancoeur_total) == (10, 43)


@pytest.mark.parametrize(
    ("reading", "fields", "down"),
    [
        ("faq", {"letal": 2}, False),
        ("faq", {"letal": 3}, True),
        ("faq", {"contondant": 4}, False),
        ("faq", {"contondant": 5}, True),
        ("corps", {"letal": 1}, True),
        ("corps", {"contondant": 2}, False),
        ("corps", {"contondant": 3}, True),
    ],
)
def test_abattu_follows_the_ruling(reading, fields, down):
    table = Simulation("orpheus", abattu=reading)
    assert ("Abattu" in alerts(table, table.add(**fields))) is down


def test_two_reasons_offer_one_beat_and_undo_takes_it_back(table):
    id = table.add()
    before = table.sheet(id)
    hit = table.act("degats", id, type="letal", nombre=5)
    (prompt,) = table.prompts(id).values()
    assert prompt.text == "Les blessures vont jusqu’au malus. Abattu."
    table.undo(hit)
    assert (table.sheet(id), offers(table, id)) == (before, [])


def test_a_full_track_asks_for_an_endurance_roll(table):
    id = table.add(contondant=6)
    table.act("blesser", id)
    assert "7 + 2 = 9" in table.answer(id, "Endurance", dice="7").sentence


def test_dying_takes_minutes_and_death_needs_a_confirmation(table):
    id = table.add(letal=6)
    table.act("degats", id, type="letal")
    for _ in range(7):
        table.answer(id, "Une minute")
    assert (track(table, id), table.sheet(id).stage) == ("*******", "play")
    table.answer(id, "Confirmer")
    assert table.sheet(id).stage == "retired"


def test_first_aid_stabilises_then_heals(table):
    medic, dying, bruised = table.add(), table.add(letal=7), table.add(letal=1, contondant=3)
    table.act("soigner", medic, cible=dying, dice="4")
    assert "En danger de mort" not in alerts(table, dying)
    table.act("soigner", medic, cible=bruised, circonstances=1, dice="9")
    assert track(table, bruised) == "X/....."


def test_intensive_care_adds_its_successes_up(table):
    medic, patient = table.add(), table.add(aggrave=1)
    tracks = []
    for _ in range(3):
        table.act("soigner", medic, cible=patient, soins="intensifs", dice="10 5")
        tracks.append(track(table, patient)[0])
    assert tracks == ["*", "X", "/"]


def test_the_type_is_the_last_tap_unless_something_shields_the_body(table):
    bare = table.form("degats", table.add())
    assert [button.args["type"] for button in bare.buttons] == ["contondant", "letal", "aggrave"]
    for fields in (shown("carapace"), {"projete": True}):
        form = table.form("degats", table.add(**fields))
        assert (form.buttons, form.submit) == ((), "Encaisser")


@pytest.mark.parametrize("soins", ["premiers", "prolonges"])
def test_care_leaves_a_sleepers_absorbed_rancoeur_to_time(table, soins):
    medic, id = table.add(competences={"medecine": 3}), table.add(contondant=3, absorbe=2)
    table.act("soigner", medic, cible=id, soins=soins, dice="10 9")
    assert track(table, id) == "//....."
    table.act("temps", unite="jours")
    assert track(table, id) == "/......"


def test_first_aid_is_an_extended_roll_that_a_new_wound_starts_again(table):
    """4 + Dextérité 2 + Médecine 3 is one success."""
    medic, id = table.add(competences={"medecine": 3}), table.add(contondant=3)
    left = []
    for wound in (False, False, True):
        if wound:
            table.act("blesser", id)
        table.act("soigner", medic, cible=id, dice="4")
        left.append(table.sheet(id).contondant)
    assert left == [3, 2, 3]
