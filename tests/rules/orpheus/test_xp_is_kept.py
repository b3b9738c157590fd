"""Buying and refunding in any order neither makes XP nor loses any."""

import contextlib
import random

import pytest

from rules.dots.advancement import refundable
from rules.errors import Refusal
from rules.orpheus.entries import CRUCIBLE
from tests.support.orpheus import crucible, earned
from tests.support.simulation import Simulation

GOODS = (
    "souillures.brute",
    "souillures.dard",
    "souillures.carapace",
    "horreurs.puppetry",
    "horreurs.inhabit",
    "vitalite",
)


def worth(sheet):
    """The book's price of what the example character has gained, bought in one go."""
    souillures = sum(2 * owned for owned in range(4, len(sheet.souillures) + 1))
    vitalite = sum(2 * niveau for niveau in range(6, sheet.vitalite + 1))
    return souillures + vitalite + 15 * (len(sheet.horreurs) - 2)


@pytest.mark.parametrize("seed", range(3))
def test_a_characters_own_purchases(seed):
    table, chance = Simulation("orpheus"), random.Random(seed)
    id = table.add(historique=earned(70))
    for _ in range(60):
        lines = refundable(table.sheet(id).historique)
        with contextlib.suppress(Refusal):
            if lines and chance.random() < 0.4:
                table.act("rembourser", id, ligne=chance.choice(lines).ref)
            else:
                table.act("acheter", id, cle=chance.choice(GOODS))
        assert table.sheet(id).xp + worth(table.sheet(id)) <= 70
    assert len(table.sheet(id).historique) > 20
    for line in reversed(refundable(table.sheet(id).historique)):
        table.act("rembourser", id, ligne=line.ref)
    assert (table.sheet(id).xp, worth(table.sheet(id))) == (70, 0)


def held_value(table):
    """Dots of atouts less dots of faiblesses, by the catalogue; a replaced step counts nothing."""
    book = table.scene().book
    entries = [book.get(CRUCIBLE, held.entree) for held in crucible(table).acquis]
    total = 0
    for entry in entries:
        replaced = set()
        for other in entries:
            step = other
            while step.replaces:
                replaced.add(step.replaces)
                step = book.get(CRUCIBLE, step.replaces)
        if entry.id not in replaced:
            faiblesse = book.get(CRUCIBLE, entry.parent or entry.id).faiblesse
            total += -entry.dots if faiblesse else entry.dots
    return total


@pytest.mark.parametrize("seed", range(4))
def test_the_crucibles_stakes(seed):
    table, chance = Simulation("orpheus"), random.Random(seed)
    ids = [table.add(historique=earned(40)) for _ in range(3)]
    entries, bought = table.scene().book.all(CRUCIBLE), set()
    for _ in range(250):
        id, held, draw = chance.choice(ids), crucible(table).acquis, chance.random()
        with contextlib.suppress(Refusal):
            if draw < 0.25:
                table.act("miser", id, xp=chance.randint(-4, 8))
            elif draw < 0.3:
                table.act(chance.choice(["retraite", "reprendre", "reprendre"]), id)
            elif draw < 0.45 and held:
                table.act("crucible_rendre", id, ref=chance.choice(held).ref)
            else:
                entry = chance.choice(entries).id
                table.act("crucible_prendre", id, id=entry, seul=chance.random() < 0.2)
                bought.add(entry)
        pot = crucible(table).cagnotte + crucible(table).credit
        assert sum(table.sheet(one).xp for one in ids) + pot + held_value(table) == 120
    assert len(bought) > 8
