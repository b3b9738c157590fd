"""A shortened change gives back the very values that it was made from."""

import json
import random
from copy import deepcopy
from dataclasses import asdict

import pytest

from rules.changes import Change, Conflict, applied, inverted
from rules.history.cuts import made, shortened, unmade
from tests.support.simulation import Simulation


def lines(count, start=0):
    return [{"ref": f"l{n}", "motif": "Une séance de plus"} for n in range(start, start + count)]


def stored(old, new):
    change, cuts = shortened(Change("sheet", "maud", {"field": old}, {"field": new}))
    before, after, cuts = json.loads(json.dumps([change.before, change.after, cuts]))
    return Change("sheet", "maud", before, after), cuts


def some_value(chance, depth):
    kind = chance.choice(["word", "number", "list", "mapping"][: 4 if depth else 2])
    size = chance.choice((0, 2, 25))
    if kind == "list":
        return [some_value(chance, depth - 1) for _ in range(size)]
    if kind == "mapping":
        return {f"key{n}": some_value(chance, depth - 1) for n in range(size)}
    # Few enough to repeat, since a list may hold the same item twice.
    return chance.choice(("corde", "lanterne sourde", None) if kind == "word" else (2, 3))


def edit(chance, value):
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    inner = [value[key] for key in keys if isinstance(value[key], list | dict)]
    move = chance.choice(("add", "remove", "replace", "move", "enter", "enter"))
    if move == "enter" and inner:
        edit(chance, chance.choice(inner))
    elif move == "remove" and keys:
        value.pop(chance.choice(keys))
    elif move == "replace" and keys:
        value[chance.choice(keys)] = some_value(chance, 1)
    elif isinstance(value, dict):
        value[f"new{chance.randrange(9)}"] = some_value(chance, 1)
    else:
        item = value.pop(chance.choice(keys)) if move == "move" and keys else some_value(chance, 1)
        value.insert(chance.randint(0, len(value)), item)


def test_any_edit_is_made_and_unmade_exactly():
    chance, cut = random.Random(1), 0
    for _ in range(600):
        old = [some_value(chance, 2) for _ in range(chance.choice((1, 8)))]
        if chance.random() < 0.4:
            old = {f"key{n}": item for n, item in enumerate(old)}
        new = deepcopy(old)
        for _ in range(chance.choice((1, 1, 5))):
            edit(chance, new)
        change, cuts = stored(old, new)
        cut += bool(cuts)
        assert made({"field": old}, change, cuts) == {"field": new}
        assert unmade({"field": new}, change, cuts) == {"field": old}
    assert cut > 200  # The others were short enough to stay whole.


EDITS = {
    "append": lambda old: (old, [*old, *lines(1, 9000)]),
    "remove": lambda old: (old, old[:4] + old[5:]),
    "edit": lambda old: (old, [*old[:4], old[4] | {"motif": "Autre"}, *old[5:]]),
    "edit both ends": lambda old: (old, [*lines(1, 8000), *old[1:-1], *lines(1, 9000)]),
    "drop the oldest": lambda old: (old, [*old[1:], *lines(1, 9000)]),
    "move": lambda old: (old, [*old[1:], old[0]]),
    "in a mapping": lambda old: ({"a": old, "b": old}, {"a": old, "b": old[1:]}),
    "in an item": lambda old: ([{"a": old, "b": old}], [{"a": old, "b": old[1:]}]),
    "one more key": lambda old: (
        {line["ref"]: line for line in old},
        {line["ref"]: line for line in [*old, *lines(1, 9000)]},
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_a_change_takes_as_many_bytes_in_1000_items_as_in_10(name):
    sizes = []
    for count in (10, 1000):
        change, cuts = stored(*EDITS[name](lines(count)))
        sizes.append(len(json.dumps([change.before, change.after, cuts])))
    assert sizes[1] - sizes[0] <= 8  # Indexes have two more digits.


@pytest.mark.parametrize("today", [lines(20), lines(22), [*lines(20), *lines(1, 77)], None])
def test_a_change_is_never_taken_out_of_a_list_that_it_did_not_leave(today):
    with pytest.raises(Conflict):
        unmade({"field": today}, *stored(lines(20), lines(21)))


def test_items_may_have_gained_a_key_since():
    today = [line | {"aura": 0} for line in lines(21)]
    assert unmade({"field": today}, *stored(lines(20), lines(21))) == {"field": today[:20]}


def test_what_a_roll_keeps_of_a_list_acts_as_the_whole_list_would():
    sim, chance = Simulation("sos"), random.Random(2)
    blank = sim.sheet(sim.add())

    def edited(sheet):
        gear = [item.dump() for item in sheet.equipement]
        place, move = chance.randrange(len(gear)), chance.choice(("add", "remove", "use"))
        if move == "add":
            gear.append({"ref": f"n{chance.getrandbits(30)}", "nom": "Corde", "usages": 9})
        elif move == "remove":
            del gear[place]
        else:
            gear[place]["usages"] -= 1
        return sheet.but(equipement=gear)

    def outcome(function, change, sheet):
        try:
            return {item.ref: item for item in function(change, type(sheet), sheet).equipement}
        except Conflict:
            return None

    old = blank.but(equipement=[{"ref": f"o{n}", "nom": "Torche", "usages": 9} for n in range(5)])
    for _ in range(150):
        new = edited(edited(old))
        whole = Change.between("sheet", "maud", old, new)
        pared = Change(**json.loads(json.dumps(asdict(whole.pared()))))
        assert len(pared.before.get("equipement", ())) <= 2
        assert (inverted(pared, type(old), new), applied(pared, type(old), old)) == (old, new)
        for function, since in ((inverted, edited(new)), (applied, edited(old))):
            assert outcome(function, pared, since) == outcome(function, whole, since)
