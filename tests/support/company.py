"""What the tests of the GM's actions share."""

from rules import registry
from rules.records import Npc

GAMES = registry.game_ids()
SHIPPED = registry.shipped_ids()
FIGHTING = [id for id in GAMES if registry.game(id).has_initiative]


def add_npc(sim, name, **args):
    result = sim.act("pnj_creer", nom=name, **args)
    return next(row.change.id for row in result.rows if isinstance(row.state, Npc))


def add_sheet_npc(sim, name):
    id = sim.add(name)
    return sim.put(id, sim.sheet(id).but(npc=True))


def overheard(result):
    """All of an entry that some player may receive; empty if none hears of it."""
    rows = [row for row in result.rows if row.audience != "gm"]
    if not rows and not result.public:
        return ""
    return repr([result.sentence, rows])
