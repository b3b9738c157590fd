"""Atouts that are used rather than merely had."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.dots import picks
from rules.dots.entries import ATOUTS
from rules.dots.state import Pick
from rules.errors import Refusal
from rules.forms import Form, Hidden, Notice, Number
from rules.modifiers import terms_for
from rules.orpheus import checks, derived
from rules.orpheus.bonuses import Check
from rules.orpheus.play import fields
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import OrpheusScene, set_moment
from rules.orpheus.trackers import hurt
from rules.rolls import Offer
from rules.state import Id, Int, Label
from rules.text import signed, slug
from rules.values import Term

actions = Actions()
PERIODS = {"scene": "scène", "seance": "séance", "chapitre": "chapitre"}
OWN_ACTIONS = {
    "nexus": "servir_de_nexus",
    "recharge_rapide": "recharge_rapide",
    "sangsue": "sangsue",
    "dephase": "se_montrer",
    "voile": "voiler",
}
"""The atouts that have an action of their own, usable without limit."""


def usage_key(pick: Pick) -> str:
    return slug(f"atout {pick.id} {pick.label}")[:80]


def keep_usage(scene: OrpheusScene, before: Pick, after: Pick) -> None:
    """Renaming a friend does not make them available again."""
    renamed = {usage_key(before): usage_key(after)}
    usages = {renamed.get(key, key): period for key, period in scene.sheet.usages.items()}
    scene.update(usages=usages)


class Which(Args):
    id: Id = ""
    label: Label = ""

    def pick(self, scene: OrpheusScene) -> Pick:
        for pick in scene.sheet.atouts:
            if pick.same(self.id, self.label or pick.label):
                return pick
        raise Refusal(f"{scene.book.get(ATOUTS, self.id).name} n’est pas sur la fiche.")


@actions.add("utiliser_atout")
def use(scene: OrpheusScene, args: Which) -> str:
    pick = args.pick(scene)
    atout = scene.book.get(ATOUTS, pick.id)
    name = picks.pick_name(atout, pick.label)
    if not atout.usage:
        raise Refusal(f"{name} agit en permanence.")
    if usage_key(pick) in scene.sheet.usages:
        raise Refusal(f"{name} a déjà servi : une fois par {PERIODS[atout.usage]}.")
    effects = picks.effects([pick], scene.book)
    for reserve, target in ((VITALITE, "usage_vitalite"), (VOLONTE, "usage_volonte")):
        amount = sum(term.amount for term in terms_for(effects, target))
        if amount > 0 and reserve is VITALITE and atout.id == "ancre":
            _draw_on_anchor(scene, amount)
        elif amount > 0:
            reserve.restore(scene, amount)
    scene.update(usages=scene.sheet.usages | {usage_key(pick): atout.usage})
    if atout.id == "bon_sens":
        roll = {"attribut": "astuce", "trait": "calme", "titre": atout.name}
        offer = Offer(label="Astuce + Calme", action="jet", args=roll, ask=True)
        scene.propose("Chaque succès vaut une question au MJ", [offer], fleeting=False)
    return f"{scene.name} fait appel à son atout {name}"


def _draw_on_anchor(scene: OrpheusScene, amount: int) -> None:
    origin, beyond = scene.rulings.origin("ancre_depasse"), amount > VITALITE.room(scene)
    if scene.rulings.ancre_depasse:
        VITALITE.receive(scene, amount)
    else:
        VITALITE.restore(scene, amount)
    if beyond:
        verb = "peut dépasser le" if scene.rulings.ancre_depasse else "s’arrête au"
        scene.note(marked(f"L’Ancre {verb} niveau de Vitalité", origin))


class Favour(Which, checks.RollArgs):
    id: Id = "allies"

    def check(self, scene: OrpheusScene) -> Check:
        pick = self.pick(scene)
        name = picks.pick_name(scene.book.get(ATOUTS, pick.id), pick.label)
        if (level := pick.niveau - scene.sheet.faveurs.get(usage_key(pick), 0)) < 1:
            raise Refusal(f"{name} : plus aucune faveur avant la fin du chapitre.")
        return Check(
            "Demander une faveur", ("manipulation", "persuasion"), terms=(Term(name, level),)
        )


def _favour_form(scene: OrpheusScene, args: Favour) -> Form:
    notice = Notice("Insister affaiblit le lien : −1 niveau pour ce chapitre, hors critique.")
    return checks.form(scene, args.check(scene), args, [Hidden("id"), Hidden("label"), notice])


@actions.add("faveur", form=_favour_form, topic="jet")
def ask_favour(scene: OrpheusScene, args: Favour) -> str:
    check, key = args.check(scene), usage_key(args.pick(scene))
    outcome = checks.roll(scene, check, args)
    if not outcome.critical:
        scene.update(faveurs=scene.sheet.faveurs | {key: scene.sheet.faveurs.get(key, 0) + 1})
    return checks.show(scene, check, outcome, "Son milieu se retourne contre vous." * outcome.botch)


def _require(scene: OrpheusScene, id: str) -> None:
    if not derived.level(scene.sheet, id):
        raise Refusal(f"Il faut l’atout {scene.book.get(ATOUTS, id).name}.")


@actions.add("recharge_rapide")
def recharge(scene: OrpheusScene, args: Args) -> str:
    _require(scene, "recharge_rapide")
    if scene.sheet.projete:
        raise Refusal("La Recharge rapide se fait dans son corps.")
    VITALITE.restore(scene, scene.sheet.vitalite)
    hurt(scene, "letal", 1)
    return f"{scene.name} force son corps à refaire le plein de Vitalité"


class Hours(Args):
    heures: Annotated[Int, Field(title="Heures", ge=1, le=99)] = 1


def _leech_form(scene: OrpheusScene, args: Hours) -> Form:
    number = Number("heures", "Heures auprès d’une apparition", "Elle perd autant de Vitalité.", 1)
    return Form("Sangsue", [number, fields.surplus(scene)])


@actions.add("sangsue", form=_leech_form)
def leech(scene: OrpheusScene, args: Hours) -> str:
    _require(scene, "sangsue")
    VITALITE.take(scene, args.heures)
    return f"{scene.name} soutire {args.heures} Vitalité à une apparition"


@actions.add("se_montrer")
def show_up(scene: OrpheusScene, args: Args) -> str:
    _require(scene, "dephase")
    if scene.sheet.scene.visible:
        raise Refusal("Les morts vous voient déjà, jusqu’à la fin de la scène.")
    VITALITE.spend(scene, 1)
    set_moment(scene, visible=True)
    return f"{scene.name} se rend visible des morts"


class Veil(Args):
    points: Annotated[Int, Field(title="Vitalité apparente", ge=-20, le=20)] | None = None


def _veil_form(scene: OrpheusScene, args: Veil) -> Form:
    level, now = derived.level(scene.sheet, "voile"), scene.sheet.scene.voile
    hint = "En plus ou en moins, jusqu’à la fin de la scène."
    number = Number("points", "Vitalité apparente", hint, -level, level, now)
    return Form("Voile", [number], preview=False)


@actions.add("voiler", form=_veil_form)
def veil(scene: OrpheusScene, args: Veil) -> str:
    _require(scene, "voile")
    level, points = derived.level(scene.sheet, "voile"), args.points or 0
    if abs(points) > level:
        raise Refusal(f"Voile {level} ne change la Vitalité apparente que de {level} au plus.")
    set_moment(scene, voile=points)
    if not points:
        return f"{scene.name} laisse sentir sa vraie Vitalité"
    return f"{scene.name} voile sa Vitalité : {signed(points)} en apparence"
