"""Prerequisites as data, which explain themselves."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import model_validator

from rules.state import Id, Rating, Short, State
from rules.text import listing
from rules.values import Fact, Facts

_GONE = Fact("une entrée absente du catalogue", 0, flag=True)
"""A sheet's copy of a house entry may outlive the entry that it requires, and its name."""


class Requirement(State):
    """One of: a `trait` at `min` or more; `all`, `any` or `none` of other requirements."""

    trait: Id = ""
    min: Rating = 1
    all: Annotated[tuple["Requirement", ...], Short] = ()
    any: Annotated[tuple["Requirement", ...], Short] = ()
    none: Annotated[tuple["Requirement", ...], Short] = ()

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if sum(map(bool, (self.trait, self.all, self.any, self.none))) != 1:
            raise ValueError("un prérequis a une seule des clés trait, all, any et none")
        return self

    def met(self, facts: Facts) -> bool:
        if self.trait:
            return self._fact(facts).value >= self.min
        if self.all:
            return all(part.met(facts) for part in self.all)
        if self.any:
            return any(part.met(facts) for part in self.any)
        return not any(part.met(facts) for part in self.none)

    def describe(self, facts: Facts) -> str:
        """« Astuce 3 ou Dextérité 3 »."""
        if self.trait:
            fact = self._fact(facts)
            return fact.label if fact.flag or self.min == 1 else f"{fact.label} {self.min}"
        parts = [
            f"({part.describe(facts)})" if part.all or part.any else part.describe(facts)
            for part in self.all or self.any or self.none
        ]
        if self.none:
            return f"ne pas avoir {listing(parts, 'ni')}"
        return listing(parts, "et" if self.all else "ou")

    def missing(self, facts: Facts) -> str:
        """Only the part that is not met; empty when all is well."""
        if self.met(facts):
            return ""
        if self.all:
            return listing(filter(None, (part.missing(facts) for part in self.all)))
        return self.describe(facts)

    def traits(self) -> Iterator[str]:
        if self.trait:
            yield self.trait
        for part in self.all + self.any + self.none:
            yield from part.traits()

    def _fact(self, facts: Facts) -> Fact:
        return facts.get(self.trait) or _GONE
