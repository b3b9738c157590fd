"""Assommer. The text only says that some weapons halve the target's Taille: the rest is rulings."""

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.errors import Refusal
from rules.forms import Notice, Part
from rules.orpheus import derived, npc_health
from rules.orpheus.state import OrpheusScene, set_round
from rules.records import Npc
from rules.text import count

actions = Actions()
_HUMAN_SIZE = 5
_TURNS = "assomme"
"""The tally, among a short-form NPC's stats, of the turns that it stays out."""


def npc_turns(npc: Npc) -> int:
    return max(0, npc.stats.get(_TURNS, 0))


def turns(scene: OrpheusScene) -> int:
    npc = scene.find(Npc, scene.id)
    return npc_turns(npc) if npc else scene.sheet.tour.assomme


def set_turns(scene: OrpheusScene, left: int) -> None:
    npc = scene.find(Npc, scene.id)
    if npc is None:
        set_round(scene, assomme=left)
    elif left > 0:
        scene.put(scene.id, npc.but(stats=npc.stats | {_TURNS: left}))
    elif _TURNS in npc.stats:
        scene.put(scene.id, npc.but(stats={id: n for id, n in npc.stats.items() if id != _TURNS}))


def largest_size(scene: OrpheusScene, force: int, *, halved: bool) -> int:
    """The greatest Taille that a blow of this force knocks out."""
    reach = 2 * force if halved else force
    return reach if scene.rulings.seuil_assommer == "atteint" else reach - 1


def _size(target: OrpheusScene) -> int | None:
    """None for a spirit, which has no head to strike."""
    npc = target.find(Npc, target.id)
    if npc:
        return None if npc_health.is_spirit(npc) else _HUMAN_SIZE
    if target.sheet.projete:
        return None
    return derived.derived(target.sheet, target.book)["taille"].total


def attempt(target: OrpheusScene, force: int, *, halved: bool) -> bool:
    """Knock the target out if the blow is strong enough, and say why in the journal."""
    size, rulings = _size(target), target.rulings
    if size is None:
        target.note("Sans corps à frapper, personne n’est assommé")
        return False
    felled = size <= largest_size(target, force, halved=halved)
    verdict = "Reste debout"
    if felled:
        set_turns(target, rulings.tours_assomme)
        verdict = f"Perd connaissance pour {count(rulings.tours_assomme, 'tour')}"
    measure = f"{force} contre Taille {size}" + (" ÷ 2" if halved else "")
    target.note(marked(f"{verdict} : {measure}", rulings.origin("seuil_assommer")))
    return felled


def notices(scene: OrpheusScene, *, halved: bool) -> list[Part]:
    rulings = scene.rulings
    verb = "atteindre" if rulings.seuil_assommer == "atteint" else "dépasser"
    size = "la moitié de la Taille" if halved else "la Taille"
    lasting = f"Elle reste alors {count(rulings.tours_assomme, 'tour')} sans agir ni se défendre."
    return [
        Notice(
            f"Les dégâts doivent {verb} {size} de la cible.",
            origin=rulings.origin("seuil_assommer"),
        ),
        Notice(lasting, origin=rulings.origin("tours_assomme")),
    ]


def _wake(scene: OrpheusScene) -> str:
    if not turns(scene):
        raise Refusal(f"{scene.name} n’a pas perdu connaissance.")
    set_turns(scene, 0)
    return f"{scene.name} reprend connaissance"


@actions.add("reprendre_connaissance")
def wake(scene: OrpheusScene, args: Args) -> str:
    return _wake(scene)


@actions.add("pnj_reveiller", on="npc")
def wake_npc(scene: OrpheusScene, args: Args) -> str:
    return _wake(scene)
