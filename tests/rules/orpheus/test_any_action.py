"""Whatever a player taps, in whatever state, the form draws and the entry undoes whole."""

import contextlib
import random

import pytest

from rules.errors import Refusal
from rules.forms import Checks, Choice, Number, Toggle
from rules.orpheus import play, trackers
from tests.support.orpheus import atouts, grant, shown
from tests.support.simulation import Simulation

ACTIONS = [action for action in (*play.actions, *trackers.actions) if action.who == "player"]


def filled(form, chance):
    args = {}
    for part in form.parts:
        if isinstance(part, Choice) and part.options:
            args[part.name] = chance.choice(part.options).value
        elif isinstance(part, Checks):
            args[part.name] = [one.value for one in part.options if chance.random() < 0.3]
        elif isinstance(part, Toggle):
            args[part.name] = chance.random() < 0.3
        elif isinstance(part, Number):
            args[part.name] = chance.randint(max(part.low, -1), min(part.high, 3))
    return args


@pytest.mark.parametrize("seed", range(4))
def test_every_entry_undoes_whole(seed):
    table, chance, done = Simulation("orpheus", seed=seed), random.Random(seed), set()
    fields = shown("dard", "degingande", "martyr", "infestation", "enracine") | {
        "equipement": [{"arme": "fusil_d_assaut"}],
        "atouts": atouts(sangsue=1, allies=2),
    }
    ids = [table.add(lament=lament, **fields) for lament in ("skimmer", "sleeper")]
    grant(
        table,
        "vies_partagees",
        "volonte_d_un_seul",
        "gestalt_de_vitalite" if seed % 2 else "saignement",
    )
    for action in chance.sample(ACTIONS * 2, len(ACTIONS) * 2):
        id, before = chance.choice(ids), dict(table.world.records)
        with contextlib.suppress(Refusal):
            args = filled(table.form(action.name, id), chance) if action.form else {}
            if action.form:
                table.form(action.name, id, **args)
            result = table.act(action.name, id, **args)
            done.add(action.name)
            after = dict(table.world.records)
            try:
                table.undo(result)
            except Refusal as refusal:
                pytest.fail(f"{action.name}: {refusal}")
            assert table.world.records == before
            table.world.records = after
    assert len(done) >= 15
