"""An entry stores what changed in a list, and undo finds the whole list again."""

import json
import random
from importlib import import_module

import pytest
from django.apps import apps

from rules.dice import Dice
from rules.errors import Refusal
from rules.history import cuts
from rules.history.cuts import shortened
from rules.records import Sheet
from sheets.access.seats import load_table
from sheets.common.games import installed
from sheets.journal import events, perform
from sheets.journal.models import Change, Entry
from sheets.journal.replay import replay
from tests.support import release1
from tests.support.monkey import Monkey
from tests.support.party import Party, send
from tests.support.seeds import seeds

SEEDS = seeds(1, 2)
MIGRATION = import_module("sheets.journal.migrations.0003_cuts")
XP = ("historique", {"motif": "Séance", "xp": 1}, "donner_xp", {"xp": 2})
GRANT = {"changement": "Un progrès de plus"}
LISTS = {
    "orpheus": XP,
    "tenebres": XP,
    "kane": ("historique", GRANT, "ecrire_avantage", {"nom": "Flair"}),
    "teocali": ("historique", GRANT, "recompenser", {"id": "corps"}),
    "sos": ("equipement", {"nom": "Torche", "usages": 5}, "objet", {"nom": "Corde"}),
}
"""By game: a list, one of its lines, and the action that adds one."""


def veteran(party, count):
    field, line, *_ = LISTS[party.app.label]
    lines = [line | {"ref": f"l{n}"} for n in range(count)]
    return party.add(party.player, "Nyx", **{field: lines})


def add_line(party, character):
    *_, action, args = LISTS[party.app.label]
    return party.act(action, character, by=party.gm, **args)


def weight(entry):
    """All that it stores, but for the ids and dates, which have one size."""
    rows = entry.changes.values("before", "after", "cuts", "title", "summary", "gauges")
    return len(json.dumps([entry.sentence, entry.script, list(rows)]))


@pytest.mark.parametrize("game", installed())
def test_a_line_and_its_undo_take_as_many_bytes_after_400_lines_as_after_10(db, game):
    party, weights = Party(game), []
    for count in (10, 400):
        character = veteran(party, count)
        start = party.sheet(character)
        entry = add_line(party, character)
        weights.append((weight(entry), weight(party.undo(entry))))
        assert party.sheet(character) == start
    # Only figures are longer.
    assert all(long - short < 20 for short, long in zip(*weights, strict=True))


def test_a_roll_that_uses_gear_does_not_keep_the_rest_of_the_bag(db):
    party, weights = Party("sos"), []
    for count in (10, 400):
        gear = [{"ref": f"l{n}", "nom": "Torche"} for n in range(count)]
        gear.append({"ref": "fleches", "nom": "Flèches", "nature": "munitions", "usages": 3})
        gear.append({"ref": "arc", "nom": "Arc", "nature": "arme", "portee": "distance"})
        archer = party.add(party.player, "Nyx", equipement=gear)
        shot = party.act("lancer", archer, action="monter_au_combat", arme="arc", dice="1 1")
        weights.append(weight(shot))
        assert party.sheet(archer).uses("munitions") == 2
    assert weights[1] - weights[0] < 40


def move_gear(party, character, chance):
    ref = chance.choice(party.sheet(character).equipement).ref
    action, args = chance.choice(
        [
            ("jeter", {"ref": ref}),
            ("objet", {"ref": ref, "nom": "Pelle"}),
            ("objet", {"nom": "Sac"}),
        ]
    )
    return party.act(action, character, **args)


def move_xp(party, character, chance):
    return party.act("donner_xp", character, by=party.gm, xp=chance.choice((-1, 1, 2)))


def evening(party, move, seed):
    """Actions, late undos and redos. Returns the sheet after each, or the refusal."""
    chance, character, entries, told = random.Random(seed), veteran(party, 12), [], []
    for _ in range(24):
        try:
            if entries and chance.random() < 0.45:
                entries.append(party.undo(chance.choice(entries[-6:])))
            else:
                entries.append(move(party, character, chance))
        except Refusal as refusal:
            told.append(str(refusal))
        entries = [entry for entry in entries if entry]
        lines = getattr(party.sheet(character), LISTS[party.app.label][0])
        told.append([line.model_dump(exclude={"ref"}) for line in lines])
    assert replay(party.app.rules.sheet, character.pk) == party.sheet(character)
    return told


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "move"), [("sos", move_gear), ("tenebres", move_xp)])
def test_an_evening_goes_as_it_would_with_whole_values(db, monkeypatch, game, move, seed):
    monkeypatch.setattr(perform, "shortened", lambda change: (change, {}))
    expected = evening(Party(game), move, seed)

    chance, whole = random.Random(seed), []

    def now_and_then(change):
        whole.append(change)
        return shortened(change) if chance.random() < 0.7 else (change, {})

    party = Party(game)
    monkeypatch.setattr(perform, "shortened", now_and_then)
    assert evening(party, move, seed) == expected
    assert Change.objects.filter(cuts__isnull=False, entry__undoes__isnull=False).exists()

    first = Entry.objects.filter(table=party.table, final=True).latest("pk")
    read = events.since(load_table(party.gm, party.table.pk), first.pk)
    assert [change for event in read for change in event.changes] == whole

    MIGRATION.store_whole_values(apps, None)
    rows = Change.objects.filter(entry__gte=first.pk).order_by("pk")
    assert [row.stored for row in rows] == whole


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", installed())
def test_any_list_of_any_game_is_read_back_as_it_was_written(db, monkeypatch, game, seed):
    """Every list and mapping is cut, however short, and compared with whole snapshots."""
    chance, whole = random.Random(seed), []

    def noted(change):
        whole.append(change)
        return shortened(change)

    party = Party(game)
    first = Entry.objects.latest("pk").pk + 1
    monkeypatch.setattr(cuts, "_SHORT", 0)
    monkeypatch.setattr(perform, "Dice", lambda: Dice(chance))
    monkeypatch.setattr(perform, "shortened", noted)
    monkey = Monkey(party, chance)
    add_line(party, party.hero)
    for _ in range(25):
        monkey.tap()
        if chance.random() < 0.3:
            entry = chance.choice(list(Entry.objects.filter(pk__gte=first).order_by("-pk")[:6]))
            assert send(monkey.gm, f"/journal/{entry.ref}/annuler/").status_code in (200, 422)

    read = events.since(load_table(party.gm, party.table.pk), first)
    assert [change for event in read for change in event.changes] == whole
    assert Change.objects.filter(cuts__isnull=False).exists()
    for hero in (party.hero, party.ally):
        assert replay(party.app.rules.sheet, hero.pk) == party.sheet(hero)


def test_a_renamed_list_is_followed_through_upgrade(party, monkeypatch):
    character = veteran(party, 20)
    entry = add_line(party, character)
    add_line(party, character)
    for row in Change.objects.filter(cuts__isnull=False):
        for side in (row.before, row.after, row.cuts):
            side["lignes"] = side.pop("historique")
        row.save()

    def upgrade(cls, stored):
        return {name.replace("lignes", "historique"): one for name, one in stored.items()}

    monkeypatch.setattr(Sheet, "upgrade", classmethod(upgrade))
    party.undo(entry)
    assert [line.xp for line in party.sheet(character).historique] == [1] * 20 + [2]


def test_a_list_that_was_changed_behind_the_journal_is_left_alone(party):
    character = veteran(party, 20)
    entry = add_line(party, character)
    (store,) = [one for one in party.app.own_stores() if one.state is party.app.rules.sheet]
    lines = party.sheet(character).dump()["historique"][1:]
    store.model.objects.filter(pk=character.pk).update(historique=lines)
    with pytest.raises(Refusal, match="Cela a changé depuis"):
        party.undo(entry)
    assert party.sheet(character).dump()["historique"] == lines


def test_new_lines_follow_those_of_release_1(db):
    with release1.loaded():
        old = release1.OldTable("tenebres")
        party = Party("tenebres")
        party.gm, party.table = old.gm, old.table
        start = party.sheet(old.hero)
        entries = [add_line(party, old.hero) for _ in range(8)]
        assert entries[-1].changes.get().cuts
        for entry in entries:
            party.undo(entry)
        assert party.sheet(old.hero) == start == replay(type(start), old.hero.pk)
