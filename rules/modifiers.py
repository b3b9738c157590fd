"""Bonuses and penalties as data, on catalogue entries."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.state import Id, Int, Line, Origin, State
from rules.text import signed
from rules.values import Term, Value


class Modifier(State):
    """`target` is one of the game's `targets`. With `when`, it is a tick box on the roll."""

    target: Annotated[Id, Field(title="Cible", description="Le jet ou la valeur qui change.")]
    amount: Annotated[Int, Field(title="Bonus ou malus", ge=-99, le=99)] = 0
    per_level: Annotated[
        bool,
        Field(title="Par niveau", description="Le bonus compte une fois par niveau de l’entrée."),
    ] = False
    divisor: Annotated[
        int, Field(title="Diviseur", description="À 1, rien n’est divisé.", ge=1, le=10)
    ] = 1
    when: Annotated[
        Line,
        Field(
            title="Condition",
            description="À cocher au moment du jet. Vide, le bonus vaut toujours.",
        ),
    ] = ""


@dataclass(frozen=True)
class Wording:
    """How to say a modifier that a sign would misstate: a cap, an ability, an eased penalty.

    In `gain` and `loss`, « {n} » stands for the amount without its sign. Where the sentence that
    applies is empty, the modifier reads as any other: its `label`, then its signed amount.
    """

    label: str
    gain: str = ""
    loss: str = ""

    def __str__(self) -> str:
        return self.label

    @classmethod
    def ability(cls, label: str) -> "Wording":
        """A character has it or not, whatever the amount."""
        return cls(label, label, label)


TargetLabels = Mapping[str, str | Wording]


@dataclass(frozen=True)
class Effect:
    """A modifier that a character has, through `source`, at its level."""

    key: str
    source: str
    modifier: Modifier
    level: int = 1
    origin: Origin = "text"

    @property
    def amount(self) -> int:
        return self.modifier.amount * (self.level if self.modifier.per_level else 1)

    @property
    def term(self) -> Term:
        return Term(self.source, self.amount, self.origin)

    @property
    def figure(self) -> str:
        """« +2 », « ÷2 » or both; empty if it changes no number."""
        parts = []
        if self.amount:
            parts.append(signed(self.amount))
        if self.modifier.divisor > 1:
            parts.append(f"÷{self.modifier.divisor}")
        return " ".join(parts)

    @property
    def phrase(self) -> str:
        """Beside the value that it bears on: « Nyctalope +2 (dans le noir) »."""
        phrase = f"{self.source} {self.figure}".strip()
        if self.modifier.when:
            return f"{phrase} ({self.modifier.when})"
        return phrase


def aimed_at(effects: Iterable[Effect], targets: Container[str]) -> list[Effect]:
    return [effect for effect in effects if effect.modifier.target in targets]


def terms_for(effects: Iterable[Effect], target: str) -> list[Term]:
    """The unconditional addends of one value."""
    found = aimed_at(effects, {target})
    return [effect.term for effect in found if effect.amount and not effect.modifier.when]


def divided(value: Value, effects: Iterable[Effect], targets: Container[str]) -> Value:
    """The value after each unconditional divisor, rounded down. A penalty is never lessened."""
    for effect in aimed_at(effects, targets):
        if (by := effect.modifier.divisor) > 1 and not effect.modifier.when and value.total > 0:
            value = value.forced(value.total // by, f"{effect.source} (÷ {by})", effect.origin)
    return value


def conditional(effects: Iterable[Effect], targets: Container[str]) -> list[Effect]:
    """Those that a tick box offers."""
    return [one for one in aimed_at(effects, targets) if one.modifier.when and one.figure]


def with_conditions(value: Value, effects: Iterable[Effect], target: str) -> Value:
    """The same value, whose breakdown also names the conditional modifiers on `target`."""
    found = [replace(one.term, text=one.phrase) for one in conditional(effects, {target})]
    if not found:
        return value
    return replace(value, conditions=tuple(found))


def modified(value: Value, effects: Sequence[Effect], target: str) -> Value:
    """The value with all that aims at `target`: addends, then divisors, and conditions named."""
    effects = aimed_at(effects, {target})
    if not effects:
        return value
    value = divided(value.plus(*terms_for(effects, target)), effects, {target})
    return with_conditions(value, effects, target)


def with_ticked(value: Value, ticked: Sequence[Effect]) -> Value:
    """The value once the conditions of these effects are met."""
    met = [replace(one, modifier=one.modifier.but(when="")) for one in ticked]
    value = value.plus(*(one.term for one in met if one.amount))
    return divided(value, met, {one.modifier.target for one in met})
