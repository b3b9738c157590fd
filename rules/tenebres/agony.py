"""A full Santé track: bleeding out, for a character or a Figurant, and a Figurant's fainting."""

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Form, Notice
from rules.records import Npc
from rules.tenebres import blows, figurants, health
from rules.tenebres.health import Wound
from rules.tenebres.state import TenebresScene
from rules.wounds import wounds

actions = Actions()


def _minute_form(scene: TenebresScene, args: Args) -> Form:
    loss = wounds(scene.rulings.letaux_hemorragie, "letal")
    origin = scene.rulings.origin("letaux_hemorragie")
    rule = Notice(f"Sans premiers secours, chaque minute inflige {loss}.", origin=origin)
    return Form("Hémorragie", [rule], "Une minute passe")


@actions.add("saigner", form=_minute_form, topic="compteur")
@actions.add("pnj_saigner", form=_minute_form, on="npc", topic="compteur")
def bleed(scene: TenebresScene, args: Args) -> str:
    npc = scene.find(Npc, scene.id)
    bleeding = figurants.bleeding(npc) if npc else health.bleeding(scene.sheet, scene.book)
    if not bleeding:
        raise Refusal(f"{scene.name} n’a pas d’hémorragie.")
    suffer = figurants.wound if npc else health.suffer
    suffer(scene, Wound(type="letal", nombre=scene.rulings.letaux_hemorragie))
    return f"{scene.name} perd son sang pendant une minute"


@actions.add("pnj_stabiliser", on="npc", topic="compteur")
def stabilise(scene: TenebresScene, args: Args) -> str:
    if not figurants.bleeding(scene.npc):
        raise Refusal(f"{scene.name} n’a pas d’hémorragie.")
    figurants.stabilise(scene)
    return f"{scene.name} ne perd plus son sang"


def _stay_awake_form(scene: TenebresScene, args: Args) -> Form:
    return blows.stamina(scene).card("Ne pas perdre connaissance", [health.fainting_rule(scene)])


@actions.add("pnj_tenir", form=_stay_awake_form, on="npc", topic="jet")
def stay_awake(scene: TenebresScene, args: Args) -> str:
    return health.resist_fainting(scene, blows.stamina(scene))
