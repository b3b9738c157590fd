"""Working a formula out, exactly, in a scope that says what its names stand for."""

from collections.abc import Callable, Sequence
from functools import cached_property

from rules.formulas import arithmetic, limits
from rules.formulas.chance import Chance, Mix, Number, Result, Scalar, bounded
from rules.formulas.errors import FormulaError
from rules.formulas.functions import FUNCTIONS, Function
from rules.formulas.parsing import parse
from rules.formulas.syntax import (
    Brackets,
    Call,
    Constant,
    Name,
    Node,
    Operation,
    Part,
    Sum,
    Throw,
)
from rules.formulas.values import Known, Layers, Scope, Thing, closest, exact, number, truth
from rules.text import shorten

_CONSTANTS = {"vrai": True, "faux": False}
_WANTED = {"nb", "nb_si", "grande_valeur"}
"""The functions whose first argument has to be a list, a group or dice."""


class Evaluator:
    """It counts its steps, so one serves a single page or action."""

    def __init__(self, joined: frozenset[str] = frozenset(), steps: int = limits.STEPS) -> None:
        self.joined = joined
        self.steps_left = steps
        self._depth = 0

    def parse(self, source: str) -> Node:
        return parse(source, self.joined if "-" in source else frozenset())

    def run(self, source: str, scope: Scope) -> Result:
        return self.value(self.parse(source), scope)

    def number(self, source: str, scope: Scope) -> Number:
        node = self.parse(source)
        return self._as(number, node, scope)

    def holds(self, source: str, scope: Scope) -> bool:
        """No condition at all holds."""
        if not source:
            return True
        return bool(self._as(truth, self.parse(source), scope))

    def _as(self, convert: Callable[[Result], Number], node: Node, scope: Scope) -> Number:
        try:
            return convert(self.value(node, scope))
        except FormulaError as error:
            raise error.at(node.source, node.start, node.end) from None

    def value(self, node: Node, scope: Scope) -> Result:
        if isinstance(node, Constant):
            return node.value
        self.steps_left -= 1
        self._depth += 1
        try:
            if self.steps_left < 0:
                raise FormulaError("Ce calcul demande trop d’opérations.", "size")
            if self._depth > limits.NESTING:
                raise FormulaError("Ce calcul emboîte trop de valeurs.", "size")
            return self._work_out(node, scope)
        except FormulaError as error:
            error.at(node.source, node.start, node.end)
            raise
        finally:
            self._depth -= 1

    def _work_out(self, node: Node, scope: Scope) -> Result:
        if isinstance(node, Name | Part):
            return self.thing(node, scope).value()
        if isinstance(node, Sum):
            return arithmetic.added([(sign, self.value(term, scope)) for sign, term in node.terms])
        if isinstance(node, Operation):
            left, right = self.value(node.left, scope), self.value(node.right, scope)
            return arithmetic.operated(node.sign, left, right)
        if isinstance(node, Brackets):
            return self.value(node.inner, scope)
        if isinstance(node, Throw):
            return self._dice(node, scope)
        assert isinstance(node, Call)
        if node.key in FUNCTIONS:
            return self._call(FUNCTIONS[node.key], node, scope)
        return self.thing(node, scope).value()

    # Names

    def thing(self, node: Node, scope: Scope) -> Thing:
        if isinstance(node, Name):
            return self.named(node, scope)
        if isinstance(node, Part):
            owner = self.thing(node.owner, scope)
            return self.named(node.name, owner, owner.label)
        if isinstance(node, Call) and node.key not in FUNCTIONS:
            return self._look_up(node, scope)
        return Known(node.text, self.value(node, scope))

    def named(self, name: Name, scope: Scope, owner: str = "") -> Thing:
        found = scope.find(name.key)
        if found is not None:
            return found
        if name.key in _CONSTANTS and not owner:
            return Known(name.text, _CONSTANTS[name.key])
        raise self._lacking(name, list(scope.names()), owner)

    def _lacking(self, name: Node, known: list[str], owner: str) -> FormulaError:
        self.steps_left -= len(known)  # The search for the nearest one.
        return _UnknownName(name.text, known, owner).at(name.source, name.start, name.end)

    def _look_up(self, node: Call, scope: Scope) -> Thing:
        if not isinstance(node.callee, Name) or scope.find(node.key) is None:
            known = [*(function.name for function in FUNCTIONS.values()), *scope.names()]
            raise self._lacking(node.callee, known, "")
        table = self.named(node.callee, scope)
        if len(node.arguments) != 1:
            raise FormulaError(f"Une table se lit avec une seule clé : {table.label}(clé).")
        key = self.value(node.arguments[0], scope)
        if isinstance(key, Chance):
            return _Drawn(table, key)
        return self.row(table, key)

    def row(self, table: Thing, key: Scalar) -> Thing:
        return table.look_up(key)

    # Functions

    def _call(self, function: Function, node: Call, scope: Scope) -> Result:
        given = node.arguments
        if not function.least <= len(given) <= function.most:
            raise _misused(function)
        if node.key == "si":
            return self.choose(given, scope)
        if node.key in ("et", "ou"):
            return self.join(given, scope, node.key == "ou")
        if node.key in ("max", "min", "somme", *_WANTED) and isinstance(given[0], Name | Part):
            whole = self.thing(given[0], scope)
            if node.key in _WANTED or _gathers(node, whole):
                return self._gather(function, node, whole, scope)
        # « MAX(1,2) » would otherwise pass for 1,2.
        if function.apply is None or (node.key in ("max", "min", "somme") and len(given) < 2):
            raise _misused(function)
        operands = [self.value(one, scope) for one in given]
        return arithmetic.lifted(function.name, function.apply, operands)

    def choose(self, given: Sequence[Node], scope: Scope) -> Result:
        def branch(condition: Scalar) -> Result:
            if truth(condition):
                return self.value(given[1], scope)
            return self.value(given[2], scope) if len(given) > 2 else 0

        condition = self.value(given[0], scope)
        if not isinstance(condition, Chance):
            return branch(condition)
        rest = "; ".join(one.text for one in given[1:])
        return bounded(Mix(branch, (condition,), lambda texts: f"SI({texts[0]}; {rest})"))

    def join(self, given: Sequence[Node], scope: Scope, any_will_do: bool) -> Result:
        waiting: list[Result] = []
        for one in given:
            result = self.value(one, scope)
            if isinstance(result, Chance):
                waiting.append(result)
            elif truth(result) == any_will_do:
                return any_will_do
        if any_will_do:
            return arithmetic.lifted("OU", lambda *values: any(values), waiting)
        return arithmetic.lifted("ET", lambda *values: all(values), waiting)

    def _gather(self, function: Function, node: Call, whole: Thing, scope: Scope) -> Result:
        if len(node.arguments) > 2:
            raise _misused(function)
        each = node.arguments[1] if len(node.arguments) > 1 else None

        def measure(member: Thing) -> Number:
            if each is None:
                return number(member.value())
            convert = truth if node.key == "nb_si" else number
            return +self._as(convert, each, Layers(member, scope))

        if node.key == "nb":
            return whole.tally(lambda member: 1)
        if node.key in ("somme", "nb_si"):
            return exact(whole.tally(measure))
        if node.key == "grande_valeur":
            rank, values = self._as(number, node.arguments[1], scope), whole.ranked()
            return values[int(rank) - 1] if 1 <= rank <= len(values) else 0
        members = whole.members()
        values = whole.ranked() if members is None else [measure(one) for one in members]
        return max(values, default=0) if node.key == "max" else min(values, default=0)

    # Dice

    def _dice(self, node: Throw, scope: Scope) -> Result:
        count = self.value(node.count, scope) if node.count else 1
        sides = self.value(node.sides, scope) if node.sides else 0
        # « 2d(Combat) », where Combat is a d8, or a d8 + 2.
        sides, bonus = arithmetic.die_step(sides) or (sides, 0)
        amounts = [self.value(one.amount, scope) if one.amount else 1 for one in node.options]
        signs = [one.sign for one in node.options]

        def pool(count: Scalar, sides: Scalar, *amounts: Scalar) -> Result:
            options = list(zip(signs, amounts, strict=True))
            dice = arithmetic.pool(count, sides if node.sides else None, options)
            return arithmetic.added([(1, dice), (1, bonus)]) if bonus else dice

        operands = (count, sides, *amounts)
        if any(isinstance(operand, Chance) for operand in operands):
            return bounded(Mix(pool, operands, lambda texts: node.text))
        return arithmetic.lifted("", pool, operands)


class _Drawn(Thing):
    """A table read with dice for its key."""

    def __init__(self, table: Thing, key: Chance, column: str = "") -> None:
        self.label, self.table, self.key, self.column = table.label, table, key, column

    def value(self) -> Result:
        def cell(key: Scalar) -> Result:
            row = self.table.look_up(key)
            return (row.find(self.column) or row).value()

        return arithmetic.lifted(self.label, cell, [self.key])

    def find(self, key: str) -> Thing | None:
        column = self.table.find(key)
        if column is None:
            return None
        drawn = _Drawn(self.table, self.key, key)
        drawn.block = column.block
        return drawn

    def names(self) -> list[str]:
        return list(self.table.names())


def _gathers(node: Call, first: Thing) -> bool:
    """Beside other numbers, rolled dice stand for their total: MAX(Jet; 1)."""
    if first.members() is not None:
        return True
    rolled = first.find("naturel") is not None
    return rolled and (node.key == "somme" or len(node.arguments) == 1)


def _misused(function: Function) -> FormulaError:
    return FormulaError(
        f"{function.name} s’écrit ainsi : {function.example}, "
        "avec un point-virgule entre ses arguments.",
        "syntax",
    )


class _UnknownName(FormulaError):
    """The nearest name is slow to find, and a page tries formulas whose errors it never shows."""

    def __init__(self, text: str, known: list[str], owner: str) -> None:
        self.word, self.known = shorten(text.strip("[]")), known
        place = f" dans « {owner} »" if owner else ""
        super().__init__(f"Rien ne s’appelle « {self.word} »{place}.", "name")

    @cached_property
    def fix(self) -> str:
        return closest(self.word, self.known)

    @property
    def cause(self) -> str:
        if self.fix:
            return f"{super().cause} Le plus proche : « {self.fix} »."
        return super().cause
