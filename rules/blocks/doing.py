"""A roll or an action under way: its answers, its dice and its values, as formulas see them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Self

from rules.blocks.bonuses import roll_target
from rules.blocks.fields import Filled, is_yes
from rules.blocks.figures import Computed, whole
from rules.blocks.lookups import Chosen, option_named, worth
from rules.blocks.places import NOTHING, Alias, Place
from rules.blocks.reader import Reader
from rules.blocks.state import LARGEST
from rules.definitions.deeds import Deed, DiceGroup, Effect, Outcome, Question, Roll
from rules.definitions.marks import Option
from rules.definitions.sheet import Value
from rules.errors import Refusal
from rules.formulas.chance import Result
from rules.formulas.errors import FormulaError
from rules.formulas.syntax import Name, walk
from rules.formulas.throwing import Rolled
from rules.formulas.values import Known, Layers, Lazy, Names, Scope, Thing
from rules.state import Json
from rules.text import figure, slug

Others = Callable[[str], Reader | None]
"""The reader of a possible target, by id."""


class Target(Thing):
    """Another character or an NPC. Whether it was read decides what a player may be shown."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.label = reader, (reader.npc or reader.sheet).name
        self.was_read = False

    def value(self) -> Result:
        return self.label

    def find(self, key: str) -> Thing | None:
        self.was_read = self.was_read or key != "nom"
        found = self.reader.find(key)
        # An NPC's short form may well lack what a sheet has, and the reverse.
        return found or (None if self.reader.sampling else NOTHING)

    def names(self) -> Iterable[str]:
        return self.reader.names()


class Several(Thing):
    """The members that were ticked. By itself, it is their number."""

    def __init__(self, label: str, chosen: list[Thing]) -> None:
        self.label, self.chosen = label, chosen

    def value(self) -> Result:
        return len(self.chosen)

    def members(self) -> list[Thing]:
        return self.chosen


class _Answer(Alias):
    def __init__(self, thing: Thing, question: Question) -> None:
        super().__init__(thing, question)
        self.question = question

    @property
    def place(self) -> Place | None:
        if self.question.kind in ("number", "tick", "choice", "text"):
            return Place(kind="answer", id=self.question.id)
        return super().place


class _Issue(Lazy):
    def __init__(self, roll: Roll, read: Callable[[], Result]) -> None:
        super().__init__("Issue", read)
        self.roll = roll

    def choices(self) -> list[str]:
        return [outcome.name for outcome in self.roll.outcomes]


class Doing:
    """`given` holds the answers by question id; a question that has none takes its start."""

    def __init__(
        self,
        reader: Reader,
        deed: Deed,
        given: Json,
        others: Others = lambda id: None,
        extras: Iterable[Thing] = (),
    ) -> None:
        self.reader, self.deed, self.given, self.others = reader, deed, given, others
        self.extras = Names(extras)
        self.evaluator = reader.evaluator
        self.rolled: Mapping[str, Rolled] = {}
        self.trusting = False
        """The answers held when they were given, though the roll may since have used them up."""
        self.sees_target = True
        """False for a player, whose form and refusals must not quote a target's values."""
        self._answers: dict[str, Thing] = {}
        self._values: dict[str, Result] = {}

    @property
    def scope(self) -> Scope:
        return Layers(self, self.reader)

    def with_dice(self, rolled: Mapping[str, Rolled]) -> Self:
        """By group id. The answers, which cannot read dice, are shared."""
        other = type(self)(self.reader, self.deed, self.given, self.others)
        other.extras, other._answers, other.rolled = self.extras, self._answers, rolled
        other.trusting, other.sees_target = self.trusting, self.sees_target
        return other

    # Questions

    def asks(self, question: Question) -> bool:
        if self.trusting and self.given.get(question.id) is not None:
            return True
        return self.evaluator.holds(question.when, self.scope)

    def bounds(self, question: Question) -> tuple[int, int]:
        return self._between(question.min, question.max)

    def shown_bounds(self, question: Question) -> tuple[int, int]:
        """Without those that come from the target, to which the answer is then brought back."""
        low, high = ("" if self._veils(one) else one for one in (question.min, question.max))
        return self._between(low, high)

    def _between(self, least: str, most: str) -> tuple[int, int]:
        low = whole(self.reader, least or "-99", self.scope)
        high = whole(self.reader, most or "999", self.scope)
        return max(-LARGEST, low), min(LARGEST, max(low, high))

    def start_within(self, question: Question, low: int, high: int) -> int:
        return max(low, min(high, whole(self.reader, question.start or "0", self.scope)))

    def _veils(self, formula: str) -> bool:
        return not self.sees_target and self.reads_target(formula)

    def is_withheld(self, question: Question) -> bool:
        """A number that starts on a target's value is not put to a player: its start stands."""
        return question.kind == "number" and self._veils(question.start)

    def options(self, question: Question) -> tuple[Option, ...]:
        return self.reader.definition.options(question.table, question.options)

    def candidates(self, question: Question) -> list[Any]:
        """An NPC offers its stats of the same names or, if it must pick one and has none, all."""
        reader = self.reader
        found = reader.members(question.among)
        if reader.stats is not None:
            keys = {slug(one.label) for one in found}
            stats = [one for one in reader.stats.all if not one.stat.tracker]
            namesakes = [one for one in stats if one.stat.key in keys]
            return namesakes if namesakes or question.kind == "members" else stats
        if self.trusting:
            return found
        holds = self.evaluator.holds
        suitable = [one for one in found if holds(question.only_if, Layers(one, self.scope))]
        return found if reader.sampling else suitable

    def start(self, question: Question) -> Any:
        """What stands for an answer that was not given."""
        if question.kind == "number":
            return self.start_within(question, *self.bounds(question))
        if question.kind == "tick":
            return is_yes(question.start)
        if question.kind == "choice":
            options = self.options(question)
            option = option_named(options, question.start) or next(iter(options), None)
            return option.id if option else ""
        if question.kind == "member" and not question.optional:
            return next((one.id for one in self.candidates(question)), "")
        return () if question.kind == "members" else question.start * (question.kind == "text")

    def raw(self, question: Question) -> Any:
        given = self.given.get(question.id)
        if not self.trusting and self.is_withheld(question):
            given = None
        return self.start(question) if given is None else given

    def answer(self, question: Question) -> Thing:
        if question.id not in self._answers:
            key = ("answer", id(self._answers), question.id)
            thing = self.reader.guarded(key, question.name, lambda: self._answer(question))
            self._answers[question.id] = thing
        return self._answers[question.id]

    def _answer(self, question: Question) -> Thing:
        name, kind = question.name, question.kind
        if not self.asks(question) and not self.reader.sampling:
            if kind in ("number", "tick"):
                return Known(name, 0 if kind == "number" else False)
            return Several(name, []) if kind == "members" else NOTHING
        raw = self.raw(question)
        if kind == "number":
            return Known(name, self._bounded(question, raw))
        if kind in ("tick", "text"):
            return Known(name, raw if kind == "tick" else worth(raw))
        if kind == "choice":
            chosen = Chosen(self.reader, name, question.table, question.options, raw)
            if raw and chosen.option is None:
                raise Refusal(f"{name} : ce choix n’est pas, ou plus, proposé.")
            return chosen
        if kind == "target":
            other = self.others(raw) if raw else None
            if raw and other is None:
                raise Refusal("Cette cible n’est pas, ou plus, en scène.")
            return Target(other) if other else NOTHING
        return self._members(question, raw)

    def _bounded(self, question: Question, raw: int) -> int:
        low, high = self.shown_bounds(question)
        if question.hidden or self.is_withheld(question):
            return raw
        if not self.trusting and not low <= raw <= high:
            name = question.name
            raise Refusal(f"{name} va de {figure(low)} à {figure(high)}, pas {figure(raw)}.")
        if self._veils(question.min) or self._veils(question.max):
            low, high = self.bounds(question)
            return max(low, min(high, raw))
        return raw

    def _members(self, question: Question, raw: Any) -> Thing:
        candidates = {one.id: one for one in self.candidates(question)}
        ids = list(dict.fromkeys(raw)) if question.kind == "members" else [raw] * bool(raw)
        if any(id not in candidates for id in ids):
            raise Refusal(f"{question.name} : ce choix n’est pas, ou plus, sur la fiche.")
        if question.kind == "members":
            return Several(question.name, [candidates[id] for id in ids])
        if not ids and not question.optional and not self.reader.sampling:
            raise Refusal(f"{question.name} : la fiche n’a rien à choisir ici.")
        chosen: Thing = candidates[ids[0]] if ids else NOTHING
        return chosen

    def subjects(self) -> list[Thing]:
        """The fields and rows that it is about."""
        asked = [one for one in self.deed.questions if one.kind == "member"]
        return [thing for thing in map(self.answer, asked) if thing is not NOTHING]

    def target(self) -> Target | None:
        answers = (self.answer(one) for one in self.deed.questions if one.kind == "target")
        return next((one for one in answers if isinstance(one, Target)), None)

    def reads_target(self, formula: str) -> bool:
        targets = (one for one in self.deed.questions if one.kind == "target")
        return self._reads(formula, {one.key for one in targets if self.given.get(one.id)})

    def follows_the_throw(self, effect: Effect) -> bool:
        """Whether a reroll has to make it again: it reads the dice, or it strikes the target."""
        groups = self.deed.dice if isinstance(self.deed, Roll) else ()
        thrown = {"issue", *(group.key for group in groups)}
        if self._reads(effect.value, thrown) or self._reads(effect.when, thrown):
            return True
        return self.reads_target(effect.target)

    def _reads(self, formula: str, wanted: set[str]) -> bool:
        """Whether it names one of these, be it through a value or a question's start."""
        through = {one.key: one.start for one in self.deed.questions if one.kind == "number"}
        through |= {one.key: one.formula for one in self.deed.values}
        left = [formula] if wanted else []
        while left:
            nodes = walk(self.evaluator.parse(left.pop() or "0"))
            keys = {node.key for node in nodes if isinstance(node, Name)}
            if keys & wanted:
                return True
            left += [through.pop(key) for key in keys if key in through]
        return False

    @property
    def title(self) -> str:
        """« Attaque : Épée longue »."""
        names = " + ".join(thing.label for thing in self.subjects())
        return f"{self.deed.name} : {names}" if names else self.deed.name

    def bonus_targets(self) -> list[str]:
        """What a conditional modifier has to aim at to be offered here."""
        targets = [roll_target(self.deed.id)]
        for thing in self.subjects():
            if isinstance(thing, Filled) and thing.group:
                targets += [thing.id, thing.group.id]
        return targets + self.reader.game.blocks_named_by(self.deed)

    # Dice

    def dice(self) -> dict[str, Result]:
        """Each group's dice, not yet thrown."""
        groups = self.deed.dice if isinstance(self.deed, Roll) else ()
        return {group.id: self.evaluator.run(group.formula, self.scope) for group in groups}

    def outcome(self) -> Outcome | None:
        outcomes = self.deed.outcomes if isinstance(self.deed, Roll) else ()
        return next((one for one in outcomes if self.evaluator.holds(one.when, self.scope)), None)

    def _issue(self) -> Result:
        outcome = self.reader.guarded(("issue", id(self)), "Issue", self.outcome)
        return outcome.name if outcome else ""

    # As a scope

    def find(self, key: str) -> Thing | None:
        deed = self.deed
        for question in deed.questions:
            if question.key == key:
                return _Answer(self.answer(question), question)
        for recipe in deed.values:
            if recipe.key == key:
                return Lazy(recipe.name, partial(self._value, recipe), recipe)
        if isinstance(deed, Roll):
            for group in deed.dice:
                if group.key == key:
                    return self._group(group)
            if key == "issue":
                return _Issue(deed, self._issue)
            if key == "modificateurs":
                return Known("Modificateurs", self.reader.bonuses.amount(roll_target(deed.id)))
        return self.extras.find(key)

    def _group(self, group: DiceGroup) -> Thing:
        if group.id not in self.rolled:
            raise FormulaError(f"« {group.name} » n’est pas encore lancé à ce moment-là.")
        rolled = self.rolled[group.id]
        rolled.label, rolled.block = group.name, group
        return rolled

    def _value(self, recipe: Value) -> Result:
        if recipe.id not in self._values:
            computed = Computed(self.reader, recipe, self.scope, recipe.id)
            key = ("local", id(self), recipe.id)
            self._values[recipe.id] = self.reader.guarded(key, recipe.name, computed.work_out)
        return self._values[recipe.id]

    def names(self) -> Iterable[str]:
        deed = self.deed
        yield from (one.name for one in (*deed.questions, *deed.values))
        if isinstance(deed, Roll):
            yield from (*(group.name for group in deed.dice), "Issue", "Modificateurs")
        yield from self.extras.names()
