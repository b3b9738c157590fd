"""A member's share of the pot and side of a Schisme, kept for them while they are away."""

from rules.dots.advancement import record_xp
from rules.errors import Refusal
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.state import OrpheusScene
from rules.stakes import Stake
from rules.text import count


def held(scene: OrpheusScene) -> list[Stake]:
    crucible = scene.shared(Crucible)
    stakes = []
    share = crucible.parts.get(scene.id, 0)
    if share:
        label = f"{count(share, 'XP misé', 'XP misés')} au Crucible"
        stakes.append(Stake(id="part", label=label, data={"xp": share}, refunded=True))
    if scene.id in crucible.camps:
        camp = crucible.camps[scene.id]
        stakes.append(Stake(id="camp", label="son camp dans le Schisme", data={"camp": camp}))
    return stakes


def put_back(scene: OrpheusScene, stake: Stake) -> None:
    if scene.sheet.stage == "retired":
        raise Refusal(f"{scene.name} est à la retraite.")
    crucible = scene.shared(Crucible)
    if stake.id == "camp":
        scene.share(crucible.but(camps=crucible.camps | {scene.id: stake.data["camp"]}))
        return
    xp = stake.data["xp"]
    record_xp(scene, -xp, "Mise pour le Crucible")
    share = crucible.parts.get(scene.id, 0) + xp
    scene.share(crucible.but(parts=crucible.parts | {scene.id: share}))
