"""From a formula's text to its nodes, or to a French message at the place of the fault."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules.formulas import limits
from rules.formulas.errors import FormulaError
from rules.formulas.syntax import (
    Brackets,
    Call,
    Constant,
    Name,
    Node,
    Operation,
    Option,
    Part,
    Sum,
    Throw,
)
from rules.text import slug

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

_SIGNS = {"×": "*", "÷": "/", "≠": "<>", "≤": "<=", "≥": ">=", "−": "-", "–": "-"}
_HYPHEN = re.compile(r"(\w+)-(?=(\w+))")
_WORD = re.compile(r"\w+|\S")


def hyphenated(name: str) -> set[str]:
    """The pairs of words that a hyphen joins in a name: `sang_froid`."""
    return {
        slug(f"{left} {right}")
        for word in re.findall(r"\w+(?:-\w+)+", name)
        for left, right in pairwise(word.split("-"))
    }


@lru_cache(maxsize=8192)
def parse(source: str, joined: frozenset[str] = frozenset()) -> Node:
    """A hyphen subtracts, except between two words of `joined`, as in « Sang-froid »."""
    # Imported here, since a table that has no formula need not pay for it.
    from lark import UnexpectedInput

    if len(source) > limits.LENGTH:
        raise FormulaError(f"Une formule tient en {limits.LENGTH} caractères.", "size")
    if not source.strip():
        raise FormulaError("La formule est vide.", "syntax")

    def unhyphenated(match: re.Match[str]) -> str:
        return f"{match[1]} " if slug(f"{match[1]} {match[2]}") in joined else match[0]

    try:
        tree = _parser().parse(_HYPHEN.sub(unhyphenated, source))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        raise _misspelt(source, len(source) if ended else error.pos_in_stream or 0) from None
    return _Builder(source).build(tree)


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = Path(__file__).with_name("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr")


def _misspelt(source: str, place: int) -> FormulaError:
    word = _WORD.match(source, place)
    if word is None:
        cause = "La formule s’arrête trop tôt."
        if source.count("(") > source.count(")"):
            cause = "Il manque une parenthèse fermante."
        last = len(source.rstrip())
        return FormulaError(cause, "syntax").at(source, last - 1, last)
    cause, fix = _unexpected(word[0])
    return FormulaError(cause, "syntax", fix=fix).at(source, place, word.end())


def _unexpected(word: str) -> tuple[str, str]:
    if word == ",":
        return "Un point-virgule sépare les arguments, comme dans MAX(Force; 3).", ";"
    if word.lower() in ("et", "ou"):
        return f"Pour joindre deux conditions, écrivez {word.upper()}(l’une; l’autre).", ""
    if word == "!":
        return "« ! » suit des dés : 1d6!, ou 1d(Force)! pour un dé de la fiche.", ""
    if word.lower() == "x":
        return "Pour multiplier, écrivez × ou *.", "×"
    if word in ('"', "«", "“", "["):
        return f"Ce signe {word} n’est pas refermé, ou rien ne le relie à ce qui précède.", ""
    if word.isalnum():
        return f"« {word} » n’est pas attendu ici : manque-t-il un signe, comme + ou × ?", ""
    return f"« {word} » n’est pas attendu ici.", ""


class _Builder:
    """One method for each rule of the grammar."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.depth = 0

    def build(self, tree: "Tree[Token]") -> Node:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise FormulaError("Cette formule emboîte trop d’opérations.", "size")
        node: Node = getattr(self, tree.data)(*tree.children)
        self.depth -= 1
        return node

    def _span(self, first: Any, last: Any) -> tuple[str, int, int]:
        start = first.start if isinstance(first, Node) else first.start_pos
        return self.source, start, last.end if isinstance(last, Node) else last.end_pos

    def number(self, token: "Token") -> Node:
        value = Fraction(token.replace(",", "."))
        span = self._span(token, token)
        if max(value.numerator, value.denominator) > limits.MAGNITUDE:
            raise FormulaError("Ce nombre a trop de chiffres.", "size").at(*span)
        return Constant(*span, int(value) if value.denominator == 1 else value)

    def text(self, token: "Token") -> Node:
        source, start, end = self._span(token, token)
        inner = source[start + 1 : end - 1]
        return Constant(source, start, end, inner.strip() if token[0] == "«" else inner)

    def name(self, token: "Token") -> Name:
        return Name(*self._span(token, token), slug(token))

    def part(self, owner: Any, token: "Token") -> Node:
        owner = self.build(owner)
        return Part(*self._span(owner, token), owner, self.name(token))

    def call(self, callee: Any, opening: "Token", arguments: Any, closing: "Token") -> Node:
        callee = self.build(callee)
        if not isinstance(callee, Name | Part):
            cause = "Il manque un signe, comme ×, avant cette parenthèse."
            raise FormulaError(cause, "syntax").at(*self._span(opening, opening))
        built = tuple(self.build(one) for one in arguments.children)
        return Call(*self._span(callee, closing), callee, slug(callee.text), built)

    def brackets(self, opening: "Token", inner: Any, closing: "Token") -> Node:
        return Brackets(*self._span(opening, closing), self.build(inner))

    def operation(self, left: Any, sign: "Token", right: Any) -> Node:
        left, right = self.build(left), self.build(right)
        return Operation(*self._span(left, right), _SIGNS.get(sign, str(sign)), left, right)

    def sum(self, left: Any, sign: "Token", right: Any) -> Node:
        added = [(sign, right)]
        while left.data == "sum":
            left, sign, right = left.children
            added.append((sign, right))
        terms = [(1, self.build(left))]
        terms += [(1 if sign == "+" else -1, self.build(term)) for sign, term in reversed(added)]
        return Sum(*self._span(terms[0][1], terms[-1][1]), tuple(terms))

    def signed(self, sign: "Token", term: Any) -> Node:
        term = self.build(term)
        return Sum(*self._span(sign, term), ((1 if sign == "+" else -1, term),))

    def throw(self, die: Any, *options: Any) -> Node:
        return self.counted(None, die, *options)

    def counted(self, count: Any, die: Any, *options: Any) -> Node:
        count = self.build(count) if count else None
        token, *brackets = die.children
        sides = self.build(brackets[0]) if brackets else self._sides(token)
        built = tuple(self.option(*one.children) for one in options)
        last = (token, sides if brackets else token, *built)[-1]
        return Throw(*self._span(count or token, last), count, sides, built)

    def _sides(self, token: "Token") -> Node | None:
        faces = token[1:].lower()
        if faces == "f":
            return None
        return Constant(*self._span(token, token), 100 if faces == "%" else int(faces))

    def option(self, token: "Token", amount: Any = None) -> Option:
        amount = self.build(amount) if amount else None
        sign = token.lower().replace("≥", ">=").replace("≤", "<=")
        return Option(*self._span(token, amount or token), sign, amount)
