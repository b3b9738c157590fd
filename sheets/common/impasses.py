"""A refusal that offers other ways to go on."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal


@dataclass(frozen=True)
class Way:
    label: str
    url: str
    posts: bool = False
    """An intent, rather than a page to visit."""


class Impasse(Refusal):
    def __init__(self, message: str, lines: Sequence[str], ways: Sequence[Way]) -> None:
        super().__init__(message)
        self.lines, self.ways = lines, ways
