"""Creation by chance: a budget's draw, and « Au hasard » for all that is left."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rules.actions import Actions, Args
from rules.blocks import chances, constraints, slips, writing
from rules.blocks.budgeting import Allotment
from rules.blocks.catalogue import ListEntry
from rules.blocks.reader import Reader, definition_of
from rules.definitions.definition import with_id
from rules.definitions.growth import Budget
from rules.definitions.sheet import List
from rules.errors import Refusal
from rules.forms import Form, Hidden, Notice, Throw
from rules.formulas.errors import FormulaError
from rules.formulas.throwing import Thrown, throw
from rules.formulas.values import number, shown
from rules.rolls import Slip
from rules.scene import Scene
from rules.state import Id
from rules.text import count, listing

actions = Actions()
AnyScene = Scene[Any, Any]
Move = Callable[[], object]
_MOST_MOVES = 200
"""For one budget, since a cost may well stay at zero however high a field goes."""
_MOST_WORK = 30_000
"""For one tap, in moves, rows and constraints weighed. What is left waits for the next tap."""


class Patience:
    def __init__(self) -> None:
        self.left = _MOST_WORK


class Draw(Args):
    budget: Id

    def allotment(self, scene: AnyScene) -> Allotment:
        reader = Reader.of(scene)
        budget = with_id(reader.definition.budgets, self.budget)
        if budget is None or budget.kind != "dice":
            raise Refusal("Ce tirage n’existe pas, ou plus, dans ce jeu.")
        allotment = Allotment(reader, budget)
        if allotment.values() is not None and not scene.arbiter:
            raise Refusal("Les dés sont déjà lancés : seul le MJ peut refaire ce tirage.")
        return allotment


def _draw_form(scene: AnyScene, args: Draw) -> Form:
    allotment = args.allotment(scene)
    reader, fields = allotment.reader, allotment.fields
    dice = [reader.evaluator.run(allotment.budget.dice, field.scope) for field in fields]
    names = Notice(f"Dans l’ordre : {listing(field.label for field in fields)}.")
    formula = f"{count(len(dice), 'fois', 'fois')} {shown(dice[0])}" if dice else "Rien à tirer"
    card = Throw(formula, hint=chances.spread(dice[0]) if dice else "")
    return Form(
        allotment.budget.name, [Hidden("budget"), names], "Lancer", slips.with_signs(card, *dice)
    )


@actions.add("bloc_tirage", form=_draw_form, stage="creation", topic="jet")
def draw(scene: AnyScene, args: Draw) -> str:
    allotment = args.allotment(scene)
    throws = _draw(scene, allotment)
    totals = ", ".join(shown(thrown.total) for thrown in throws)
    scene.show(Slip(title=allotment.budget.name, headline=totals, dice=slips.dice_of(throws)))
    return f"{scene.name}, {allotment.budget.name} : {totals}"


def _draw(scene: AnyScene, allotment: Allotment) -> list[Thrown]:
    run, formula = allotment.reader.evaluator.run, allotment.budget.dice
    throws = [
        throw(run(formula, field.scope), slips.source(scene.dice)) for field in allotment.fields
    ]
    values = [
        max(field.low(), min(field.high(), int(number(thrown.total) // 1)))
        for field, thrown in zip(allotment.fields, throws, strict=True)
    ]
    cells = {allotment.key: " ".join(map(str, values))}
    scene.update(block_fields=scene.sheet.block_fields | cells)
    for field, value in zip(allotment.fields, values, strict=True):
        writing.store(scene, field, writing.as_cell(field, value))
    return throws


def complete(scene: AnyScene) -> None:
    patience = Patience()
    _choose(scene, patience)
    for budget in definition_of(scene).budgets:
        with suppress(FormulaError):  # The sheet's problems say so.
            reader = Reader.of(scene)
            if reader.evaluator.holds(budget.when, reader):
                _settle(scene, Allotment(reader, budget), patience)


def _choose(scene: AnyScene, patience: Patience) -> None:
    """What must be chosen, and the texts for which the game has ideas."""
    for field in definition_of(scene).fields:
        filled = Reader.of(scene).thing(field)
        if field.kind == "choice" and field.required and filled.chosen.option is None:
            cells = [option.id for option in filled.chosen.options]
        elif field.kind == "text" and not filled.text():
            taken = scene.sheet.block_fields.values()
            cells = [idea for idea in field.ideas if idea not in taken]
        else:
            continue
        _try_one(scene, [partial(writing.store, scene, filled, cell) for cell in cells], patience)


def _try_one(
    scene: AnyScene,
    moves: Sequence[Move],
    patience: Patience,
    fits: Callable[[], bool] = lambda: True,
) -> bool:
    """Make one of the moves, at random among those that fit and break no constraint."""
    if not moves or patience.left < 0:
        return False
    left, before, definition = list(moves), _broken(scene), definition_of(scene)
    while left and patience.left >= 0:
        move, sheet = scene.dice.pick(left), scene.sheet
        patience.left -= len(moves) + len(sheet.block_rows) + len(definition.constraints)
        move()
        with suppress(FormulaError):
            if fits() and _broken(scene) <= before:
                return True
        scene.put(scene.id, sheet)
        left.remove(move)
    return False


def _broken(scene: AnyScene) -> set[str]:
    reader = Reader.of(scene)
    return {one.id for one in reader.definition.constraints if constraints.broken(reader, one)}


def _settle(scene: AnyScene, allotment: Allotment, patience: Patience) -> None:
    if allotment.budget.kind == "points":
        for _ in range(_MOST_MOVES):
            if not _spend_some(scene, allotment.budget, patience):
                return
    elif allotment.values() is None:
        throws = _draw(scene, allotment)
        scene.note(f"{allotment.budget.name} : {', '.join(shown(one.total) for one in throws)}")
    else:
        _place(scene, allotment)


def _place(scene: AnyScene, allotment: Allotment) -> None:
    """A field that already holds one of the values keeps it."""
    values = allotment.values() or []
    waiting = list(allotment.fields)
    if not allotment.budget.in_order or allotment.budget.kind == "array":
        for field in sorted(allotment.fields, key=lambda field: field.stored is None):
            if field.stored is not None and field.points() in values:
                values.remove(field.points())
                waiting.remove(field)
        values = [values.pop(values.index(scene.dice.pick(values))) for _ in waiting]
    for field, value in zip(waiting, values, strict=True):
        writing.store(
            scene, field, writing.as_cell(field, max(field.low(), min(field.high(), value)))
        )


def _spend_some(scene: AnyScene, budget: Budget, patience: Patience) -> bool:
    allotment = Allotment(Reader.of(scene), budget)
    left = allotment.tally().left
    if left <= 0:
        return False
    moves: list[Move] = []
    for field in allotment.fields:
        # Large budgets go by handfuls, which also gives a character strong points.
        room = allotment.bounds(field)[1] - field.points()
        gain = min(room, max(1, left // 5) if left > 25 else 1)
        if gain > 0:
            cell = writing.as_cell(field, field.points() + gain)
            moves.append(partial(writing.store, scene, field, cell))
    for plan in allotment.lists:
        moves += [
            partial(writing.add_row, scene, plan, entry.name, entry, {})
            for entry in available(allotment.reader, plan)
            if not any(row.stored.entry == entry.id for row in allotment.rows)
        ]
    overspent = _overspent(scene, budget)
    return _try_one(scene, moves, patience, lambda: _overspent(scene, budget) <= overspent)


def _overspent(scene: AnyScene, budget: Budget) -> set[str]:
    """Among the budgets in force that share something with this one."""
    reader = Reader.of(scene)
    members = {one.id for one in reader.members(budget.over)}
    return {
        other.id
        for other in reader.definition.budgets
        if other.kind == "points"
        and (other is budget or any(one.id in members for one in reader.members(other.over)))
        and reader.evaluator.holds(other.when, reader)
        and Allotment(reader, other).tally().left < 0
    }


def available(reader: Reader, plan: List) -> list[ListEntry]:
    """The entries of a list whose prerequisites the sheet meets."""
    listed = reader.thing(plan)
    return [one for one in listed.entries() if not constraints.lacking(reader, listed.trial(one))]
