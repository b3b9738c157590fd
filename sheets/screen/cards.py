"""What only the GM's screen shows: short-form NPCs, and the whole initiative order."""

from dataclasses import dataclass

from rules.common.mending import Anomalies
from rules.fight import fighter, is_hidden, queue, ranked
from rules.npcs import Profile, Stat, profile_of, stats_of
from rules.records import Fight, Npc, Place
from rules.scene import Scene
from rules.values import Alert, Value
from sheets.access.seats import Seat


@dataclass(frozen=True)
class NpcCard:
    id: str
    npc: Npc
    profile: Profile
    stats: list[tuple[Stat, int]]
    derived: list[Value]
    alerts: list[Alert]
    actions_url: str
    buttons: list[tuple[str, str, bool]]
    """Each action of the profile, its label, and whether it opens a form."""
    anomalies: Anomalies | None = None
    details: str = ""
    """The game's template for the NPC's `details`, if it has one."""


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


def npc_cards(seat: Seat) -> list[NpcCard]:
    game, url = seat.app.rules, seat.place.get_absolute_url()
    return [
        NpcCard(
            id,
            npc,
            profile := profile_of(npc, game.npc_profiles),
            [(s, npc.stats.get(s.id, s.default)) for s in stats_of(npc, game.npc_profiles)],
            game.npc_derived(Scene(seat.scene.draft, id)),
            game.npc_alerts(npc),
            f"{url}pnj/{id}/actions/",
            [
                (name, label, bool(game.all_actions[name].form))
                for name, label in profile.actions
                if game.npc_offers(npc, name)
            ],
            Anomalies.of(Scene(seat.scene.draft, id)),
            seat.app.optional_template("_npc"),
        )
        for id, npc in seat.scene.all(Npc).items()
    ]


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
