"""Applying a list of effects. Those that reach someone else wait for that person's consent."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import Any

from rules.actions import Actions, Args
from rules.blocks import slips, writing
from rules.blocks.doing import Doing
from rules.blocks.lookups import option_named
from rules.blocks.places import NOTHING, Place, place_of
from rules.blocks.reader import Reader
from rules.blocks.state import Cell
from rules.definitions.deeds import Effect, Question
from rules.dice import NeedsDice
from rules.draft import Draft
from rules.errors import Refusal
from rules.fight import fighter, is_hidden
from rules.formulas.chance import Chance, Result, Scalar
from rules.formulas.errors import FormulaError
from rules.formulas.throwing import Thrown, throw
from rules.formulas.values import Layers, Names, Scope, number, shown
from rules.records import Npc
from rules.rolls import Offer, Roll
from rules.scene import Scene
from rules.state import Id, State
from rules.text import listing, slug

actions = Actions()
AnyScene = Scene[Any, Any]
_VERBS = {"add": "+", "subtract": "−", "spend": "−", "set": "à "}


class Blow(State):
    """An effect whose amount is known, on a target."""

    place: Place
    how: str
    value: Cell
    label: str
    veiled: bool = False
    """Its amount would give away an NPC's values, such as its armour."""

    @property
    def told(self) -> str:
        """For the whole table.

        A veiled one does not even say which way the value went. It may have been at its bound and
        not moved, and other words for that case would give the value away.
        """
        return f"{self.label} (résultat secret)" if self.veiled else str(self)

    def __str__(self) -> str:
        return f"{self.label} {_VERBS[self.how]}{shown(self.value)}"


class Applier:
    """Each effect reads the sheet as the previous ones left it; `local` names do not move."""

    def __init__(self, scene: AnyScene, local: Scope | None = None) -> None:
        self.scene, self.local = scene, local or Names()
        self.thrown: list[Thrown] = []
        self.blows: list[Blow] = []
        self.answers: list[tuple[str, str, Scalar]] = []
        """The changes to a roll's answers: question id, how and value."""

    def settle(self, result: Result) -> Scalar:
        if not isinstance(result, Chance):
            return result
        self.thrown.append(throw(result, slips.source(self.scene.dice)))
        return self.thrown[-1].total

    def apply(self, effects: Iterable[Effect], *, may_refuse: bool = True) -> None:
        """Once dice have fallen, a refusal would be a free reroll, so a price is merely taken."""
        for effect in effects:
            how = effect.change
            if how == "spend" and not may_refuse:
                how = "subtract"
            for reader, scope in self._scopes(effect):
                if reader.evaluator.holds(effect.when, scope):
                    self._apply(effect, how, reader, scope)

    def _scopes(self, effect: Effect) -> Iterator[tuple[Reader, Scope]]:
        reader = Reader.of(self.scene)
        scope = Layers(self.local, reader)
        if not effect.each:
            yield reader, scope
            return
        whole = scope.find(slug(effect.each))
        for member in (whole.members() or ()) if whole else ():
            fresh = Reader.of(self.scene)
            yield fresh, Layers(member, self.local, fresh)

    def _apply(self, effect: Effect, how: str, reader: Reader, scope: Scope) -> None:
        evaluator = reader.evaluator
        thing = evaluator.thing(evaluator.parse(effect.target), scope)
        if thing is NOTHING:
            return
        place = place_of(thing)
        if place is None:
            raise FormulaError(f"« {effect.target} » se calcule : un effet ne peut pas le changer.")
        value = self.settle(evaluator.run(effect.value, scope))
        if place.kind == "answer":
            self.answers.append((place.id, how, value))
        elif place.subject == self.scene.id:
            writing.change(self.scene, place, how, value)
        elif value or how == "set":
            cell = value if isinstance(value, str | int) else int(value // 1)
            blow = Blow(place=place, how=how, value=cell, label=thing.label)
            self.blows.append(blow.but(veiled=self._betrays(effect, place)))

    def _betrays(self, effect: Effect, place: Place) -> bool:
        target = fighter(self.scene.draft, place.subject)
        if target is None or target.audience() != "gm" or not isinstance(self.local, Doing):
            return False
        return self.local.reads_target(effect.value)

    def send(self, title: str, roll: str = "") -> None:
        """The GM's blows land at once. A player's are put to the target's player, or to the GM.

        A hidden attacker's roll is secret and changes no sheet, so the GM lands its blow apart.
        """
        scene = self.scene
        unseen = bool(self.blows) and is_hidden(fighter(scene.draft, scene.id))
        for subject in dict.fromkeys(blow.place.subject for blow in self.blows):
            blows = [blow for blow in self.blows if blow.place.subject == subject]
            target: AnyScene = Scene(scene.draft, subject)
            if scene.draft.actor.is_gm and not unseen:
                _land(target, blows)
                _tell(target, blows, roll)
                continue
            args = {"coups": [blow.dump() for blow in blows], "jet": roll}
            heading = f"{scene.name}, {title}"
            text = f"{target.name} : {listing(map(str, blows))}"
            if unseen or target.find(Npc, subject) or target.sheet.npc:
                offer = Offer(label="Appliquer", action="bloc_infliger", args=args)
                Scene(scene.draft).propose(heading, [offer], text=text, roll=roll, fleeting=False)
            else:
                offer = Offer(label="Appliquer", action="bloc_subir", args=args)
                target.propose(
                    heading, [offer], text=text, roll=roll, fleeting=False, question=True
                )
        self.blows = []


def try_paying(scene: AnyScene, local: Scope, effects: Iterable[Effect]) -> None:
    """On a copy, so that a price that cannot be paid is refused before any die is thrown."""
    prices = [effect for effect in effects if effect.change == "spend"]
    if prices:
        copy = Draft(scene.game, scene.draft.world, scene.draft.actor)
        copy.edits = dict(scene.draft.edits)
        with suppress(NeedsDice, FormulaError):  # The price depends on the dice.
            Applier(Scene(copy, scene.id), local).apply(prices)


def answered(question: Question, options: Any, old: Any, how: str, value: Scalar) -> Any:
    """A question's answer, after an effect on it."""
    if question.kind == "number":
        amount = int(number(value) // 1)
        return {"set": amount, "add": old + amount}.get(how, old - amount)
    if question.kind == "tick":
        return bool(value) and how in ("set", "add")
    if question.kind == "text":
        return shown(value)
    option = option_named(options, shown(value))
    if option is None:
        raise Refusal(f"{question.name} : « {shown(value)} » n’est pas un des choix.")
    return option.id


def _land(target: AnyScene, blows: Iterable[Blow]) -> None:
    for blow in blows:
        how = "subtract" if blow.how == "spend" else blow.how
        if blow.place.kind == "stat" or target.find(Npc, target.id) is None:
            writing.change(target, blow.place, how, blow.value)
        else:
            target.note(f"À noter à la main, son profil n’en tient pas le compte : {blow}")


def _tell(target: AnyScene, blows: list[Blow], roll: str) -> None:
    stored = target.find(Roll, roll) if roll else None
    if stored is not None and (target.draft.secret or not stored.secret):
        target.revise(roll, f"{target.name} : {listing(blow.told for blow in blows)}")


class Blows(Args):
    coups: tuple[Blow, ...] = ()
    jet: Id = ""

    def target(self, scene: AnyScene) -> AnyScene:
        return Scene(scene.draft, self.coups[0].place.subject)


def _still_there(scene: AnyScene, args: Blows) -> bool:
    id = args.target(scene).id
    return bool(scene.find(Npc, id) or scene.find(scene.game.sheet, id))


@actions.add("bloc_infliger", on="table", who="offer", applies=_still_there, wounds=True)
@actions.add("bloc_subir", who="offer", wounds=True)
def undergo(scene: AnyScene, args: Blows) -> str:
    target = args.target(scene)
    if not _still_there(scene, args):
        raise Refusal("Cette cible n’est plus à la table.")
    hidden = is_hidden(scene.find(Npc, target.id) or target.sheet)
    if hidden:
        scene.conceal()
    # On the roll's account, so that a reroll takes it back.
    recorded = scene.find(Roll, args.jet) if args.jet and not hidden else None
    with scene.effects_of(args.jet) if recorded else nullcontext():
        _land(target, args.coups)
    if not hidden:
        _tell(target, list(args.coups), args.jet)
    return f"{target.name} : {listing(blow.told for blow in args.coups)}"
