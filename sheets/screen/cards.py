"""The cards of the GM's screen, and the whole initiative order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.cast import on_stage
from rules.common.mending import Anomalies
from rules.fight import fighter, is_hidden, queue, ranked
from rules.game import AnyGame
from rules.npcs import Profile, Stat, profile_of, stats_of
from rules.records import Attack, Fight, Npc, Place
from rules.scene import Scene
from rules.tactics import Move
from rules.values import Alert, Value
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face, npc_face
from sheets.play.pages import Portrayal

Button = tuple[str, str, bool]
"""An action, its label, and whether it opens a form."""


@dataclass(frozen=True)
class NpcCard:
    id: str
    npc: Npc
    profile: Profile
    stats: list[tuple[Stat, int]]
    derived: list[Value]
    alerts: list[Alert]
    actions_url: str
    buttons: list[Button]
    anomalies: Anomalies | None = None
    details: str = ""
    """The game's template for the NPC's `details`, if it has one."""
    face: Face | None = None
    fallen: str = ""
    attacks: Sequence[tuple[Attack, Move | None]] = ()
    """Those that the GM wrote, each with its figures while it can be made."""


@dataclass(frozen=True)
class Rank:
    place: Place
    name: str
    npc: bool
    hidden: bool
    state: str
    """`now`, `next`, `played`, or nothing."""


@dataclass(frozen=True)
class Order:
    round: int
    turn: str
    ranks: list[Rank]


def npc_actions_url(seat: Seat, id: str) -> str:
    return f"{seat.place.get_absolute_url()}pnj/{id}/actions/"


def npc_buttons(game: AnyGame, npc: Npc) -> list[Button]:
    return [
        (name, label, bool(game.all_actions[name].form))
        for name, label in profile_of(npc, game.npc_profiles).actions
        if game.npc_offers(npc, name)
    ]


def npc_card(seat: Seat, id: str, npc: Npc) -> NpcCard:
    game = seat.app.rules
    scene: Scene[Any, Any] = Scene(seat.scene.draft, id)
    stats = stats_of(npc, game.npc_profiles)
    return NpcCard(
        id,
        npc,
        profile_of(npc, game.npc_profiles),
        [(stat, npc.stats.get(stat.id, stat.default)) for stat in stats],
        game.npc_derived(scene),
        game.npc_alerts(npc),
        npc_actions_url(seat, id),
        npc_buttons(game, npc),
        Anomalies.of(scene),
        seat.app.optional_template("_npc"),
        npc_face(seat.scope, id, npc),
        game.tactics.fallen(scene),
        _attacks(scene, npc),
    )


def _attacks(scene: Scene[Any, Any], npc: Npc) -> list[tuple[Attack, Move | None]]:
    if not npc.attacks:
        return []
    moves = {move.label: move for move in scene.game.tactics.moves(scene)}
    return [(attack, moves.get(attack.name)) for attack in npc.attacks]


def npc_cards(seat: Seat) -> list[NpcCard]:
    """Of those on stage."""
    return [npc_card(seat, id, npc) for id, npc in seat.scene.all(Npc).items() if on_stage(npc)]


def sheet_card(pc: Portrayal) -> dict[str, Any]:
    """The context of `tables/_card.html`."""
    tactics = pc.game.tactics
    return pc.context("carte") | {
        "card_face": character_face(pc.character),
        "aura": tactics.aura(pc.scene),
        "cues": tactics.cues(pc.scene),
    }


def whole_order(seat: Seat) -> Order | None:
    if not seat.app.rules.has_initiative or not (fight := seat.scene.shared(Fight)).round:
        return None
    draft = seat.scene.draft
    to_come = queue(draft, fight)
    states = dict.fromkeys(fight.played, "played") | dict(
        zip(to_come, ("now", "next"), strict=False)
    )
    ranks = [
        Rank(place, one.name, one.audience() == "gm", is_hidden(one), states.get(place.ref, ""))
        for place in ranked(draft, fight)
        if (one := fighter(draft, place.ref))
    ]
    return Order(fight.round, next(iter(to_come), ""), ranks)
