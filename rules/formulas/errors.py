"""What is wrong with a formula, and where."""

from typing import Literal

from rules.errors import Refusal

Kind = Literal["syntax", "name", "cycle", "type", "size", "value"]
"""Only a `value` error, such as a division by zero, depends on the character."""


class FormulaError(Refusal):
    def __init__(self, cause: str, kind: Kind = "type", *, fix: str = "") -> None:
        super().__init__(cause)
        self._cause, self.kind, self._fix = cause, kind, fix
        self.source = ""
        self.start = self.end = 0
        self.within = ""
        """The name of the block whose formula it is."""

    def at(self, source: str, start: int, end: int) -> "FormulaError":
        """The innermost place is the one that counts."""
        if not self.source:
            self.source, self.start, self.end = source, start, end
        return self

    @property
    def cause(self) -> str:
        return self._cause

    @property
    def fix(self) -> str:
        """What could replace the faulty passage."""
        return self._fix

    @property
    def passage(self) -> str:
        return self.source[self.start : self.end]

    def __str__(self) -> str:
        text = self.cause
        if self.source:
            text += f" Voyez le caractère {self.start + 1} de « {self.source} »."
        if self.within:
            return f"{self.within} : {text}"
        return text
