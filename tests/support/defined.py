"""A table in memory that plays a definition."""

import tomllib
from fractions import Fraction

from rules import registry
from rules.blocks import asking
from rules.blocks.chances import outcome_chances
from rules.blocks.reader import Reader
from rules.checks.checking import checked, faults, game_of
from rules.definitions import files
from rules.definitions.definition import find
from rules.draft import new_id
from rules.files import character
from rules.records import Npc
from rules.text import slug
from tests.support.simulation import FIXTURES, Simulation

HAUTE_COMBE = FIXTURES / "definitions" / "haute_combe.toml"


def haute_combe():
    return files.read(HAUTE_COMBE.read_bytes())


def shipped(id, **options):
    return Defined(registry.game(id).definition, **options)


def definition(text, name="Essai"):
    """From the body of a TOML file."""
    return files.parse({"format": "tablee.game", "version": 1, "name": name} | tomllib.loads(text))


def told(text):
    """Each fault of such a body, as `tablee game check` prints it."""
    game = game_of(definition(text))
    return [fault.told(game.definition) for fault in faults(game)]


def out_of(whole, *parts):
    return [Fraction(part, whole) for part in parts]


class Defined(Simulation):
    def __init__(self, definition, **options):
        super().__init__("kane", **options)
        self.game = checked(definition)

    def hero(self, name="Maëlle", stage="play", rows=(), **fields):
        """`rows` are (list, name) pairs. One is its list's entry of that name, if there is one."""
        own = self.game.definition
        entries = {(plan.id, item.name): item.id for plan in own.lists for item in plan.entries}
        lines = [{"list": id, "name": row, "entry": entries.get((id, row), "")} for id, row in rows]
        data = {"format": "tablee.character", "version": 1, "game": self.game.id, "name": name}
        data |= {"stage": stage, "definition": files.dump(own)}
        data["blocks"] = {"fields": fields, "rows": lines}
        return self.put(new_id(), character.parse(data).sheet)

    def npc(self, name, **args):
        self.act("pnj_creer", nom=name, visible=True, **args)
        return next(id for id, npc in self.world.all(Npc).items() if npc.name == name)

    def value(self, id, formula):
        reader = Reader.of(self.scene(id))
        return reader.evaluator.run(formula, reader)

    def values(self, id, *formulas):
        return [self.value(id, formula) for formula in formulas]

    def chances(self, id, roll, **answers):
        """Each outcome's, in the roll's order, within what a dialog may spend on them."""
        deed = find(self.game.definition.rolls, roll)
        return list(outcome_chances(asking.begin(self.scene(id), deed, answers)).values())

    def offers(self, id):
        return [offer.label for prompt in self.prompts(id).values() for offer in prompt.offers]

    def alerts(self, id):
        return [alert.title for alert in self.game.alerts(self.scene(id))]

    def price(self, id, member):
        scene = self.scene(id)
        return self.game.prices(scene.sheet, scene.book)[member]

    def row(self, id, name):
        return next(row.ref for row in self.sheet(id).block_rows if slug(row.name) == slug(name))

    def problems(self, id):
        scene = self.scene(id)
        return [one.message for one in self.game.open_problems(scene.sheet, scene.book)]
