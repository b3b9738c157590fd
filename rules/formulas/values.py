"""What a formula's names stand for, and how results are read and shown."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Protocol

from rules.formulas import limits
from rules.formulas.chance import Chance, Mix, Number, Pool, Result, Scalar, size
from rules.formulas.errors import FormulaError
from rules.text import figure, nearest, shorten, slug


class Scope(Protocol):
    def find(self, key: str) -> "Thing | None": ...

    def names(self) -> Iterable[str]:
        """As shown, to suggest one."""


class Thing:
    """What a name stands for. It is also the scope of its own parts: « Arme.Dégâts »."""

    label = ""
    block: object = None
    """What the definition says of it, so that a renaming can find the formulas that name it."""

    def value(self) -> Result:
        raise FormulaError(f"« {self.label} » n’a pas de valeur à lui seul.{self.usage()}")

    def usage(self) -> str:
        return ""

    def find(self, key: str) -> "Thing | None":
        return None

    def names(self) -> Iterable[str]:
        return ()

    def choices(self) -> Sequence[str]:
        """The only texts that it can be, if it is a choice."""
        return ()

    def members(self) -> Sequence["Thing"] | None:
        """The rows of a list, or the fields of a group."""
        return None

    def tally(self, measure: Callable[["Thing"], Number]) -> Number:
        """The sum of a measure over its members."""
        members = self.members()
        if members is None:
            raise FormulaError(f"« {self.label} » n’est ni une liste, ni un groupe, ni des dés.")
        return sum(map(measure, members))

    def ranked(self) -> list[Number]:
        """Its members' values, highest first."""
        members = self.members()
        if members is None:
            raise FormulaError(f"« {self.label} » n’est ni une liste, ni un groupe, ni des dés.")
        return sorted((number(one.value()) for one in members), reverse=True)

    def look_up(self, key: Scalar) -> "Thing":
        raise FormulaError(f"« {self.label} » n’est ni une fonction ni une table.")


class Known(Thing):
    def __init__(self, label: str, result: Result, block: object = None) -> None:
        self.label, self.result, self.block = label, result, block

    def value(self) -> Result:
        return self.result


class Lazy(Thing):
    def __init__(self, label: str, read: Callable[[], Result], block: object = None) -> None:
        self.label, self.read, self.block = label, read, block

    def value(self) -> Result:
        return self.read()


class Names:
    """A scope of a few things."""

    def __init__(self, things: Iterable[Thing] = ()) -> None:
        self.things = {slug(thing.label): thing for thing in things}

    def find(self, key: str) -> Thing | None:
        return self.things.get(key)

    def names(self) -> Iterable[str]:
        return [thing.label for thing in self.things.values()]


class Layers:
    """Scopes in which the first that knows a name wins."""

    def __init__(self, *scopes: Scope) -> None:
        self.scopes = scopes

    def find(self, key: str) -> Thing | None:
        for scope in self.scopes:
            found = scope.find(key)
            if found is not None:
                return found
        return None

    def names(self) -> Iterable[str]:
        return [name for scope in self.scopes for name in scope.names()]


def closest(word: str, names: Iterable[str]) -> str:
    known = {slug(name): name for name in names}
    return known.get(nearest(word, known) or "", "")


def number(result: Result) -> Number:
    """VRAI counts for 1 and FAUX for 0, as does an empty text, as in a spreadsheet."""
    if result == "":
        return 0
    if isinstance(result, str):
        raise FormulaError(f"Un nombre est attendu, pas le texte « {shorten(result, 40)} ».")
    if isinstance(result, Chance):
        raise FormulaError(f"Un nombre est attendu, pas des dés à lancer ({shown(result)}).")
    return int(result) if isinstance(result, bool) else result


def truth(result: Result) -> bool:
    """Zero and an empty text are false."""
    if isinstance(result, Chance):
        raise FormulaError(
            f"Une condition ne lance pas de dés ({shown(result)}). "
            "La taille d’un dé de la fiche se lit ainsi : Force.Faces ≥ 8."
        )
    return bool(result)


def exact(value: Number) -> Number:
    if size(value) > limits.MAGNITUDE or value.denominator > limits.MAGNITUDE:
        raise FormulaError("Ce calcul donne un nombre démesuré.", "size")
    return value.numerator if value.denominator == 1 else value


def shown(result: Result) -> str:
    """« 2,5 », « oui », « 1d8 + 3 »."""
    if isinstance(result, str):
        return result
    if isinstance(result, bool):
        return "oui" if result else "non"
    if isinstance(result, Fraction):
        return f"{float(result):.2f}".rstrip("0").rstrip(".").replace(".", ",").replace("-", "−")
    if isinstance(result, Pool):
        return str(result)
    if isinstance(result, Mix):
        return worded(result, [shown(operand) for operand in result.operands])
    return figure(result)


def worded(mix: Mix, operands: Sequence[str]) -> str:
    """The operation, with these texts for its operands."""
    bracketed = [
        f"({text})" if mix.infix and isinstance(operand, Mix) and _loose(operand, mix) else text
        for operand, text in zip(mix.operands, operands, strict=True)
    ]
    return mix.word(bracketed)


def _loose(inner: Mix, outer: Mix) -> bool:
    if outer.signs:
        return bool(inner.signs)
    return inner.infix
