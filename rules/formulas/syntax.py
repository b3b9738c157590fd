"""A parsed formula. Each node knows its place in the text."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Node:
    source: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def children(self) -> tuple["Node", ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Constant(Node):
    value: int | Fraction | str


@dataclass(frozen=True, slots=True)
class Name(Node):
    key: str
    """Without case, accents or punctuation."""


@dataclass(frozen=True, slots=True)
class Part(Node):
    """« Arme.Dégâts »."""

    owner: Node
    name: Name

    def children(self) -> tuple[Node, ...]:
        return (self.owner,)


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A function, or a look-up in a table."""

    callee: Node
    key: str
    arguments: tuple[Node, ...]

    def children(self) -> tuple[Node, ...]:
        return self.arguments


@dataclass(frozen=True, slots=True)
class Brackets(Node):
    inner: Node

    def children(self) -> tuple[Node, ...]:
        return (self.inner,)


@dataclass(frozen=True, slots=True)
class Sum(Node):
    """Flat, since its terms are the lines of a value's breakdown. Each has a sign, 1 or −1."""

    terms: tuple[tuple[int, Node], ...]

    def children(self) -> tuple[Node, ...]:
        return tuple(term for _, term in self.terms)


@dataclass(frozen=True, slots=True)
class Operation(Node):
    sign: str
    left: Node
    right: Node

    def children(self) -> tuple[Node, ...]:
        return self.left, self.right


@dataclass(frozen=True, slots=True)
class Option(Node):
    """What follows a die: `!`, `!>=`, `kh`, `kl` or `cs>=`, with its number if it has one."""

    sign: str
    amount: Node | None

    def children(self) -> tuple[Node, ...]:
        return (self.amount,) if self.amount else ()


@dataclass(frozen=True, slots=True)
class Throw(Node):
    count: Node | None
    sides: Node | None
    """None for a Fate die."""
    options: tuple[Option, ...]

    def children(self) -> tuple[Node, ...]:
        return tuple(one for one in (self.count, self.sides, *self.options) if one)


def walk(root: Node) -> Iterator[Node]:
    """Every node, from left to right."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children())
