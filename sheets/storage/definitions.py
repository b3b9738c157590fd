"""Erasing the stored definitions that nothing leads to any more."""

from collections.abc import Iterable

from sheets.characters.models import Character
from sheets.tables.definitions import Definition
from sheets.tables.models import FormerGame, Table


def forget(digests: Iterable[str]) -> None:
    """One that a version, a table or a character still has is kept."""
    unused = Definition.objects.filter(pk__in=set(digests) - {""}, versions=None)
    for holders in (Table.objects, FormerGame.objects, Character.with_deleted):
        unused = unused.exclude(pk__in=holders.values("definition"))
    unused.delete()
