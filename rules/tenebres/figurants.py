"""The short-form NPC: two pools, a Défense and a Santé track."""

from rules.actions import Actions
from rules.dots.trackers import wound_form
from rules.errors import Refusal
from rules.forms import Form
from rules.npcs import Profile, Stat
from rules.records import Npc
from rules.tenebres import conditions, derived, health
from rules.tenebres.health import Wound
from rules.tenebres.state import TenebresScene
from rules.text import count
from rules.values import Anomaly
from rules.wounds import SEVERITIES, Track, wounds

actions = Actions()
_MOST_ATTACKS = 99

PROFILE = Profile(
    "figurant",
    "Figurant",
    (
        Stat("groupement", "Groupement", 4),
        Stat("attaque", "Attaque", 5),
        Stat("defense", "Défense", 2),
        Stat("armure", "Armure"),
        Stat("initiative", "Initiative", 4),
        Stat("sante", "Santé", 7, low=1),
        Stat("contondant", "Contondants", tracker=True),
        Stat("letal", "Létaux", tracker=True),
        Stat("aggrave", "Aggravés", tracker=True),
        Stat("attaques_subies", "", high=_MOST_ATTACKS),
        Stat("stabilise", "", high=1),
        *(Stat(f"repos_{kind}", "", high=health.LONGEST_REST) for kind in SEVERITIES),
    ),
    "Un groupement pour ce qu’il sait faire, un autre pour attaquer, arme comprise.",
    (
        ("pnj_jet", "Jet"),
        ("pnj_attaquer", "Attaquer"),
        ("pnj_blesser", "Dégâts"),
        ("pnj_etats", "États"),
        ("pnj_tenir", "Ne pas s’évanouir"),
        ("pnj_saigner", "Une minute passe"),
        ("pnj_stabiliser", "Stabiliser"),
    ),
)
_DEFAULTS = {one.id: one.default for one in PROFILE.stats}


def stat(npc: Npc, id: str) -> int:
    return npc.stats.get(id, _DEFAULTS.get(id, 0))


def track(npc: Npc) -> Track:
    marks = (max(0, stat(npc, id)) for id in ("contondant", "letal", "aggrave"))
    return Track(max(1, stat(npc, "sante")), *marks)


def track_of(scene: TenebresScene) -> Track:
    """A Figurant's or a character's."""
    npc = scene.find(Npc, scene.id)
    return track(npc) if npc else derived.track(scene.sheet, scene.book)


def bleeding(npc: Npc) -> bool:
    return health.dying(track(npc)) and not stat(npc, "stabilise")


def stabilise(scene: TenebresScene) -> None:
    _set(scene, {"stabilise": 1})
    scene.note("L’hémorragie est arrêtée")


def reopen_wounds(scene: TenebresScene) -> None:
    """However it came, by a hit or a stepper, a worse wound undoes first aid."""
    for key, npc in list(scene.draft.edits.items()):
        old = scene.draft.original(key)
        if not (isinstance(npc, Npc) and isinstance(old, Npc) and stat(npc, "stabilise")):
            continue
        if track(npc).aggrave > track(old).aggrave or not health.dying(track(npc)):
            _set(TenebresScene(scene.draft, key[1]), {"stabilise": 0})


def offers(npc: Npc, action: str) -> bool:
    """Whether one of its card's buttons is of any use just now."""
    if action in ("pnj_saigner", "pnj_stabiliser"):
        return bleeding(npc)
    if action == "pnj_tenir":
        marks = track(npc)
        return marks.full and marks.contondant > 0 and not conditions.of(npc).unconscious
    return True


def defence(npc: Npc, *, again: bool = False) -> int:
    """Against the next attack; or `again` against the latest attacker."""
    return max(0, stat(npc, "defense") - max(0, stat(npc, "attaques_subies") - again))


def _set(scene: TenebresScene, stats: dict[str, int]) -> None:
    scene.put(scene.id, scene.npc.but(stats=scene.npc.stats | stats))


def attacked(scene: TenebresScene) -> None:
    attacks = max(0, stat(scene.npc, "attaques_subies")) + 1
    _set(scene, {"attaques_subies": min(_MOST_ATTACKS, attacks)})


def new_round(scene: TenebresScene) -> None:
    if stat(scene.npc, "attaques_subies"):
        _set(scene, {"attaques_subies": 0})
    conditions.end_round(scene)


def recover(scene: TenebresScene, minutes: int) -> None:
    """Time heals a Figurant as it does a character."""
    npc = scene.npc
    before = track(npc)
    if health.dead(before) or bleeding(npc):
        return
    rested = {kind: stat(npc, f"repos_{kind}") for kind in SEVERITIES if before.count(kind)}
    after, rested = health.mended(
        before, rested, minutes, lambda kind: health.usual_healing_time(scene.rulings, kind)
    )
    stats = after.counts() | {f"repos_{kind}": rested.get(kind, 0) for kind in SEVERITIES}
    changed = {id: value for id, value in stats.items() if value != stat(npc, id)}
    if changed:
        _set(scene, changed)


def refuse_overflow(scene: TenebresScene) -> None:
    """A stepper or a form may not mark more boxes than there are: only « Dégâts » overflows.

    Were « + » to worsen a wound, « − » would not give the same track back.
    """
    for key, npc in scene.draft.edits.items():
        if not isinstance(npc, Npc):
            continue
        old, new = scene.draft.original(key), track(npc)
        allowed = _excess(track(old)) if isinstance(old, Npc) else 0
        if _excess(new) > allowed:
            raise Refusal(
                f"{npc.name} n’a que {count(new.boxes, 'case')} de Santé. Au-delà, passez par "
                "« Dégâts », qui aggrave les blessures déjà cochées."
            )


def anomalies(npc: Npc) -> list[Anomaly]:
    marks = mended = track(npc)
    if not _excess(marks):
        return []
    # What sticks out on the right goes, and that is the lightest.
    for kind in SEVERITIES:
        mended = mended.healed(kind, _excess(mended))
    message = f"{count(marks.marked, 'blessure')} pour {count(marks.boxes, 'case')} de Santé."
    return [Anomaly(message, mended.counts())]


def _excess(marks: Track) -> int:
    return max(0, marks.marked - marks.boxes)


def _wound_form(scene: TenebresScene, args: Wound) -> Form:
    return wound_form(f"Blesser {scene.name}", args.nombre)


@actions.add("pnj_blesser", form=_wound_form, on="npc", topic="compteur")
def wound(scene: TenebresScene, args: Wound) -> str:
    if health.dead(before := track(scene.npc)):
        raise Refusal("Toutes les cases de Santé sont déjà aggravées.")
    # Rest that went to a wound since erased by hand does not count for a new one.
    stale = [kind for kind in SEVERITIES if not before.count(kind)]
    forgotten = {f"repos_{kind}": 0 for kind in stale if stat(scene.npc, f"repos_{kind}")}
    _set(scene, health.wounded(before, args.type, args.nombre).counts() | forgotten)
    return f"{scene.name} subit {wounds(args.nombre, args.type)}"
