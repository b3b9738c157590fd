"""A definition's steps of creation, each with the problems that it owns."""

from rules.blocks import budgeting, constraints
from rules.definitions.definition import Definition, Readable
from rules.definitions.growth import Step as Planned
from rules.definitions.sheet import Group
from rules.formulas.errors import FormulaError
from rules.formulas.parsing import parse
from rules.formulas.syntax import Name, walk
from rules.game import Step

_REVIEW = "relecture"


def planned(definition: Definition) -> tuple[Planned, ...]:
    """A game that plans none is made in one step."""
    if definition.steps:
        return definition.steps
    names = tuple(block.name for block in (*definition.groups, *definition.lists))
    return (Planned(name="Fiche", title="Remplissez sa fiche", blocks=names),)


def step_id(step: Planned) -> str:
    """The core's last step has taken one address."""
    return f"{step.id}_1" if step.id == _REVIEW else step.id


def _ids(blocks: list[Readable]) -> set[str]:
    inner = (field.id for block in blocks if isinstance(block, Group) for field in block.fields)
    return {block.id for block in blocks} | set(inner)


def _read_by(definition: Definition, formula: str) -> set[str]:
    try:
        nodes = walk(parse(formula, definition.joined))
    except FormulaError:
        return set()
    return _ids(definition.named(node.key for node in nodes if isinstance(node, Name)))


def steps(definition: Definition) -> tuple[Step, ...]:
    """A budget goes with the first step that it bears on, and a constraint with the last."""
    plans = planned(definition)
    held = [_ids(definition.named(step.blocks)) for step in plans]
    owned = [set(ids) for ids in held]
    for budget in definition.budgets:
        over = _ids(definition.named(budget.over))
        for place in [place for place, ids in enumerate(held) if ids & over][:1]:
            owned[place].add(budgeting.field_of(budget))
    for constraint in definition.constraints:
        read = _read_by(definition, constraint.requires)
        for place in [place for place, ids in enumerate(held) if ids & read][-1:]:
            owned[place].add(constraints.field_of(constraint))
    return tuple(
        Step(step_id(step), step.name, step.title or step.name, step.help, tuple(sorted(ids)))
        for step, ids in zip(plans, owned, strict=True)
    )
