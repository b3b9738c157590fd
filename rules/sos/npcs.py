"""NPCs never roll: they are a count of afflictions, and some armour."""

from rules.actions import Actions, Args
from rules.common.npcs import checked
from rules.npcs import Profile, Stat
from rules.records import Npc, Side
from rules.sos.state import SosScene
from rules.values import Alert

actions = Actions()
_AFFLICTIONS = Stat("afflictions", "Afflictions", tracker=True)


def _profile(id: str, label: str, text: str, endures: int) -> Profile:
    stats = (
        _AFFLICTIONS,
        Stat("armure", "Armure", tracker=True),
        Stat("seuil", "Blessures pour mourir", endures, low=1),
    )
    side: Side = "adversaire" if id == "monstre" else "neutre"
    return Profile(id, label, stats, text, (("frapper_pnj", "Coup reçu"),), side)


PROFILES = (
    _profile("humanoide", "Humanoïde", "Fuit à la première blessure, meurt à la seconde.", 2),
    _profile(
        "monstre",
        "Monstre",
        "Bien plus coriace : au MJ de dire combien, 5 n’étant qu’une suggestion.",
        5,
    ),
)


def dead(npc: Npc) -> bool:
    return npc.stats.get("afflictions", 0) >= max(1, npc.stats.get("seuil", 2))


def alerts(npc: Npc) -> list[Alert]:
    taken = npc.stats.get("afflictions", 0)
    if dead(npc):
        return [Alert("bad", "Succombe", "Ses afflictions ont eu raison de ce PNJ.")]
    if taken and npc.profile == "humanoide":
        return [Alert("warn", "Cherche à fuir", "Rester, c’est risquer la mort.")]
    return []


@actions.add("frapper_pnj", on="npc", topic="compteur")
def strike(scene: SosScene, args: Args) -> str:
    npc = scene.npc
    id, step = ("armure", -1) if npc.stats.get("armure", 0) > 0 else ("afflictions", 1)
    value = npc.stats.get(id, 0) + step
    if step > 0 and value > 0:
        checked(_AFFLICTIONS, value)
    scene.put(scene.id, npc.but(stats=npc.stats | {id: value}))
    return f"{npc.name} reçoit un coup"
