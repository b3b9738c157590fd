"""Which of a definition's rolls the GM may ask for, and which answers the GM gives."""

from rules.askable import Askable
from rules.blocks.acting import name_of
from rules.blocks.asking import argument
from rules.definitions.deeds import Question, Roll
from rules.definitions.definition import Definition
from rules.definitions.sheet import Group


def askable(definition: Definition, roll: Roll, request: str) -> Askable:
    """A tick is left to the player, since it usually spends something of theirs."""
    asked = [one for one in roll.questions if not one.hidden]
    members = [one for one in asked if one.kind == "member"]
    common = [one for one in members if _everyone_has(definition, one)]
    traits = [one for one in common[:1] if not one.optional]
    optional = [one for one in asked if one.kind in ("number", "choice") or one in common]
    return Askable(
        request,
        name_of(roll),
        roll.name,
        tuple(map(argument, traits)),
        tuple(argument(one) for one in optional if one not in traits),
        any(one not in common and not one.optional for one in members),
    )


def _everyone_has(definition: Definition, question: Question) -> bool:
    return any(isinstance(block, Group) for block in definition.named(question.among))
