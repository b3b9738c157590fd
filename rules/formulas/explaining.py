"""Showing where a formula's result comes from."""

import math
import re

from rules.formulas.chance import Number, Result
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.functions import FUNCTIONS
from rules.formulas.syntax import Brackets, Call, Constant, Name, Node, Part, Sum, Throw
from rules.formulas.values import Scope, number, shown, truth
from rules.values import Term

_SIGNS = {"*": "×", "/": "÷", "<=": "≤", ">=": "≥", "<>": "≠", " - ": " − "}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))


def typeset(source: str) -> str:
    return _SIGN.sub(lambda sign: _SIGNS[sign[0]], source)


def readings(evaluator: Evaluator, node: Node, scope: Scope) -> list[tuple[Node, str]]:
    """Each name that the formula reads directly, with its value. One that has none is left out."""
    called = isinstance(node, Call) and node.key not in FUNCTIONS
    counted = isinstance(node, Call) and node.key in ("nb", "nb_si", "somme")
    if isinstance(node, Name | Part) or called or counted:
        try:
            return [(node, shown(evaluator.value(node, scope)))]
        except FormulaError:
            return []
    return [found for child in node.children() for found in readings(evaluator, child, scope)]


def spelled(evaluator: Evaluator, node: Node, scope: Scope, *, names: bool = True) -> str:
    """« Vigueur 3 × 2 », or without its `names` « 3 × 2 »."""
    text, place = "", node.start
    for read, value in readings(evaluator, node, scope):
        text += typeset(node.source[place : read.start])
        value = value or "vide"
        text += f"{read.text.strip('[]')} {value}" if names else value
        place = read.end
    return text + typeset(node.source[place : node.end])


def recounted(evaluator: Evaluator, source: str, scope: Scope) -> str:
    """What went into a throw: « 1d20 + Force 3 », without the terms that came to nothing."""
    text = ""
    for sign, node in addends(evaluator, evaluator.parse(source), scope):
        value = evaluator.value(node, scope)
        if isinstance(value, int) and not value:
            continue
        text += (" − " if sign < 0 else " + ") + _addend(evaluator, node, value, scope)
    return text.removeprefix(" + ").strip()


def _addend(evaluator: Evaluator, node: Node, value: Result, scope: Scope) -> str:
    if isinstance(node, Name | Part):
        return f"{_term(evaluator, node, 0, scope).label} {shown(value)}"
    if isinstance(node, Throw) and _reads_only_its_sides(node):
        return shown(value)
    if isinstance(node, Call) and node.key == "si" and isinstance(node.arguments[0], Name):
        condition = evaluator.thing(node.arguments[0], scope)
        if condition.value() is True:
            return f"{condition.label} {shown(value)}"
    return spelled(evaluator, node, scope)


def _reads_only_its_sides(node: Throw) -> bool:
    """« 1d8! » says more to a player than « 1d(Trait.Faces 8)! »."""
    others = [node.count, *(option.amount for option in node.options)]
    plain = all(one is None or isinstance(one, Constant) for one in others)
    return plain and isinstance(node.sides, Brackets)


def standing(evaluator: Evaluator, source: str, scope: Scope) -> str:
    """Why a condition fails: « Force ≥ 3 (ici, Force : 2) »."""
    node = evaluator.parse(source)
    read = {one.text: value for one, value in readings(evaluator, node, scope)}
    values = ", ".join(f"{typeset(name)} : {value or 'vide'}" for name, value in read.items())
    return f"{typeset(source)} (ici, {values})" if values else typeset(source)


def addends(
    evaluator: Evaluator, node: Node, scope: Scope, sign: int = 1
) -> list[tuple[int, Node]]:
    """The signed terms of a sum, through its brackets and the branch that each SI takes."""
    if isinstance(node, Brackets):
        return addends(evaluator, node.inner, scope, sign)
    if isinstance(node, Sum):
        return [
            found
            for own, term in node.terms
            for found in addends(evaluator, term, scope, sign * own)
        ]
    if isinstance(node, Call) and node.key == "si" and len(node.arguments) == 3:
        condition = evaluator.value(node.arguments[0], scope)
        if isinstance(condition, int | str):
            taken = node.arguments[1 if truth(condition) else 2]
            # A bare number would not say which condition brought it.
            if not isinstance(taken, Constant):
                return addends(evaluator, taken, scope, sign)
    return [(sign, node)]


def terms(evaluator: Evaluator, source: str, scope: Scope) -> list[Term]:
    """A number's breakdown. Where a term is not whole, the formula stays in one piece."""
    root = evaluator.parse(source)
    parts: list[tuple[Node, Number]] = [
        (node, sign * number(evaluator.value(node, scope)))
        for sign, node in addends(evaluator, root, scope)
    ]
    if not all(isinstance(amount, int) for _, amount in parts):
        parts = [(root, number(evaluator.value(root, scope)))]
    return [_term(evaluator, node, math.floor(amount), scope) for node, amount in parts]


def _term(evaluator: Evaluator, node: Node, amount: int, scope: Scope) -> Term:
    if isinstance(node, Constant):
        return Term("", amount)
    if isinstance(node, Name):
        return Term(evaluator.thing(node, scope).label, amount)
    if isinstance(node, Part):
        owner, part = evaluator.thing(node.owner, scope), evaluator.thing(node, scope)
        return Term(f"{owner.label} ({part.label})", amount)
    return Term(typeset(node.text), amount, text=spelled(evaluator, node, scope))
