"""A random evening in memory, in any game, written down so that it can be played another way."""

import random
from dataclasses import dataclass
from typing import Literal, get_args, get_origin
from unittest.mock import patch

from rules import engine, forms
from rules.dice import Dice
from rules.draft import Actor, Draft, seeded_ids
from rules.engine.world import MemoryWorld
from rules.errors import Refusal
from rules.history import scripts
from rules.records import Npc
from rules.rolls import Prompt, Roll
from tests.support.simulation import Simulation


@dataclass(frozen=True)
class Step:
    intent: engine.Intent
    gm: bool
    seed: int
    """Fixes its dice, and the ids of what it creates."""


def outcome(game, start, steps):
    """The state after these steps, by the engine alone. A refused step changes nothing."""
    world = MemoryWorld("table")
    world.records = dict(start)
    for step in steps:
        draft = Draft(game, world, Actor("", step.gm), Dice(random.Random(step.seed)))
        try:
            with seeded_ids(str(step.seed)):
                rows = engine.run(draft, step.intent).rows
        except Refusal:
            continue
        world.records |= {(row.change.kind, row.change.id): row.state for row in rows}
        world.records = {key: one for key, one in world.records.items() if one is not None}
    return state(world)


def state(world):
    """Sheets, NPCs, the table's records and the open prompts. Slips stay as they were seen."""
    return {
        key: record.dump()
        for key, record in world.records.items()
        if not isinstance(record, Roll)
        and not (isinstance(record, Prompt) and record.dismissed)
        and not (record.one_per_table and record == type(record)())
    }


class Evening:
    """It dwells on a few actions, so that they meet one another."""

    def __init__(self, game, seed):
        self.sim, self.random = Simulation(game), random.Random(f"{game} {seed}")
        self.game, self.steps = self.sim.game, {}
        with seeded_ids("cast"):
            self.heroes = [self.sim.add("Maud"), self.sim.add("Idris")]
        actions = [one for one in self.game.all_actions if one.who != "offer"]
        actions = [one for one in actions if one.stage != "creation"]
        self.focus = [one for one in actions if one.name == "temps"]
        for topics, size in ((("compteur",), 5), (("jet", "action"), 5), (("progression",), 3)):
            found = [one for one in actions if one.topic in topics]
            self.focus += self.random.sample(found, min(size, len(found)))
        self.focus += self.random.sample(actions, 4)
        self.start = dict(self.sim.world.records)
        self._try(engine.Intent("pnj_creer", "", {"nom": "Brute", "visible": True}), True)
        self._try(engine.Intent("donner_xp", self.heroes[0], {"xp": 12}), True)

    def play(self):
        """One more entry, whose id is returned."""
        while True:
            intent, gm = self._answer() or self._choice()
            if self._try(self._filled(intent, gm), gm):
                return len(self.sim.events)

    def _try(self, intent, gm):
        step = Step(intent, gm, self.random.getrandbits(48))
        self.sim.random = random.Random(step.seed)
        try:
            with patch.object(scripts, "new_seed", lambda: str(step.seed)):
                self.sim.perform(intent, gm)
        except Refusal:
            return False
        self.steps[len(self.sim.events)] = step
        return True

    def _answer(self):
        prompts = list(self.sim.world.all(Prompt).items())
        if not prompts or self.random.random() < 0.7:
            return None
        id, prompt = self.random.choice(prompts)
        index, gm = self.random.randint(0, len(prompt.offers)), prompt.audience() == "gm"
        if index == len(prompt.offers):
            name = "ignorer" if prompt.character else "classer"
            return engine.Intent(name, prompt.character, {"proposition": id}), gm
        return engine.Intent(prompt.offers[index].action, prompt.character, {}, id, index), gm

    def _choice(self):
        action = self.random.choice(self.focus)
        subjects = {
            "sheet": [*self.heroes, self.heroes[0], self.heroes[0]],
            "npc": list(self.sim.world.all(Npc)) or [""],
            "table": [""],
        }
        subject = self.random.choice(subjects[action.on])
        args = {}
        for name, field in action.args.model_fields.items():
            if field.is_required() or self.random.random() < (0.2 if action.form else 0.7):
                args |= self._argument(name, field.annotation, subject)
        if "cle" in action.args.model_fields and action.on == "sheet":
            scene = self.sim.scene(subject)
            args["cle"] = self.random.choice(sorted(self.game.prices(scene.sheet, scene.book))[::9])
        secret = action.topic == "jet" and self.random.random() < 0.1
        gm = secret or action.who == "gm" or action.on != "sheet"
        return engine.Intent(action.name, subject, args, secret=secret), gm

    def _argument(self, name, annotation, subject):
        if annotation is int:
            return {name: self.random.choice((-2, -1, -1, 1, 1, 2, 3))}
        if get_origin(annotation) is Literal:
            return {name: self.random.choice(get_args(annotation))}
        if annotation is str:
            records = self.sim.world.records
            own = [one.dump() for key, one in records.items() if key[1] == subject]
            return {name: self.random.choice([*_names(own), *(id for _, id in records)])}
        return {}

    def _filled(self, intent, gm):
        args, pick = dict(intent.args), self.random.choice
        for _ in range(2):  # A choice may bring up other fields.
            asked = engine.Intent(intent.action, intent.subject, args, intent.prompt, intent.offer)
            try:
                form, given = engine.ask(self.sim.draft(gm), asked)
            except Refusal:
                break
            for part in form.parts:
                if not isinstance(part, forms.Field) or part.name in args:
                    continue
                if isinstance(part, forms.Choice) and part.options:
                    args[part.name] = pick(part.options).value
                elif isinstance(part, forms.Checks):
                    args[part.name] = [one.value for one in part.options if pick((0, 1))]
                elif isinstance(part, forms.Toggle):
                    args[part.name] = pick((False, False, True))
                elif isinstance(part, forms.Number):
                    args[part.name] = min(part.high, max(part.low, pick((0, 1, 2, 4))))
                elif isinstance(part, forms.Text):
                    args[part.name] = pick(("Corde", "Lanterne"))
                elif getattr(given, part.name) is not None:
                    args[part.name] = getattr(given, part.name)
            if form.buttons:
                args |= pick(form.buttons).args
        return engine.Intent(**{**vars(intent), "args": args})


def _names(value):
    """The refs and keys in a record, any of which a button might carry."""
    for item in value:
        if isinstance(item, dict):
            yield from [item["ref"]] * 5 if "ref" in item else ()
            for inner in item.values():
                if isinstance(inner, dict):
                    yield from inner
                elif isinstance(inner, list):
                    yield from _names(inner)
