"""What a game tells the core about its ready-made characters. The defaults suit any game.

Names and pitches are written for Tablée and are no rule. `rules.common.ready_mades` does the draw.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.concepts import Concept, recognised
from rules.scene import Scene
from rules.text import figure

AnyScene = Scene[Any, Any]
T = TypeVar("T")
_LONGEST_CONCEPT = 120


@dataclass(frozen=True)
class Strength:
    label: str
    shown: str


def least_used(options: Iterable[T], used: Iterable[T]) -> list[T]:
    options, uses = list(options), Counter(used)
    fewest = min((uses[option] for option in options), default=0)
    return [option for option in options if uses[option] == fewest]


def with_a_past(present: str, past: str) -> str:
    """Two ideas make a new one, once there are more characters than ideas."""
    return f"{present}, autrefois {past[:1].lower()}{past[1:]}"


class Troupe:
    first_names: Sequence[str] = (
        *("Alix", "Billie", "Charlie", "Dany", "Eden", "Faël", "Gwen", "Hilaire", "Isa", "Jude"),
        *("Kim", "Lou", "Maé", "Noa", "Orin", "Paz", "Quinn", "Robin", "Sacha", "Tess"),
        *("Uli", "Val", "Wynn", "Yaël"),
    )
    """They suit anybody, since a stranger will play them, and their initials differ."""
    last_names: Sequence[str] = (
        *("Sorbier", "Corvin", "Malebrise", "Varenne", "Orsini", "Belcastel", "Dorval", "Keraven"),
        *("Montfaucon", "Tessandre", "Rochebrune", "Valcourt", "Ambrelune", "Ferrand", "Lestrade"),
        *("Norhaven",),
    )
    twists: Sequence[str] = ()
    """Sentences that end a pitch. They come before those that suit any game."""
    strong_in: Sequence[tuple[str, int]] = ()
    """Groups of `Game.facts`, and how many of the best of each a card shows."""
    binding = ""
    """A table action that ties ready-made characters to each other, given their ids as
    `personnages` and those just drawn as `nouveaux`."""

    def archetypes(self, scene: AnyScene) -> list[str]:
        """The ids of the classes or booklets that the table offers. A draw goes round them all."""
        return []

    def archetype(self, scene: AnyScene) -> str:
        return ""

    def take_archetype(self, scene: AnyScene, id: str) -> None:
        raise NotImplementedError

    def sketch(self, scene: AnyScene, others: Sequence[AnyScene]) -> None:
        """Make the choices that set a blank sheet apart. `Game.complete` makes the rest."""
        concepts = scene.game.concepts
        suited = list(concepts)
        offered = self.archetypes(scene)
        if offered:
            chosen = scene.dice.pick(least_used(offered, map(self.archetype, others)))
            self.take_archetype(scene, chosen)
            suited = [one for one in concepts if chosen in one.likes] or suited
        if concepts:
            taken = [other.sheet.concept for other in others]
            scene.update(concept=scene.dice.pick(_fresh_concepts(concepts, suited, taken)))

    def role(self, scene: AnyScene) -> str:
        """The line under the name on a card."""
        return scene.game.subtitle(scene.sheet, scene.book)

    def background(self, scene: AnyScene) -> str:
        """How its pitch starts."""
        if not scene.game.concepts:
            return ""
        evoked = recognised(scene.game.concepts, scene.sheet.concept)
        if not evoked:
            return ""
        return evoked[-1].text

    def strengths(self, scene: AnyScene) -> list[Strength]:
        facts = [one for one in scene.game.facts(scene.sheet, scene.book).values() if not one.flag]
        facts = sorted((one for one in facts if one.value > 0), key=lambda one: -one.value)
        best = []
        for group, number in self.strong_in or [(one.group, 3) for one in facts[:1]]:
            best += [one for one in facts if one.group == group][:number]
        return [Strength(one.label, self.shown(one.value)) for one in best]

    def shown(self, value: int) -> str:
        return figure(value)


def _fresh_concepts(
    concepts: Sequence[Concept], suited: Sequence[Concept], taken: Sequence[str]
) -> list[str]:
    """Suited concepts that nobody has; or else pairs of concepts, whose traits add up."""
    evoked = [one for text in taken for one in recognised(concepts, text)[:1]]
    unused = [one.name for one in suited if one not in evoked]
    if unused:
        return unused
    pairs = {}
    for present in suited:
        for past in concepts:
            text = with_a_past(present.name, past.name)
            # `Game.complete` only has the words to go by.
            understood = recognised(concepts, text) == [present, past]
            if understood and text not in taken and len(text) <= _LONGEST_CONCEPT:
                pairs[text] = (present.id, past.id)
    # A pitch tells of the last concept that is named, so those are spread out too.
    uses = Counter(one.id for text in taken for one in recognised(concepts, text))
    wear = {text: uses[present] + uses[past] for text, (present, past) in pairs.items()}
    freshest = [text for text in pairs if wear[text] == min(wear.values())]
    return freshest or [one.name for one in suited]
