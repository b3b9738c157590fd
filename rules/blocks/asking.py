"""The questions of a roll or an action: as arguments, and as a form."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, create_model

from rules import aiming
from rules.actions import Args
from rules.blocks.bonuses import roll_target
from rules.blocks.doing import Doing
from rules.blocks.figures import written
from rules.blocks.reader import Reader
from rules.definitions.deeds import Deed, Question
from rules.errors import Refusal
from rules.forms import Checks, Choice, Fixed, Hidden, Notice, Number, Option, Part, Text, Toggle
from rules.formulas import explaining
from rules.formulas.arithmetic import added
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Names, Thing
from rules.records import Attack
from rules.scene import Scene
from rules.state import Id, Int, Json, Line, Short

AnyScene = Scene[Any, Any]
_TYPES: dict[str, Any] = {
    "number": Int,
    "tick": bool,
    "choice": Id,
    "member": Id,
    "target": Id,
    "text": Line,
}
_FEW = 4


def argument(question: Question) -> str:
    return f"q_{question.id}"


class Answers(Args):
    """Each roll and each action adds one argument per question."""

    situation: Annotated[tuple[Id, ...], Short] = ()
    """The conditional modifiers that are ticked."""
    attaque: Id = ""
    """For a short-form NPC, which of its attacks."""

    def given(self, deed: Deed) -> Json:
        """A hidden question takes no answer from outside."""
        asked = [one for one in deed.questions if not one.hidden]
        found = {one.id: getattr(self, argument(one), None) for one in asked}
        return {id: list(one) if isinstance(one, tuple) else one for id, one in found.items()}


def args_for(deed: Deed) -> type[Answers]:
    fields: dict[str, Any] = {}
    for question in deed.questions:
        if question.kind == "members":
            fields[argument(question)] = (tuple[Id, ...], Field((), title=question.name))
        elif not question.hidden:
            fields[argument(question)] = (
                _TYPES[question.kind] | None,
                Field(None, title=question.name),
            )
    return create_model("Answers", __base__=Answers, **fields)


class Striking(Known):
    """« Attaque », in the roll of an NPC's attacks."""

    def __init__(self, reader: Reader, attack: Attack) -> None:
        super().__init__("Attaque", attack.score)
        dice = reader.evaluator.run(attack.kind, Names()) if attack.kind else 0
        self.title = attack.name
        self.parts = Names(
            [
                Known("Nom", attack.name),
                Known("Bonus", attack.score),
                Known("Dés", dice),
                Known("Dégâts", added([(1, dice), (1, attack.damage)])),
            ]
        )

    def find(self, key: str) -> Thing | None:
        return self.parts.find(key)

    def names(self) -> Iterable[str]:
        return self.parts.names()


def begin(
    scene: AnyScene,
    deed: Deed,
    given: Json,
    situation: Iterable[str] = (),
    attack: str = "",
    extras: Iterable[Thing] = (),
) -> Doing:
    reader = Reader.of(scene, situation)

    def other(id: str) -> Reader | None:
        if any(target.id == id for target in aiming.targets(scene)):
            return Reader.of(Scene(scene.draft, id))
        return None

    if reader.npc is not None and reader.stats and reader.stats.profile.attack:
        extras = [*extras, Striking(reader, scene.game.tactics.attack(reader.npc, attack))]
    doing = Doing(reader, deed, given, other, extras)
    doing.sees_target = scene.draft.actor.is_gm
    return doing


def notice(deed: Deed) -> Notice:
    """Its help, marked if the rule is only assumed."""
    return Notice(deed.help or deed.name, origin="assumed" if deed.assumed else "text")


def check(doing: Doing) -> None:
    """Refuse what is not possible now, or an answer that does not hold."""
    deed, reader = doing.deed, doing.reader
    if reader.stats is not None and deed not in reader.game.deeds_of(reader.stats.profile):
        raise Refusal(f"« {deed.name} » n’est pas au profil de ce PNJ.")
    for question in deed.questions:
        doing.answer(question)
    if not doing.evaluator.holds(deed.requires, doing.scope):
        target = doing.target()
        # The values that a condition read could be the target's.
        why = explaining.typeset(deed.requires)
        if target is None or not target.was_read:
            why = explaining.standing(doing.evaluator, deed.requires, doing.scope)
        raise Refusal(f"« {deed.name} » n’est possible que si {why}.")


def parts(scene: AnyScene, doing: Doing) -> tuple[list[Part], Json]:
    """The form's fields, and what they start on."""
    found: list[Part] = []
    start: Json = {}
    for question in doing.deed.questions:
        if question.hidden or not doing.asks(question) or doing.is_withheld(question):
            continue
        found.append(_part(scene, doing, question))
        if question.kind in ("tick", "choice", "text"):
            start[argument(question)] = doing.start(question)
    if doing.reader.npc is not None:
        found.append(Hidden("attaque"))
    return found + _modifier_parts(scene, doing), start


def _part(scene: AnyScene, doing: Doing, question: Question) -> Part:
    name, label, hint = argument(question), question.name, question.help
    if question.kind == "number":
        low, high = doing.shown_bounds(question)
        return Number(name, label, hint, low, high, doing.start_within(question, low, high))
    if question.kind == "tick":
        return Toggle(name, label, hint)
    if question.kind == "text":
        return Text(name, label, hint)
    if question.kind == "choice":
        options = [Option(one.id, one.name, one.help) for one in doing.options(question)]
        short = len(options) <= _FEW and sum(len(one.label) for one in options) <= 36
        return Choice(name, label, hint, options, "buttons" if short else "menu")
    if question.kind == "target":
        options = [Option(one.id, one.label) for one in aiming.targets(scene)]
        if not options:
            return Hidden(name)
        return Choice(name, label, hint, [Option("", "Aucune"), *options], "menu")
    options = [_member_option(one) for one in doing.candidates(question)]
    if question.kind == "members":
        return Checks(name, label, hint, options)
    if question.optional:
        options.insert(0, Option("", "Aucun"))
    return Choice(name, label, hint, options, "menu")


def _member_option(member: Any) -> Option:
    group = getattr(member, "group", None) or getattr(member, "plan", None)
    figure = ""
    if not hasattr(member, "plan") or member.plan.total:
        try:
            figure = written(member.value(), getattr(group, "signed", False))
        except FormulaError:
            figure = "?"
    return Option(member.id, member.label, figure=figure, group=group.name if group else "")


def _modifier_parts(scene: AnyScene, doing: Doing) -> list[Part]:
    bonuses = Reader.of(scene).bonuses
    found: list[Part] = [
        Fixed(one.source, figure=one.figure, origin=one.origin)
        for one in bonuses.aimed_at(roll_target(doing.deed.id))
        if not one.modifier.when
    ]
    options = [
        Option(one.key, one.source, one.modifier.when, one.figure, origin=one.origin)
        for one in bonuses.aimed_at(*doing.bonus_targets())
        if one.modifier.when
    ]
    if options:
        found.append(Checks("situation", "Selon la situation", options=options))
    return found
