"""The short-form NPC: two pools, a Défense and a Santé track."""

from rules.actions import Actions
from rules.dots.trackers import wound_form
from rules.errors import Refusal
from rules.forms import Form
from rules.npcs import Profile, Stat
from rules.records import Npc
from rules.tenebres import health
from rules.tenebres.health import Wound
from rules.tenebres.state import TenebresScene
from rules.wounds import Track, wounds

actions = Actions()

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
        Stat("attaques_subies", "", high=99),
    ),
    "Un groupement pour ce qu’il sait faire, un autre pour attaquer, arme comprise.",
    (("pnj_jet", "Jet"), ("pnj_attaquer", "Attaquer"), ("pnj_blesser", "Dégâts")),
)
_DEFAULTS = {one.id: one.default for one in PROFILE.stats}


def stat(npc: Npc, id: str) -> int:
    return npc.stats.get(id, _DEFAULTS.get(id, 0))


def track(npc: Npc) -> Track:
    marks = (max(0, stat(npc, id)) for id in ("contondant", "letal", "aggrave"))
    return Track(max(1, stat(npc, "sante")), *marks)


def defence(npc: Npc) -> int:
    return max(0, stat(npc, "defense") - max(0, stat(npc, "attaques_subies")))


def _set(scene: TenebresScene, stats: dict[str, int]) -> None:
    scene.put(scene.id, scene.npc.but(stats=scene.npc.stats | stats))


def attacked(scene: TenebresScene) -> None:
    _set(scene, {"attaques_subies": max(0, stat(scene.npc, "attaques_subies")) + 1})


def new_round(scene: TenebresScene) -> None:
    if stat(scene.npc, "attaques_subies"):
        _set(scene, {"attaques_subies": 0})


def _wound_form(scene: TenebresScene, args: Wound) -> Form:
    return wound_form(f"Blesser {scene.name}", args.nombre)


@actions.add("pnj_blesser", form=_wound_form, on="npc", topic="compteur")
def wound(scene: TenebresScene, args: Wound) -> str:
    if health.dead(before := track(scene.npc)):
        raise Refusal("Toutes les cases de Santé sont déjà aggravées.")
    _set(scene, health.wounded(before, args.type, args.nombre).counts())
    return f"{scene.name} subit {wounds(args.nombre, args.type)}"
