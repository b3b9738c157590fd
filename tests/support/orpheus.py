"""Shorthands for tests of the Orpheus rules."""

from rules.catalogue import HouseEntry
from rules.forms import Checks, Choice, Number, Toggle
from rules.orpheus import derived
from rules.orpheus.crucible.state import Crucible
from rules.records import House, Npc


def values(table, id):
    scene = table.scene(id)
    found = derived.attributes(scene.sheet, scene.book) | derived.derived(scene.sheet, scene.book)
    return {name: value.total for name, value in found.items()}


def track(table, id):
    return str(derived.track(table.sheet(id), table.scene(id).book))


def alerts(table, id):
    return [alert.title for alert in table.game.alerts(table.scene(id))]


def offers(table, id):
    return [offer.label for prompt in table.prompts(id).values() for offer in prompt.offers]


def problems(table, id):
    return [one.message for one in table.game.problems(table.sheet(id), table.scene(id).book)]


def atouts(**levels):
    return [{"id": id, "niveau": level} for id, level in levels.items()]


def earned(xp):
    return [{"ref": "gain", "motif": "Chapitre 1", "xp": xp}]


def shown(*ids):
    return {"souillures": ids, "manifestees": [{"id": id} for id in ids]}


def crucible(table):
    return table.scene().shared(Crucible)


def grant(table, *ids):
    """Give the Crucible these entries, with a pot that pays for them and leaves nothing."""
    for id in ids:
        table.put("table", crucible(table).but(credit=99))
        table.act("crucible_prendre_mj", id=id)
    table.put("table", crucible(table).but(credit=0))


def bonus(table, id, action="jet", **args):
    """What the roll card adds to the die."""
    formula = table.form(action, id, **args).throw.formula
    return int(formula.removeprefix("d10").replace("−", "-").replace(" ", "") or 0)


def tick(table, id, label, action="jet", **args):
    """The key of the roll card's box with this label."""
    (boxes,) = [
        p for p in table.form(action, id, **args).parts if getattr(p, "name", "") == "coches"
    ]
    return next(option.value for option in boxes.options if label in option.label)


def npc(table, name="Le Liftier", profile="esprit", *, revealed=True, **stats):
    """A short-form NPC, as the GM's dialog makes it."""
    numbers = {f"{profile}_{id}": value for id, value in stats.items()}
    table.act("pnj_creer", nom=name, profil=profile, visible=revealed, **numbers)
    return next(id for id, one in table.world.all(Npc).items() if one.name == name)


def house(table, kind, id, **data):
    entry = HouseEntry(kind=kind, data={"id": id, "name": id.title(), "origin": "house"} | data)
    table.put(f"maison_{id}", House(entry=entry))


def filled(form, chance):
    """Random arguments for a form."""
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
