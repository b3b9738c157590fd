"""After any sequence of actions and undos, replaying the journal gives the stored state."""

import random

import pytest

from rules.dice import Dice
from rules.records import Record
from sheets.access.seats import load_table
from sheets.journal import perform
from sheets.journal.models import Change, Entry
from sheets.journal.replay import replay
from tests.support.monkey import Monkey
from tests.support.party import Party, send
from tests.support.seeds import evenings


def disagreements(party):
    draft = load_table(party.gm, party.table.pk).draft()
    for name, id in set(Change.objects.values_list("kind", "record")):
        kind: type[Record] = draft.game.record_types[name]
        if replay(kind, id) != draft.get(kind, id):
            yield name, replay(kind, id), draft.get(kind, id)


@pytest.mark.parametrize(("game", "seed"), evenings(1, 2))
def test_the_journal_replays_to_the_stored_state(db, monkeypatch, game, seed):
    source = random.Random(seed)
    monkeypatch.setattr(perform, "Dice", lambda: Dice(source))
    party = Party(game)
    monkey = Monkey(party, source)
    for _ in range(40):
        monkey.tap()
        entries = list(Entry.objects.filter(final=False).order_by("pk"))
        if entries and source.random() < 0.3:
            undone = send(monkey.gm, f"/journal/{source.choice(entries[-6:]).ref}/annuler/")
            assert undone.status_code in (200, 422)
    assert Entry.objects.exclude(undoes=None).exists()
    assert list(disagreements(party)) == []
