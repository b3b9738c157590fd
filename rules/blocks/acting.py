"""A definition's actions: from a button, from time passing, or as a condition comes true."""

from collections.abc import Iterable
from typing import Any

from rules.blocks import asking, chances, sentences, slips
from rules.blocks.asking import Answers
from rules.blocks.constraints import upheld
from rules.blocks.doing import Doing
from rules.blocks.effects import Applier, try_paying
from rules.blocks.reader import Reader, definition_of
from rules.definitions.deeds import Action, Deed, Roll
from rules.draft import Draft
from rules.errors import Refusal
from rules.forms import Form, Throw
from rules.formulas.chance import Chance, Result
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, shown
from rules.records import Sheet, TableState
from rules.rolls import Offer, Slip
from rules.scene import Scene
from rules.time import Span

AnyScene = Scene[Any, Any]
_ROUNDS = 3
"""How many times one trigger may set off another."""


def name_of(deed: Deed, *, npc: bool = False) -> str:
    """Its name among the game's actions, and in their addresses."""
    kind = "jet" if isinstance(deed, Roll) else "action"
    return f"pnj_{kind}_{deed.id}" if npc else f"bloc_{kind}_{deed.id}"


def _begin(scene: AnyScene, action: Action, args: Answers, duration: int = 1) -> Doing:
    extras = [Known("Durée", duration)]
    return asking.begin(scene, action, args.given(action), args.situation, args.attaque, extras)


def dice_of(doing: Doing) -> list[Result]:
    """The dice that its effects will throw, as far as that can be told beforehand."""
    found = []
    for effect in doing.deed.effects:
        try:
            if doing.evaluator.holds(effect.when, doing.scope):
                found.append(doing.evaluator.run(effect.value, doing.scope))
        except Refusal:
            continue  # It reads a row that it has yet to go through.
    return [result for result in found if isinstance(result, Chance)]


def form(action: Action, scene: AnyScene, args: Answers) -> Form:
    doing = _begin(scene, action, args)
    parts, start = asking.parts(scene, doing)
    if action.help or action.assumed:
        parts.insert(0, asking.notice(action))
    dice = dice_of(doing)
    if not dice:
        return Form(action.name, parts, start=start)
    hint = chances.spread(dice[0]) if len(dice) == 1 else ""
    card = Throw(" · ".join(map(shown, dice)), hint=chances.with_cut(hint, *dice))
    target = doing.target()
    if target and target.was_read and not scene.draft.actor.is_gm:
        card = Throw(action.name)
    return Form(action.name, parts, "Lancer", slips.with_signs(card, *dice), start=start)


def applies(action: Action, scene: AnyScene, args: Answers) -> bool:
    """For the prompt of an action that a condition has set off."""
    return action.on != "condition" or _holds(scene, action)


def run(action: Action, scene: AnyScene, args: Answers) -> str:
    doing = _begin(scene, action, args)
    asking.check(doing)
    if dice_of(doing):
        try_paying(scene, doing, action.effects)
    with upheld(scene):
        said = _perform(scene, doing, may_refuse=True)
    return f"{scene.name} : {said}"


def _perform(scene: AnyScene, doing: Doing, *, may_refuse: bool, slip: bool = True) -> str:
    action, applier = doing.deed, Applier(scene, doing)
    assert isinstance(action, Action)
    said = sentences.filled(doing.evaluator, action.text, doing.scope) or doing.title
    applier.apply(action.effects, may_refuse=may_refuse)
    sums = " · ".join(map(slips.sum_of, applier.thrown))
    roll = ""
    if applier.thrown and slip:
        headline = " · ".join(shown(thrown.total) for thrown in applier.thrown)
        dice, cut = slips.dice_of(applier.thrown), slips.cut_note(applier.thrown)
        shown_sum = "" if sums == headline else sums
        roll = scene.show(
            Slip(title=doing.title, headline=headline, dice=dice, sum=shown_sum, text=cut)
        )
    applier.send(doing.title, roll)
    return f"{said} ({sums})" if sums else said


def _holds(scene: AnyScene, action: Action) -> bool:
    try:
        doing = _begin(scene, action, Answers())
        return doing.evaluator.holds(action.requires, doing.scope)
    except Refusal:
        return False


def _set_off(scene: AnyScene, action: Action, duration: int = 1) -> None:
    """Nobody asked for it, so it never refuses: what goes wrong is noted in the journal."""
    if any(not question.hidden for question in action.questions):
        name = name_of(action)
        if not scene.waiting(action=name):
            offer = Offer(label=action.name, action=name, ask=True)
            gm_only = action.by == "gm"
            scene.propose(action.name, [offer], text=action.help, fleeting=False, gm_only=gm_only)
        return
    edits, before = dict(scene.draft.edits), _holders(scene)
    try:
        doing = _begin(scene, action, Answers(), duration)
        said = _perform(scene, doing, may_refuse=False, slip=False)
    except FormulaError as error:
        scene.draft.edits = edits
        said = f"« {action.name} » n’a pas pu s’appliquer : {error.cause.rstrip('.')}"
    except Refusal as refusal:
        scene.draft.edits = edits
        said = f"« {action.name} » n’a pas pu s’appliquer : {str(refusal).rstrip('.')}"
    else:
        if _holders(scene) == before:
            return
    if scene.id:
        scene.note(said)
    else:
        scene.note_on(scene.draft.world.table, scene.table, said)


def _holders(scene: AnyScene) -> tuple[Sheet | None, TableState]:
    return scene.find(scene.game.sheet, scene.id) if scene.id else None, scene.table


def _own(scene: AnyScene) -> Iterable[Action]:
    """A character that has no table also takes the table's actions."""
    if not scene.id:
        doers: tuple[str, ...] = ("table",)
    elif scene.at_table:
        doers = ("player", "gm")
    else:
        doers = ("player", "gm", "table")
    return [action for action in definition_of(scene).actions if action.by in doers]


def on_event(scene: AnyScene, events: dict[str, int]) -> None:
    """`events` gives each one's `Durée`."""
    for action in _own(scene):
        if events.get(action.on) and _holds(scene, action):
            _set_off(scene, action, events[action.on])


def events_of(span: Span) -> dict[str, int]:
    return {
        "scene": 1,
        "hour": span.hours,
        "night": span.nights,
        "session": int(span.ends_game),
        "chapter": int(span.unit == "chapitre"),
    }


def on_conditions(scene: AnyScene) -> None:
    """Set off the actions whose condition this entry has made true, for each that it changed."""
    draft, game = scene.draft, scene.game
    if not any(action.on == "condition" for action in definition_of(scene).actions):
        return
    earlier = Draft(game, draft.world, draft.actor)
    fired: set[tuple[str, str]] = set()
    for _ in range(_ROUNDS):
        count = len(fired)
        for id in _changed(draft):
            now: AnyScene = Scene(draft, id)
            for action in _own(now):
                if action.on != "condition" or (id, action.id) in fired:
                    continue
                if _holds(now, action) and not _holds(Scene(earlier, id), action):
                    fired.add((id, action.id))
                    _set_off(now, action)
        if len(fired) == count:
            return


def _changed(draft: Draft) -> list[str]:
    """The characters in play, and nothing for the table."""
    found = []
    for key, record in list(draft.edits.items()):
        original = draft.original(key)
        if isinstance(record, Sheet) and isinstance(original, Sheet):
            if record.stage == "play" and record != original:
                found.append(key[1])
        elif isinstance(record, TableState) and record != original:
            found.append("")
    return found


def is_possible(reader: Reader, deed: Deed) -> bool:
    """For its button. One whose condition reads its questions is always offered."""
    if not deed.requires:
        return True
    try:
        return reader.evaluator.holds(deed.requires, reader)
    except FormulaError:
        return True
