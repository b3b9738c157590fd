"""What a game tells the screens of a fight about one fighter: a sheet, or a short-form NPC."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.book import R
from rules.errors import Refusal
from rules.npcs import stats_of
from rules.records import Attack, Npc
from rules.scene import S, Scene
from rules.state import Json, Origin
from rules.values import Shape, Tone
from rules.wounds import Track


@dataclass(frozen=True)
class Vital:
    """A tracker, for a fighter's row or a player's tile."""

    id: str
    label: str
    value: int
    maximum: int = 0
    shape: Shape = "none"
    tone: Tone = "plain"
    action: str = ""
    """What its − and + send, with `de` and `args`. Without one, it is only read."""
    args: tuple[tuple[str, Any], ...] = ()
    track: Track | None = None
    """Santé boxes, which take the place of − and +. `value` is then the number of empty ones."""
    worsen: str = "blesser"
    """The action for a tap on a marked box."""


@dataclass(frozen=True)
class Move:
    """Something that a fighter can do on their turn: an action of theirs, with its arguments."""

    label: str
    action: str
    args: Json = field(default_factory=dict)
    verb: str = "Lancer"
    """On its button."""
    kind: str = ""
    """« attaque », « Horreur »."""
    hint: str = ""
    """« 2 dégâts létaux »."""
    figure: str = ""
    """« +6 », « 7 dés »."""
    aim: str = ""
    """The argument that takes a target's id, if it has a target."""
    ready: bool = False
    """Whether it can run as it is, once aimed. Otherwise its form opens first."""


@dataclass(frozen=True)
class Guard:
    """What a fighter opposes to the next attack."""

    label: str
    value: int
    worn: bool = False
    """Lower than usual for this round."""
    origin: Origin = "text"

    @property
    def short(self) -> str:
        """« Déf. », but « CA »."""
        return self.label if len(self.label) <= 4 else f"{self.label[:3]}."


@dataclass(frozen=True)
class Cue:
    """Something of a character that the GM improvises from, such as its Vertu."""

    label: str
    text: str


@dataclass(frozen=True)
class AttackFields:
    """What a game asks of an NPC's `Attack`. A figure that has no label is not asked."""

    score: str = ""
    damage: str = ""
    kind: str = ""
    kinds: tuple[tuple[str, str], ...] = ()
    """Each id with its label."""
    hint: str = ""
    highest: int = 30
    """For the score, which may be a percentage."""


MOST_VITALS = 5
FALLEN = "À terre"


def cues_of(*lines: tuple[str, Iterable[str]]) -> list[Cue]:
    """One cue for each label that has something to list."""
    joined = [(label, " ; ".join(filter(None, texts))) for label, texts in lines]
    return [Cue(label, text) for label, text in joined if text]


class Tactics(Generic[S, R]):
    """A game subclasses this as its `tactics`. Each scene's subject is the fighter."""

    attack_fields: AttackFields | None = None
    """With these, the GM can give a short-form NPC several attacks."""

    def usual_attack(self, npc: Npc) -> Attack:
        """The one that its stats give it, for as long as the GM has written none."""
        return Attack(name="Attaque")

    def attacks(self, npc: Npc) -> tuple[Attack, ...]:
        return npc.attacks or (self.usual_attack(npc),)

    def attack(self, npc: Npc, id: str) -> Attack:
        """The one with this `Attack.id`, or with no id the first."""
        for attack in self.attacks(npc):
            if id in ("", attack.id):
                return attack
        raise Refusal(f"{npc.name} n’a plus cette attaque.")

    def vitals(self, scene: Scene[S, R]) -> list[Vital]:
        """Five at most for a sheet, the most telling first."""
        npc = scene.find(Npc, scene.id)
        if npc is None:
            gauges = scene.game.gauges(scene.sheet, scene.book)
            return [Vital(g.id, g.label, g.value, g.maximum, g.shape) for g in gauges[:MOST_VITALS]]
        return [
            Vital(
                stat.id,
                stat.label,
                npc.stats.get(stat.id, stat.default),
                action="pnj_compteur",
                args=(("valeur", stat.id),),
            )
            for stat in stats_of(npc, scene.game.npc_profiles)
            if stat.tracker
        ]

    def all_vitals(self, scene: Scene[S, R]) -> list[Vital]:
        """The game's own, then those that its table has added, as far as there is room."""
        own = self.vitals(scene)
        return own + scene.game.added_vitals(scene)[: max(0, MOST_VITALS - len(own))]

    def moves(self, scene: Scene[S, R]) -> list[Move]:
        """Attacks first, the likeliest at the top. Only what is possible just now."""
        return []

    def guard(self, scene: Scene[S, R]) -> Guard | None:
        return None

    def fallen(self, scene: Scene[S, R]) -> str:
        """`FALLEN`, or the like, for one who cannot act and is skipped. Players read it."""
        return ""

    def aura(self, scene: Scene[S, R]) -> str:
        """A state that changes the whole sheet's tone and gives its face a halo."""
        return ""

    def cues(self, scene: Scene[S, R]) -> list[Cue]:
        """For the back of a sheet's card, and for the booklet's summary."""
        return []
