from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address(route: str, *args: str) -> str:
    """`reverse`, kept: every redraw asks again for the same few dozen addresses."""
    return reverse(route, args=args)
