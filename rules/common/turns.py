"""Ending one's own turn, putting it off, and stepping back in.

A player's tap must give the same screen with or without hidden NPCs. So it carries the turn past
them, to the next fighter that players see, and the GM is owed their turns.
"""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.common import initiative
from rules.common.initiative import EndTurn, ThisFight
from rules.errors import Refusal
from rules.fight import fighter, is_down, is_hidden, owed, public_table, queue, waiting
from rules.records import Fight, Sheet
from rules.scene import Scene
from rules.state import Count, Id
from rules.text import of, to

actions = Actions()
AnyScene = Scene[Sheet, Any]


class OwnTurn(ThisFight):
    """The round on the player's screen, so that a stale button does not end their next turn."""

    tour: Annotated[Count, Field(title="Tour")] | None = None

    def check(self, scene: AnyScene) -> None:
        table = scene.table
        if not table.round:
            raise Refusal("Aucun combat n’est en cours.")
        self.check_fight(scene)
        if table.turn != scene.id or self.tour not in (None, table.round):
            acting = next(turn.name for turn in table.order if turn.ref == table.turn)
            raise Refusal(
                "L’initiative a déjà bougé : rien n’a été passé. "
                f"Le combat en est au tour {table.round}, et c’est {to(acting)} de jouer."
            )


def _hidden(scene: AnyScene, id: str) -> bool:
    return is_hidden(fighter(scene.draft, id))


def _go_past_hidden(scene: AnyScene) -> None:
    """The subject is in the players' order, so this stops within a round."""
    initiative.skip_fallen(scene)
    while _hidden(scene, scene.shared(Fight).turn):
        fight = scene.shared(Fight)
        if fight.turn not in fight.owed and not is_down(scene.draft, fight.turn):
            scene.share(fight.but(owed=(*fight.owed, fight.turn)))
        initiative.pass_turn(scene)
        initiative.skip_fallen(scene)


def _take_back_turn(scene: AnyScene) -> None:
    """Bring the GM's order to where the subject's player sees it: on the subject's turn."""
    fight = scene.shared(Fight)
    if fight.turn == scene.id:
        return
    # The GM has moved on to a hidden NPC, or has one to play before the subject.
    late = fight.owed
    played = [ref for ref in fight.played if ref != scene.id]
    if _hidden(scene, fight.turn):
        late, played = tuple(dict.fromkeys((*late, fight.turn))), [*played, fight.turn]
    scene.share(fight.but(turn=scene.id, played=played, owed=late))


def _told(scene: AnyScene, deed: str) -> str:
    before, after = scene.table, public_table(scene.draft)
    scene.announce()
    name = of(initiative.about(scene, after.turn).name)
    if after.round != before.round:
        return f"{deed}. Tour {after.round} : au tour {name}"
    return f"{deed} : au tour {name}"


@actions.add("tour_finir", topic="temps")
def end_own_turn(scene: AnyScene, args: OwnTurn) -> str:
    args.check(scene)
    fight = scene.shared(Fight)
    if scene.id in fight.owed:
        scene.share(fight.but(owed=[ref for ref in fight.owed if ref != scene.id]))
    else:
        _take_back_turn(scene)
        initiative.pass_turn(scene)
    _go_past_hidden(scene)
    return _told(scene, f"{scene.name} a fini")


def _delay(scene: AnyScene, id: str, *, among_seen: bool) -> None:
    """Until everyone else has played. It may be put off only once in a round."""
    fight, name = scene.shared(Fight), initiative.about(scene, id).name
    others = [
        ref
        for ref in waiting(scene.draft, fight)
        if ref != id and not is_down(scene.draft, ref)
        if not (among_seen and _hidden(scene, ref))
    ]
    if id in fight.delayed:
        raise Refusal(f"{name} a déjà retardé son action : c’est maintenant, ou pas ce tour-ci.")
    if not others:
        raise Refusal(f"Tous les autres ont joué : {name} n’a plus personne à attendre.")
    fight = fight.but(delayed=(*fight.delayed, id), turn="")
    first = next(ref for ref in waiting(scene.draft, fight) if ref != id)
    scene.share(fight.but(turn=first))


@actions.add("tour_retarder", topic="temps")
def delay_own_turn(scene: AnyScene, args: OwnTurn) -> str:
    args.check(scene)
    _take_back_turn(scene)
    _delay(scene, scene.id, among_seen=True)
    _go_past_hidden(scene)
    return _told(scene, f"{scene.name} retarde son action")


@actions.add("combat_retarder", on="table", topic="temps")
def delay(scene: AnyScene, args: EndTurn) -> str:
    args.check(scene)
    fight = scene.shared(Fight)
    acting = next(iter(queue(scene.draft, fight)), "")
    name = initiative.about(scene, acting).name
    if acting in owed(scene.draft, fight):
        # It comes back into the round under way, behind the others.
        played = [ref for ref in fight.played if ref != acting]
        late = [ref for ref in fight.owed if ref != acting]
        scene.share(fight.but(owed=late, played=played, delayed=(*fight.delayed, acting)))
    else:
        _delay(scene, acting, among_seen=not _hidden(scene, acting))
        initiative.skip_fallen(scene)
    if _hidden(scene, acting):
        return initiative.told(scene, f"{name} retarde son action", secret=True)
    _go_past_hidden(scene)
    return _told(scene, f"{name} retarde son action")


class StepIn(Args):
    qui: Id = ""


def _step_in(scene: AnyScene, id: str) -> str:
    fight, name = initiative.running(scene), initiative.about(scene, id).name
    if id not in fight.delayed or id in fight.played or id == fight.turn:
        raise Refusal(f"{name} n’a pas d’action retardée en attente.")
    scene.share(fight.but(turn=id))
    return initiative.told(scene, f"{name} joue son action retardée", secret=_hidden(scene, id))


@actions.add("combat_intervenir", on="table", topic="temps")
def step_in(scene: AnyScene, args: StepIn) -> str:
    """Whoever was about to act plays right after."""
    return _step_in(scene, args.qui)


@actions.add("tour_intervenir", topic="temps")
def step_in_oneself(scene: AnyScene, args: ThisFight) -> str:
    if not scene.table.round:
        raise Refusal("Aucun combat n’est en cours.")
    args.check_fight(scene)
    return _step_in(scene, scene.id)
