"""Working things out once. States are frozen, so what follows from them alone cannot go stale."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from operator import is_
from threading import Lock
from typing import Any, Generic, TypeVar, cast

from rules.state import State

F = TypeVar("F", bound=Callable[..., Any])
V = TypeVar("V")


def remembered(read: F) -> F:
    """Keep the latest result on the first argument, a state, for as long as that state lives.

    The other arguments must be frozen too, and are compared by identity. Callers share the result,
    so none may alter it.
    """
    return _recalling(read, State.memory)


def steady(read: F) -> F:
    """`remembered`, for what reads none of a state's `trackers`, and so outlasts a tap on one."""
    return _recalling(read, State.steady_memory)


def _recalling(read: F, memory_of: Callable[[State], dict[object, Any]]) -> F:
    @wraps(read)
    def recall(state: State, *others: object) -> Any:
        memory = memory_of(state)
        known = memory.get(read)
        if known is None or not all(map(is_, known[0], others)):
            known = memory[read] = (others, read(state, *others))
        return known[1]

    return cast(F, recall)


class Recent(Generic[V]):
    """A cache that threads share. Beyond its capacity, it drops what was used least recently."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._kept: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if (found := self._kept.get(key)) is None:
                return None
            self._kept.move_to_end(key)
            return found[0]

    def put(self, key: Hashable, value: V, weight: int = 1) -> V:
        with self._lock:
            if old := self._kept.pop(key, None):
                self._room += old[1]
            self._kept[key] = (value, weight)
            self._room -= weight
            while self._room < 0:
                self._room += self._kept.popitem(last=False)[1][1]
        return value
