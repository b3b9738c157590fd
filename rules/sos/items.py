"""The lists of a sheet, whose items are found by their `ref`."""

from collections.abc import Iterable
from typing import TypeVar

from rules.actions import Args
from rules.errors import Refusal
from rules.forms import Option
from rules.sos.state import Item
from rules.state import Id, Json

T = TypeVar("T", bound=Item)
A = TypeVar("A", bound=Args)


UNCHOSEN = Option("", "À choisir")
"""Heads a long menu, which would otherwise start on its first real option."""


class Pointed(Args):
    ref: Id = ""


def item(items: Iterable[T], ref: str) -> T:
    for one in items:
        if one.ref == ref:
            return one
    raise Refusal("Cette ligne n’est plus sur la fiche.")


def with_item(items: tuple[T, ...], new: T) -> tuple[T, ...]:
    """`new` in the place of the item with its `ref`, or else at the end."""
    return tuple(({one.ref: one for one in items} | {new.ref: new}).values())


def without(items: tuple[T, ...], ref: str) -> tuple[T, ...]:
    gone = item(items, ref)
    return tuple(one for one in items if one is not gone)


def prefilled(args: A, start: Json) -> A:
    """The arguments as a form that edits a line first shows them."""
    return args.but(**{k: v for k, v in start.items() if k not in args.model_fields_set})
