"""A table in memory, to test rules without a database."""

import json
import random
from dataclasses import replace
from pathlib import Path

from rules import engine, registry
from rules.changes import Conflict
from rules.dice import Dice, TypedDice
from rules.draft import Actor, Draft, new_id
from rules.engine.world import MemoryWorld
from rules.files import character
from rules.history.events import Event
from rules.history.scripts import Script, record
from rules.history.undoing import plan
from rules.records import TableState
from rules.rolls import Prompt, Roll
from rules.scene import Scene

FIXTURES = Path(__file__).parent.parent / "fixtures"


def example(game):
    return json.loads((FIXTURES / "v1" / f"{game}.json").read_text("utf-8"))


def expected(game):
    return json.loads((FIXTURES / "v1" / "expected.json").read_text("utf-8"))[game]


class Simulation:
    def __init__(self, game, *, table=True, seed=0, **rulings):
        self.game = registry.game(game)
        self.world = MemoryWorld("table" if table else "")
        self.random = random.Random(seed)
        self.rulings = rulings
        self.events, self.results = [], []
        if table:
            self.put("table", TableState(rulings=rulings))

    def put(self, id, record):
        self.world.records[record.record_kind, id] = record
        return id

    def add(self, name=None, stage="play", **fields):
        """The game's example character, with some fields replaced. Returns its id."""
        data = example(self.game.id) | {"stage": stage, "rulings": self.rulings}
        data |= {"name": name or data["name"], "sheet": data["sheet"] | fields}
        return self.put(new_id(), character.parse(data).sheet)

    def blank(self):
        return self.put(new_id(), self.game.new_sheet(self.world.book(self.game)))

    def draft(self, gm=False, dice=None):
        source = Dice(self.random) if dice is None else TypedDice(dice)
        return Draft(self.game, self.world, Actor("MJ" if gm else "Léa", gm), source)

    def scene(self, subject="", gm=False):
        return Scene(self.draft(gm), subject)

    def sheet(self, id):
        return self.scene(id).sheet

    def act(self, action, subject="", /, *, gm=False, dice=None, secret=False, **args):
        intent = engine.Intent(action, subject, args, secret=secret)
        return self.perform(intent, gm or not subject, dice)

    def perform(self, intent, gm=False, dice=None):
        result, script = record(self.draft(gm, dice), intent)
        return self._keep(result, intent.action, Script.parse(script.dump()))

    def call(self, function, subject="", /, *args, dice=None):
        """Run a hook of the game, such as `pass_time`, as the GM and as one entry."""
        draft = self.draft(True, dice)
        function(Scene(draft, subject), *args)
        return self._keep(engine.conclude(draft, "", "action"))

    def form(self, action, subject="", /, *, gm=False, **args):
        return engine.ask(self.draft(gm or not subject), engine.Intent(action, subject, args))[0]

    def prompts(self, subject):
        return {id: p for id, p in self.world.all(Prompt).items() if p.character == subject}

    def answer(self, subject, label, /, *, gm=False, dice=None, **args):
        """Tap the newest offer whose label contains `label`."""
        for id, prompt in reversed(self.prompts(subject).items()):
            for index, offer in enumerate(prompt.offers):
                if label in offer.label:
                    intent = engine.Intent(offer.action, subject, args, id, index)
                    return self.perform(intent, gm or not subject, dice)
        raise AssertionError(f"No offer {label!r} in {list(self.prompts(subject).values())}")

    def slip(self, result):
        return self.world.get(Roll, result.roll).slip

    def undo(self, result, together=False):
        """As the journal does it. Entries in the way are a `Conflict`, or go `together`."""
        id = next(id for id, one in enumerate(self.results, 1) if one is result)
        planned = plan(self.game, self.world, lambda first: self.events[first - 1 :], id)
        if planned.in_the_way and not together:
            raise Conflict(" ; ".join(self.events[id - 1].sentence for id in planned.in_the_way))
        for other in planned.in_the_way:
            self.events[other - 1] = replace(
                self.events[other - 1], undone_with=len(self.events) + 1
            )
        draft = self.draft(gm=True)
        draft.edits |= planned.states
        return self._keep(engine.conclude(draft, "", result.topic, undoing=True), undoes=id)

    def invert(self, result):
        """Take an entry's recorded changes back, whatever came since."""
        changes = [row.change for row in result.rows]
        return self._keep(engine.undo(self.draft(gm=True), changes, "", result.topic))

    def _keep(self, result, action="", script=None, undoes=None):
        changes = [row.change for row in result.rows]
        event = Event(len(self.events) + 1, action, result.sentence, changes, script)
        self.events.append(replace(event, secret=result.secret, undoes=undoes))
        self.results.append(result)
        for row in result.rows:
            if row.state is None:
                del self.world.records[row.change.kind, row.change.id]
            else:
                self.put(row.change.id, row.state)
        return result
