"""Through the pages and the database: an undo gives the same taps made without that one."""

import random

import pytest

from rules.dice import Dice
from rules.history import scripts
from rules.rolls import Roll
from sheets.journal import perform
from sheets.journal.models import Entry
from tests.support import monkey
from tests.support.party import Party, send
from tests.support.release1 import rolled_back
from tests.support.seeds import evenings


def state(party):
    scene = party.scene()
    kinds = [kind for kind in scene.game.record_types.values() if kind is not Roll]
    return [scene.shared(kind) if kind.one_per_table else scene.all(kind) for kind in kinds]


@pytest.mark.parametrize(("game", "seed"), evenings(1, 2))
def test_undoing_any_tap_gives_the_same_taps_without_it(db, monkeypatch, game, seed):
    party, taps = Party(game), {}

    def tap(number, client, url, data):
        monkeypatch.setattr(perform, "Dice", lambda: Dice(random.Random(number)))
        monkeypatch.setattr(scripts, "new_seed", lambda: str(number))
        return send(client, url, **data)

    def noted(client, url, page, **data):
        latest, sent = Entry.objects.latest("pk"), (len(taps), client, url, data)
        response = tap(*sent)
        if Entry.objects.latest("pk") != latest:
            taps[Entry.objects.latest("pk").ref] = sent
        return response

    monkeypatch.setattr(monkey, "send", noted)
    player, after_undo = monkey.Monkey(party, random.Random(seed)), {}
    with rolled_back():
        while len(taps) < 10:
            player.tap()
        played = state(party)
        for ref in taps:
            with rolled_back():
                if send(player.gm, f"/journal/{ref}/annuler/").status_code == 200:
                    after_undo[ref] = state(party)
                else:
                    assert state(party) == played

    assert len(after_undo) >= 5
    for undone, found in after_undo.items():
        with rolled_back():
            for ref, sent in taps.items():
                if ref != undone:
                    tap(*sent)
            assert found == state(party), taps[undone]
