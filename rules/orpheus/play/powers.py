"""Manifestations and the abilities that every projector has."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.orpheus import checks
from rules.orpheus.appearance import look
from rules.orpheus.bonuses import Check
from rules.orpheus.entries import CAPACITES, SHADES, Ability
from rules.orpheus.ghosts import chains, senses
from rules.orpheus.ghosts.state import CHAINS, NO_CARD, ghost_of, on_stage
from rules.orpheus.play import fields, unleashing
from rules.orpheus.play.spending import Points, spending
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene, set_moment
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Id, Int
from rules.text import count

Unleash, unleash = unleashing.Unleash, unleashing.unleash  # Their path in release 1.

actions = Actions()
BOND = "le_chagrin_aime_la_compagnie"
_NATURE = "detecter_la_nature"
_AIMED = (BOND, CHAINS, _NATURE, "sentir_les_entraves")
"""The abilities that may be aimed at a ghost's card."""


class Appear(Args):
    points: Points = 0


def _appear_form(scene: OrpheusScene, args: Appear) -> Form:
    sheet, held = scene.sheet, VITALITE.points(scene) - args.points
    shade = scene.book.get(SHADES, sheet.shade) if sheet.shade else None
    hint = "1 pour agir à moitié sur la matière, 2 pour agir pleinement."
    if shade and shade.solid_from > 1:
        hint = f"Il en faut {shade.solid_from} pour agir sur la matière."
    parts = spending(scene, args.points, hint)
    if shade:
        parts.append(Notice(shade.manifestations[min(2, args.points)]))
        if shade.altered and sheet.rancoeur_niveau >= held:
            parts.append(Notice(f"La Rancœur transparaît. {shade.altered}", "warn"))
    if seen := look(scene, args.points, held // len(VITALITE.holders(scene))):
        parts.append(Notice(f"{seen.label}. {seen.text}".strip()))
    return Form("Se manifester", parts, "Se manifester")


@actions.add("se_manifester", form=_appear_form)
def appear(scene: OrpheusScene, args: Appear) -> str:
    if not scene.sheet.projete:
        raise Refusal("Il faut avoir quitté son corps pour se manifester.")
    VITALITE.spend(scene, args.points)
    set_moment(scene, manifestation=args.points)
    scene.announce()
    return f"{scene.name} se manifeste, pour {args.points} Vitalité"


@actions.add("disparaitre")
def vanish(scene: OrpheusScene, args: Args) -> str:
    if scene.sheet.scene.manifestation is None:
        raise Refusal(f"{scene.name} ne se manifeste pas.")
    set_moment(scene, manifestation=None)
    return f"{scene.name} disparaît aux yeux des vivants"


class Use(Args):
    id: Id = ""
    identique: bool = False
    """For a bond: the ghost shares both vertu and vice."""
    rancoeur: Annotated[Int, Field(title="Rancœur perdue", ge=0, le=5)] = 1
    derniere: bool = False
    cible: Id = NO_CARD
    entrave: Id = ""


def ability_action(id: str) -> tuple[str, dict[str, str]]:
    """The action, and its arguments, through which a common ability is used."""
    own: dict[str, tuple[str, dict[str, str]]] = {
        "seconde_vue": ("depenser_volonte", {"usage": "seconde_vue"}),
        "incorporel": ("intangible", {}),
        "manifestation": ("se_manifester", {}),
        "vol_de_vie": ("voler", {}),
    }
    return own.get(id, ("capacite", {"id": id}))


def _chains_parts(scene: OrpheusScene, args: Use) -> list[Part]:
    if args.cible == NO_CARD:
        last = Toggle("derniere", "C’était sa dernière Entrave", "La Rancœur perd un niveau.")
        if args.derniere:
            return [last]
        points = Number("rancoeur", "Points de Rancœur perdus", "Fixés par le MJ.", 0, 5)
        return [last, points, chains.crossing_notice(scene)]
    if not args.cible:
        return []
    resolved = chains.resolved(scene, args.cible)
    if not resolved:
        return [Notice("Le MJ n’a déclaré résolue aucune de ses Entraves.", "warn")]
    return [
        fields.pick_one("entrave", "Entrave résolue", resolved),
        Notice("Rien n’est dépensé avant l’accord du MJ."),
    ]


def _use_form(scene: OrpheusScene, args: Use) -> Form:
    entry = scene.book.get(CAPACITES, args.id)
    parts: list[Part] = [Hidden("id"), Notice(entry.text, origin=entry.origin)]
    ghosts, start = senses.options(scene), {}
    if ghosts and entry.id in _AIMED:
        if "cible" not in args.model_fields_set:
            start = {"cible": ghosts[0].value if len(ghosts) == 1 else ""}
            args = args.but(**start)
        parts.append(fields.pick_one("cible", "Sur qui ?", senses.targets(scene)))
        parts += senses.recalled(scene, args.cible)
    submit = f"Dépenser {entry.cost} Vitalité" if entry.cost else "Employer"
    if entry.id == BOND:
        hint = "" if args.cible == NO_CARD else "Si le MJ n’a pas noté sa nature."
        parts.append(Toggle("identique", "Même vertu et même vice", hint, "+4"))
    elif entry.id == CHAINS:
        parts += _chains_parts(scene, args)
        if args.cible != NO_CARD:
            submit = "Demander au MJ"
    # A preview would tell a ghost's nature for free.
    return Form(entry.name, parts, submit, preview=args.cible == NO_CARD, start=start)


@actions.add("capacite", form=_use_form)
def use(scene: OrpheusScene, args: Use) -> str:
    entry = scene.book.offered(CAPACITES, args.id)
    if ability_action(entry.id)[0] != "capacite":
        raise Refusal(f"{entry.name} a son propre bouton sur la fiche.")
    if entry.id in _AIMED:
        target = fields.picked(args.cible, senses.targets(scene), "Choisissez le fantôme visé.")
        if target != NO_CARD:
            return _use_on_ghost(scene, entry, target, args)
    if entry.id == CHAINS:
        chains.relieve(scene, args.rancoeur, last=args.derniere)
    else:
        VITALITE.spend(scene, entry.cost)
    if entry.id == BOND:
        set_moment(scene, lien=4 if args.identique else 2)
    scene.announce()
    return f"{scene.name} : {entry.name}"


def _use_on_ghost(scene: OrpheusScene, entry: Ability, id: str, args: Use) -> str:
    if entry.id == CHAINS:
        return chains.request(scene, id, args.entrave)
    VITALITE.spend(scene, entry.cost)
    if entry.id == BOND:
        senses.bond(scene, id, identical=args.identique)
    elif entry.id == _NATURE:
        senses.detect_nature(scene, id)
    else:
        senses.sense_entraves(scene, id)
    scene.announce()
    return f"{scene.name} : {entry.name} ({scene.get(Npc, id).name})"


class Steal(checks.RollArgs):
    cible: Id = "autre"
    opposition: Annotated[Int, Field(title="Succès de la cible", ge=0, le=20)] = 0

    def check(self) -> Check:
        return Check("Vol de vie", ("determination", "calme"), needed=self.opposition + 1)


def _victim_options(scene: OrpheusScene) -> list[Option]:
    names = {id: npc.name for id, npc in on_stage(scene).items()}
    return fields.options(names | {"autre": "Un autre fantôme"})


def _steal_form(scene: OrpheusScene, args: Steal) -> Form:
    parts: list[Part] = [
        Number(
            "opposition", "Succès de la cible", "Son propre jet de Détermination + Calme.", 0, 20
        )
    ]
    if on_stage(scene):
        parts.insert(0, fields.pick_one("cible", "À qui ?", _victim_options(scene)))
    form = checks.form(scene, args.check(), args, [*parts, fields.surplus(scene)])
    return replace(form, start={"cible": ""})


@actions.add("voler", form=_steal_form, topic="jet")
def steal(scene: OrpheusScene, args: Steal) -> str:
    id = fields.picked(args.cible, _victim_options(scene), "Choisissez à qui voler sa Vitalité.")
    victim = on_stage(scene).get(id)
    if victim is None and id != "autre":
        raise Refusal("Cette cible n’est plus là.")
    outcome = checks.roll(scene, args.check(), args)
    taken = max(0, outcome.successes - args.opposition)
    stranger = victim is not None and ghost_of(victim).kinship(scene.sheet) == 0
    if stranger:
        taken = 0
    elif victim and "vitalite" in victim.stats:
        taken = min(taken, max(0, victim.stats["vitalite"]))
        scene.put(
            id,
            victim.but(stats=victim.stats | {"vitalite": victim.stats["vitalite"] - taken}),
        )
    text = f"{count(taken, 'point')} de Vitalité pris." if taken else "Rien n’est pris."
    if stranger:
        text += " Ce fantôme est d’une autre nature."
    sentence = checks.show(scene, args.check(), outcome, text)
    if taken:
        VITALITE.take(scene, taken)
        offer = Offer(
            label=f"Lancer {taken}d10", action="eprouver_rancoeur", args={"des": taken}, ask=True
        )
        scene.propose("Ce vol éprouve votre Rancœur", [offer], fleeting=False)
    return sentence
