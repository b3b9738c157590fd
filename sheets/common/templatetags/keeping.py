"""`{% keep %}…{% endkeep %}` draws its content once for given values, whoever asks.

The key is not written by hand: it is the value of every variable that the content reads, through
includes and tags too. So the HTML is never stale, and goes only to a reader for whom it would be
drawn the same. Content that reads anything mutable (a row, the seat, the CSRF token) is drawn every
time; `{% keep name=pc.subtitle %}` picks plain values out of those, as `with` does.
A tag can also reach the request as `context.request`, which no key sees, so that is hidden.
"""

import logging
from collections.abc import Hashable, Iterator
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.template import Context, Library, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.template.defaulttags import CycleNode, IfChangedNode, NowNode
from django.template.loader_tags import BlockNode
from django.utils import timezone
from django.utils.safestring import SafeString

from rules.game import Game
from rules.memory import Recent, remembered
from rules.state import State

register = Library()
_log = logging.getLogger(__name__)
_drawn: Recent[bytes] = Recent(48_000_000)  # In bytes: the pages of about 200 busy tables.
_KEY_WEIGHT = 500
_PACKING = ("utf-8", "surrogatepass")  # One « ’ » makes a Python string twice as large.
_ABSENT = object()
_FRESH = "<fresh>"
_PLAIN = {str, int, type(None)}
_LOOKALIKES = {bool, SafeString, Fraction}
"""They can equal a plain value."""


class _MutableError(Exception):
    pass


@remembered
def _identity(state: State) -> object:
    return object()


def _frozen(value: Any) -> Any:
    """Equal only for values that are drawn alike: not for 1 and True, nor for text and markup."""
    kind = type(value)
    if kind in _PLAIN or value is _ABSENT:
        return value
    if kind is list or kind is tuple:
        return kind, *map(_frozen, value)
    if kind in _LOOKALIKES:
        return kind, value
    if kind is dict:
        return kind, *map(_frozen, value), *map(_frozen, value.values())
    if (dataclass := getattr(kind, "__dataclass_params__", None)) and dataclass.frozen:
        if not dataclass.eq:
            return value
        fields = [getattr(value, name) for name in kind.__dataclass_fields__]
        return kind, *[one if type(one) in _PLAIN else _frozen(one) for one in fields]
    if State in kind.__mro__:  # Far quicker than issubclass, on a pydantic model.
        return _identity(value)
    if issubclass(kind, Game):
        return value
    if kind is datetime:
        today = timezone.localdate(timezone=timezone.get_default_timezone())
        return value, value.utcoffset(), today  # `clock` leaves out today's date.
    raise _MutableError(kind.__name__)


class _Watch(dict[str, Any]):
    """An empty layer of a context, which notes the names that are looked for beneath it."""

    def __init__(self) -> None:
        self.names: set[Any] = set()

    def __contains__(self, name: object) -> bool:
        self.names.add(name)
        return False

    def __iter__(self) -> Iterator[str]:
        # Only here so that `dict.update` calls `keys`, which it skips for a plain dict.
        return iter(())

    def keys(self) -> Any:
        """`context.flatten()` reads every variable at once, the request among them."""
        self.names.add(_FRESH)
        return ()


class _Keep(Node):
    def __init__(self, nodelist: NodeList, given: dict[str, FilterExpression]) -> None:
        self.nodelist, self.given = nodelist, given
        self.names: tuple[str, ...] = ()
        """All that the content has read so far, on any branch."""

    def render(self, context: Context) -> str:
        with context.push({name: value.resolve(context) for name, value in self.given.items()}):
            names = self.names
            key = self._key(context, names)
            if key is not None and (kept := _drawn.get(key)) is not None:
                return SafeString(kept, *_PACKING)
            html, read = self._draw(context)
            if not read.issubset(names):
                self.names = names = tuple(sorted(read.union(names)))
                key = self._key(context, names)
            if key is not None:
                _drawn.put(key, kept := html.encode(*_PACKING), len(kept) + _KEY_WEIGHT)
            return html

    def _key(self, context: Context, names: tuple[str, ...]) -> Hashable:
        values = [context.get(name, _ABSENT) for name in names]
        if _FRESH in names:
            return None
        try:
            return self, names, context.autoescape, *map(_frozen, values)
        except _MutableError as error:
            _log.debug("%s keeps nothing: it reads a %s.", self.origin.template_name, error)
            return None

    def _draw(self, context: Context) -> tuple[str, set[str]]:
        # An enclosing loop is hidden, or each new line of a list would redraw those that follow.
        context.dicts += [watch := _Watch(), {"forloop": {}}]
        request = vars(context).pop("request", None)
        try:
            return self.nodelist.render(context), watch.names
        finally:
            if request is not None:
                vars(context)["request"] = request
            del context.dicts[-2:]


@register.tag
def keep(parser: Parser, token: Token) -> Node:
    bits = token.split_contents()[1:]
    given = token_kwargs(bits, parser)
    nodelist = parser.parse(("endkeep",))
    parser.delete_first_token()
    if bits or any(map(nodelist.get_nodes_by_type, (BlockNode, CycleNode, IfChangedNode, NowNode))):
        raise TemplateSyntaxError("keep takes name=value, and no block, cycle, ifchanged or now.")
    return _Keep(nodelist, given)


def never_keep(context: Context) -> None:
    """For a tag whose output changes at each call."""
    context.get(_FRESH)
