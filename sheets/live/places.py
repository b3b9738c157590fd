"""How many streams one user, or one link, holds in this process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from sheets.live.hub import Subscription

TENURE = 30
"""In seconds. After that a stream gives its place to a newer one, since it may well be dead.

Until then it keeps it, or pages that are all alive would chase each other out without end.
"""
_held: dict[str, dict[Subscription, float]] = {}


def make_room(holder: str, most: int) -> bool:
    held = _held.get(holder, {})
    if len(held) < most:
        return True
    oldest, since = next(iter(held.items()))
    if time.monotonic() - since < TENURE:
        return False
    del held[oldest]
    oldest.end()
    return True


@contextmanager
def taken(holder: str, subscription: Subscription) -> Iterator[None]:
    _held.setdefault(holder, {})[subscription] = time.monotonic()
    try:
        yield
    finally:
        held = _held.get(holder, {})
        held.pop(subscription, None)
        if not held:
            _held.pop(holder, None)
