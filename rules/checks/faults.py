"""What is wrong in a definition, and where."""

from dataclasses import dataclass

from rules.definitions.definition import Definition
from rules.definitions.paths import Path, worded


@dataclass(frozen=True)
class Fault:
    path: Path
    message: str
    span: tuple[int, int] | None = None
    """The faulty passage, within a formula."""
    fix: str = ""
    """What could replace that passage, or the whole value where there is none."""

    def told(self, definition: Definition) -> str:
        place = worded(definition, self.path)
        if self.span:
            place += f", caractère {self.span[0] + 1}"
        return f"{place} : {self.message}" if place else self.message
