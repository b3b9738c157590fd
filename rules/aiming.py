"""Whom a fighter's move may be aimed at, and its chances against each."""

from dataclasses import dataclass
from typing import Any

from rules.cast import company, is_npc, side_of
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Throw
from rules.records import Npc, Sheet, Side
from rules.scene import Scene
from rules.tactics import Move
from rules.text import by_name

_FOES_FIRST: dict[Side, tuple[Side, ...]] = {
    "allie": ("adversaire", "neutre", "allie"),
    "neutre": ("allie", "adversaire", "neutre"),
    "adversaire": ("allie", "neutre", "adversaire"),
}


@dataclass(frozen=True)
class Target:
    id: str
    name: str
    fallen: bool
    likely: bool
    """Standing, and on another side. Screens offer these first, and keep the rest behind a tap."""

    @property
    def label(self) -> str:
        """For a menu."""
        return f"{self.name} (à terre)" if self.fallen else self.name


def targets(scene: Scene[Any, Any]) -> list[Target]:
    """Those whom the subject can see: the likely ones first, then by side and by name."""
    present = company(scene)
    own: Sheet | Npc | None = present.get(scene.id)
    side = side_of(own) if own else "neutre"
    fighting = {turn.ref for turn in scene.table.order}
    ranks = {}
    for id, one in present.items():
        if id == scene.id or is_hidden(one):
            continue
        fallen = bool(scene.game.tactics.fallen(Scene(scene.draft, id)))
        engaged = id in fighting or not fighting
        likely = engaged and not fallen and side_of(one) != side
        camp = _FOES_FIRST[side].index(side_of(one))
        rank = (not likely, fallen, camp, is_npc(one), by_name(one.name))
        ranks[Target(id, one.name, fallen, likely)] = rank
    return sorted(ranks, key=ranks.__getitem__)


def throw(scene: Scene[Any, Any], move: Move, target: str = "") -> Throw | None:
    """The formula and the odds that the move's own form would show, if it has any."""
    action = scene.game.all_actions[move.action]
    if action.form is None:
        return None
    aimed = {move.aim: target} if move.aim and target else {}
    try:
        return action.form(scene, action.args.read(move.args | aimed)).throw
    except Refusal:
        return None
