from dataclasses import dataclass
from typing import Literal, TypeVar

T = TypeVar("T")

Paper = Literal["a4", "letter"]


@dataclass(frozen=True)
class Options:
    paper: Paper = "a4"
    trackers: Literal["current", "empty"] = "current"
    blank: bool = False
    """A sheet with no character on it. The scene then holds a new draft."""

    @property
    def pencil(self) -> bool:
        """Whether the trackers are left empty."""
        return self.blank or self.trackers == "empty"

    def tracked(self, value: T) -> T | None:
        """A value that changes in play, or None where it is left for a pencil."""
        return None if self.pencil else value

    def written(self, value: T) -> T | None:
        """A lasting value, or None on a blank sheet."""
        return None if self.blank else value
