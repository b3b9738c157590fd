"""Briser les chaînes. The player asks; the GM, who alone knows what else holds the ghost, rules."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.npcs import leave_stage
from rules.errors import Refusal
from rules.forms import Form, Notice, Number, Option, Part
from rules.orpheus import npc_health
from rules.orpheus.entries import CAPACITES
from rules.orpheus.ghosts.state import CHAINS, Entrave, Ghost, aimed, ghost_of, quoted, store
from rules.orpheus.play import fields
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import POINTS_PER_NIVEAU, OrpheusScene
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Id, Int
from rules.text import of

actions = Actions()
HIGHEST_NIVEAU = 5
_RANKS = {1: "drone", 2: "blip", 3: "blip", 4: "echo", 5: "echo"}
"""The profile of a ghost, by its niveau of Vitalité."""


def relieve(scene: OrpheusScene, points: int, *, last: bool) -> None:
    """Infuse the ghost, get the Vitalité back, and lose Rancœur."""
    cost, sheet = scene.book.get(CAPACITES, CHAINS).cost, scene.sheet
    VITALITE.spend(scene, cost)
    VITALITE.receive(scene, cost)
    if last:
        lost = POINTS_PER_NIVEAU if sheet.rancoeur_niveau else 0
    elif scene.rulings.chaines_franchissent:
        lost = min(points, sheet.rancoeur_total)
    else:
        lost = min(points, sheet.rancoeur_points)
    scene.update(rancoeur_total=sheet.rancoeur_total - lost)


def crossing_notice(scene: OrpheusScene) -> Notice:
    text = "Les points de Rancœur s’arrêtent à 0, sans entamer le niveau."
    if scene.rulings.chaines_franchissent:
        text = "Sous 0 point, la Rancœur redescend au niveau inférieur."
    return Notice(text, origin=scene.rulings.origin("chaines_franchissent"))


def resolved(scene: OrpheusScene, id: str) -> list[Option]:
    entraves = ghost_of(aimed(scene, id)).in_state("resolue")
    return [Option(one.ref, one.texte) for one in entraves]


def request(scene: OrpheusScene, id: str, ref: str) -> str:
    npc, options = aimed(scene, id), resolved(scene, id)
    if not options:
        raise Refusal(f"Il faut d’abord que le MJ déclare résolue une Entrave {of(npc.name)}.")
    ref = fields.picked(ref, options, "Choisissez l’Entrave à briser.")
    if ref not in [one.value for one in options]:
        raise Refusal("Cette Entrave n’est pas à briser.")
    cost, held = scene.book.get(CAPACITES, CHAINS).cost, VITALITE.points(scene)
    if held < cost:
        raise Refusal(
            f"Il faut {cost} Vitalité, et il vous en manque {cost - held} : "
            "le Crucible peut vous en donner."
        )
    args = {"pnj": id, "entrave": ref}
    if any(one.offers[0].args == args for one in scene.waiting(action="briser_entrave").values()):
        raise Refusal("Le MJ n’a pas encore répondu à cette demande.")
    scene.propose(
        f"{scene.name} veut briser une chaîne {of(npc.name)}",
        [Offer(label="Briser l’Entrave…", action="briser_entrave", args=args, ask=True)],
        text=quoted(ghost_of(npc).entrave(ref)),
        gm_only=True,
        fleeting=False,
    )
    scene.announce()
    return f"{scene.name} entreprend de briser une chaîne {of(npc.name)}"


class Break(Args):
    pnj: Id = ""
    entrave: Id = ""
    rancoeur: Annotated[Int, Field(title="Rancœur perdue", ge=0, le=5)] = 1


def _is_last(ghost: Ghost, entrave: Entrave) -> bool:
    return all(one.etat == "brisee" for one in ghost.entraves if one != entrave)


def _break_form(scene: OrpheusScene, args: Break) -> Form:
    npc = scene.get(Npc, args.pnj)
    ghost = ghost_of(npc)
    parts: list[Part] = []
    if ghost.kinship(scene.sheet) == 0:
        text = f"{scene.name} et {npc.name} ne sont pas de même nature, comme la règle l’exige."
        parts.append(Notice(text, "warn"))
    if _is_last(ghost, ghost.entrave(args.entrave)):
        text = f"C’est sa dernière Entrave : {npc.name} s’en va, et la Rancœur perd un niveau."
        parts.append(Notice(text))
    else:
        parts.append(Number("rancoeur", "Points de Rancœur perdus", "De 1 à 5, ou aucun.", 0, 5))
        parts.append(crossing_notice(scene))
    return Form("Briser les chaînes", parts, "Briser")


def _still_resolved(scene: OrpheusScene, args: Break) -> bool:
    return ghost_of(scene.get(Npc, args.pnj)).entrave(args.entrave).etat == "resolue"


@actions.add("briser_entrave", form=_break_form, who="offer", applies=_still_resolved)
def break_entrave(scene: OrpheusScene, args: Break) -> str:
    npc = scene.get(Npc, args.pnj)
    if not npc.revealed:
        raise Refusal(f"Les joueurs ne voient plus {npc.name} : révélez d’abord ce PNJ.")
    ghost = ghost_of(npc)
    entrave = ghost.entrave(args.entrave)
    last = _is_last(ghost, entrave)
    relieve(scene, args.rancoeur, last=last)
    _awaken(scene, args.pnj)
    store(scene, args.pnj, ghost.with_entrave(entrave.but(etat="brisee")).but(transcende=last))
    scene.announce()
    if not last:
        return f"{scene.name} brise l’Entrave {quoted(entrave)} {of(npc.name)}"
    leave_stage(scene, args.pnj)
    return f"{scene.name} libère {npc.name} de sa dernière Entrave, {quoted(entrave)}"


def _awaken(scene: OrpheusScene, id: str) -> None:
    """One more niveau, which may make a Blip of a Drone, or an Écho of a Blip."""
    npc = scene.get(Npc, id)
    if npc_health.maximum(npc) >= HIGHEST_NIVEAU:
        return
    npc = npc_health.with_one_more_niveau(npc)
    niveau = npc_health.maximum(npc)
    if npc.profile in _RANKS.values():
        npc = npc.but(profile=_RANKS[niveau])
    scene.put(id, npc)
    scene.note_on(id, npc, f"Son niveau passe à {niveau}")
