"""The rules in force for a sheet: rulings and catalogue."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.catalogue import Catalogue, E, Kind, UnknownEntry
from rules.errors import Refusal
from rules.rulings import Rulings

R = TypeVar("R", bound=Rulings, covariant=True)


@dataclass(frozen=True)
class Book(Generic[R]):
    rulings: R
    catalogue: Catalogue

    def all(self, kind: Kind[E]) -> list[E]:
        """The entries on offer, without those that the table hides."""
        return self.catalogue.all(kind)

    def get(self, kind: Kind[E], id: str) -> E:
        try:
            return self.catalogue.get(kind, id)
        except UnknownEntry as unknown:
            if id.isalpha():
                raise Refusal(unknown.worded) from None
            # It comes from a button, drawn before its entry was removed, and would mean nothing.
            raise Refusal(f"{kind.label} : ce choix n’est pas, ou plus, au catalogue.") from None

    def offered(self, kind: Kind[E], id: str) -> E:
        """The entry for a new pick: a hidden one stays only on the sheets that have it."""
        entry = self.get(kind, id)
        if entry.hidden:
            raise Refusal(f"{entry.name} n’est pas disponible à cette table.")
        return entry
