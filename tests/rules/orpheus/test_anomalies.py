import contextlib
import random

import pytest

from rules.errors import Refusal
from rules.files import character
from rules.orpheus import play, trackers
from rules.records import Npc
from tests.support.orpheus import earned, filled, grant, shown, track
from tests.support.simulation import Simulation, example

ACTIONS = [action for action in (*play.actions, *trackers.actions) if action.who == "player"]


def anomalies(table, id):
    return table.game.anomalies(table.sheet(id), table.scene(id).book)


@pytest.mark.parametrize(
    ("fields", "mended"),
    [
        ({"letal": 4, "contondant": 7}, {"letal": 4, "contondant": 3}),
        ({"letal": 9, "contondant": 2}, {"letal": 7, "contondant": 0}),
        ({"volonte_depensee": 8}, {"volonte_depensee": 6}),
        ({"rancoeur_total": 103}, {"rancoeur_total": 100}),
        ({"absorbe": 2, "contondant": 1}, {"absorbe": 1}),
        ({"souillures": ["dard"], "doses": {"dard": 5}}, {"doses": {"dard": 3}}),
        ({"equipement": [{"arme": "revolver_lourd", "tirees": 9}]}, {}),
    ],
)
def test_an_impossible_sheet_is_flagged_until_mended(table, fields, mended):
    id = table.add(**fields)
    table.act("beat", id)
    (found,) = anomalies(table, id)
    sheet = table.sheet(id).but(**found.mended)
    assert {name: getattr(sheet, name) for name in mended} == mended
    table.put(id, sheet)
    assert anomalies(table, id) == []


def test_steppers_bring_an_impossible_sheet_back(table):
    id = table.add(contondant=11, volonte_depensee=8)
    table.act("volonte", id, de=1)
    for _ in range(4):
        assert anomalies(table, id)
        table.act("guerir", id)
    assert anomalies(table, id) == []


def test_an_older_sheet_may_have_lost_the_boxes_of_a_souillure(table):
    assert anomalies(table, table.add(souillures=["brute"], contondant=9)) == []
    assert anomalies(table, table.add(souillures=["brute"], contondant=10))


def test_a_maximum_that_falls_is_no_anomaly_even_in_a_file(table):
    id = table.add()
    for value, total in (("sante", 12), ("volonte", 9)):
        table.act("ajuster", id, gm=True, valeur=value, total=total)
    table.act("blesser", id, nombre=12)
    table.act("volonte", id, de=-9)
    for value in ("sante", "volonte"):
        table.act("ajuster", id, gm=True, valeur=value, manuel=False)
    assert (track(table, id), anomalies(table, id)) == ("/" * 12, [])
    data = example("orpheus")
    data["sheet"] |= table.sheet(id).model_dump(mode="json", include={"horloges", "contondant"})
    assert anomalies(table, table.put("copie", character.parse(data).sheet)) == []


def test_a_negative_count_of_attacks_is_flagged(table):
    (found,) = table.game.npc_anomalies(Npc(name="Écho", profile="esprit", stats={"attaques": -1}))
    assert found.mended == {"attaques": 0}


def evening(seed):
    """Random play between two characters. Yields the table and the subject after each action."""
    table, chance = Simulation("orpheus", seed=seed), random.Random(seed)
    fields = shown("brute", "dard", "degingande") | {"equipement": [{"arme": "fusil_d_assaut"}]}
    ids = [
        table.add(lament=lament, historique=earned(60), **fields)
        for lament in ("skimmer", "sleeper")
    ]
    grant(table, "vies_partagees", "vies_attributs_partages")
    for _ in range(100):
        id, action = chance.choice(ids), chance.choice(ACTIONS)
        labels = offers_of(table, id)
        with contextlib.suppress(Refusal):
            if chance.random() < 0.05:
                table.act("temps", unite=chance.choice(["scene", "heures", "nuit"]))
            elif labels and chance.random() < 0.3:
                table.answer(id, chance.choice(labels))
            else:
                args = filled(table.form(action.name, id), chance) if action.form else {}
                table.act(action.name, id, **args)
        yield table, id


def offers_of(table, id):
    found = [offer for prompt in table.prompts(id).values() for offer in prompt.offers]
    return [offer.label for offer in found if offer.action != "retraite"]


@pytest.mark.parametrize("seed", range(3))
def test_play_raises_no_alarm(seed):
    for table, id in evening(seed):
        assert anomalies(table, id) == []


@pytest.mark.parametrize("seed", range(2))
def test_a_step_up_then_down_gives_the_same_sheet(seed):
    stepped = set()
    for turn, (table, id) in enumerate(evening(seed)):
        action = ("vitalite", "volonte", "rancoeur", "beat")[turn % 4]
        before, records = table.sheet(id), dict(table.world.records)
        try:
            table.act(action, id, de=1)
        except Refusal:
            continue
        table.act(action, id, de=-1)
        assert table.sheet(id) == before
        table.world.records = records
        stepped.add(action)
    assert len(stepped) == 4
