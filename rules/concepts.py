"""Concepts: ready-made ideas for a character, and how they steer « Au hasard ».

They are written for Tablée and are no rule: a concept never makes a sheet legal or illegal.
"""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from rules.dice import Dice
from rules.state import Id, Line, Name, State
from rules.text import slug
from rules.values import Facts

CORE, LIKED, PLAIN = 12, 6, 1
"""How many lots an option has in a draw."""


class Concept(State):
    name: Name
    text: Line
    words: tuple[str, ...] = ()
    """What a player may type for it, without accents. `*` stands for any ending."""
    core: tuple[Id, ...]
    """The traits that such a person is never bad at, the most telling first."""
    likes: tuple[Id, ...] = ()
    """Any other catalogue ids that suit it."""
    ideas: dict[Id, tuple[Line, ...]] = {}
    """Texts to write: by field of the sheet, by skill for a speciality, by atout for a label."""

    @property
    def id(self) -> str:
        return slug(self.name)

    def weight(self, id: str) -> int:
        if id in self.core:
            return CORE
        return LIKED if id in self.likes else 0


def load(folder: Path) -> tuple[Concept, ...]:
    """A game's `concepts.toml`, which is optional."""
    path = folder / "concepts.toml"
    if not path.exists():
        return ()
    rows = tomllib.loads(path.read_text("utf-8"))["concepts"]
    return tuple(Concept.model_validate(row) for row in rows)


def recognised(concepts: Sequence[Concept], text: str) -> list[Concept]:
    """The concepts that a player's words evoke, in their order: « médecin militaire » has two."""
    for concept in concepts:
        if concept.id == slug(text):
            return [concept]
    found: list[Concept] = []
    for word in slug(text).split("_"):
        for concept in concepts:
            if concept not in found and any(fnmatchcase(word, known) for known in concept.words):
                found.append(concept)
    return found


def named_traits(facts: Facts, text: str) -> list[str]:
    """The traits that a text names outright, as « As de l’informatique » does."""
    words = f"_{slug(text)}_"
    return [
        id for id, fact in facts.items() if slug(fact.label) and f"_{slug(fact.label)}_" in words
    ]


def strengths(concepts: Sequence[Concept], facts: Facts, text: str) -> list[str]:
    """The traits that somebody described by `text` is good at, the most telling first."""
    chosen = recognised(concepts, text)
    if chosen and chosen[0].id == slug(text):
        return list(chosen[0].core)
    ids = named_traits(facts, text)
    if chosen:
        ids += [*chosen[0].core, *(other.core[0] for other in chosen[1:])]
    return list(dict.fromkeys(ids))


@dataclass
class Leaning:
    """What one draw favours, and the random choices that follow from it."""

    dice: Dice
    concept: Concept | None = None
    core: list[str] = field(default_factory=list)
    weights: dict[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """What to write on a sheet that has no concept yet."""
        return self.concept.name if self.concept else ""

    def insist(self, *ids: str) -> None:
        """Make these traits strengths, after those that already are."""
        self.core += [id for id in dict.fromkeys(ids) if id not in self.core]
        self.weights |= dict.fromkeys(ids, CORE)

    def favour(self, *ids: str) -> None:
        for id in ids:
            self.weights.setdefault(id, LIKED)

    def weight(self, id: str) -> int:
        return self.weights.get(id, PLAIN)

    def favoured(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if id in self.weights]

    def pick(self, ids: Iterable[str]) -> str:
        """Any of them, the favoured ones more often."""
        return self.dice.pick([id for id in ids for _ in range(self.weight(id))])

    def prefer(self, ids: Sequence[str]) -> str:
        """A favoured one if there is any."""
        return self.pick(self.favoured(ids) or ids)

    def ideas(self, key: str) -> tuple[str, ...]:
        return self.concept.ideas.get(key, ()) if self.concept else ()

    def idea(self, key: str, usual: Sequence[str] = ("",), taken: Sequence[str] = ()) -> str:
        """One of the concept's texts, or else one of the `usual` ones."""
        own = [text for text in self.ideas(key) if text not in taken]
        return self.dice.pick(own or [text for text in usual if text not in taken])

    def spread(
        self, levels: Mapping[str, int], points: int, cap: Callable[[str], int], good: int
    ) -> dict[str, int]:
        """`levels` with `points` more. The core traits reach `good` before chance has its say."""
        raised = dict(levels)
        for _ in range(points):
            free = [id for id, level in raised.items() if level < cap(id)]
            if not free:
                break
            weak = [id for id in self.core if id in free and raised[id] < good]
            chosen = min(weak, key=lambda id: raised[id]) if weak else self.pick(free)
            raised[chosen] += 1
            if self.concept is None:
                # With nothing to go by, building on a first dot still gives a few strengths.
                self.favour(chosen)
        return raised


def lean(
    dice: Dice, concepts: Sequence[Concept], text: str, facts: Facts, spent: Mapping[str, int]
) -> Leaning:
    """The leaning of a draft whose concept reads `text`, and which has `spent` on some ids.

    A draft with no concept gets the one that best fits what is spent. Words that evoke no concept
    get none, rather than somebody else's trade.
    """
    chosen = recognised(concepts, text)
    if concepts and not text:
        fits = [sum(one.weight(id) * dots for id, dots in spent.items()) for one in concepts]
        best = [one for one, fit in zip(concepts, fits, strict=True) if fit == max(fits)]
        chosen = [dice.pick(best)]
    leaning = Leaning(dice, chosen[0] if chosen else None)
    leaning.insist(*strengths(concepts, facts, text or leaning.name))
    if leaning.concept:
        leaning.favour(*leaning.concept.likes)
    for other in chosen[1:]:
        leaning.favour(*other.core)
    leaning.favour(*(id for id, dots in spent.items() if dots > 0))
    return leaning
