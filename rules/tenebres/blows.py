"""What some hits do besides wounding: Désarmer, and Boxe's Coup au corps and Pilon."""

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.common.relay import tell
from rules.errors import Refusal
from rules.forms import Form, Notice
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Count, Id, Json
from rules.tenebres import conditions, derived, figurants, health, pools, targets
from rules.tenebres.pools import Pool
from rules.tenebres.state import TenebresScene
from rules.text import count, fold
from rules.values import Term
from rules.wounds import Severity, wounds

actions = Actions()
_NAMES = {"dexterite": "Dextérité", "vigueur": "Vigueur", "taille": "Taille"}


def _trait(target: TenebresScene, id: str) -> Term:
    """A Figurant has the number that the GM added under that name, or else the table's guess."""
    npc, name = target.find(Npc, target.id), _NAMES[id]
    if npc is None and id == "taille":
        return Term(name, derived.unwounded(target.sheet, target.book)[id].total)
    if npc is None:
        return derived.attributes(target.sheet, target.book)[id]
    for key, label in npc.labels.items():
        if fold(label) == fold(name):
            return Term(name, figurants.stat(npc, key))
    ruling = "taille_figurant" if id == "taille" else "attribut_figurant"
    return Term(name, getattr(target.rulings, ruling), target.rulings.origin(ruling))


class Hit(Args):
    """A hit whose author has yet to choose between wounding and disarming."""

    cible: Id = ""
    succes: Count = 0
    type: Severity = "letal"


def offer_disarming(
    scene: TenebresScene, target: TenebresScene | None, roll: str, hit: Hit
) -> bool:
    """After an attack with Armes blanches. Returns whether its damage now waits for the choice."""
    if all(one.id != "desarmer" for one in derived.manoeuvres(scene.sheet, scene.book)):
        return False
    # Nobody has less than 1 in Dextérité.
    dexterite = _trait(target, "dexterite") if target else Term("", 1)
    if hit.succes <= dexterite.amount or (target and conditions.read(target).desarme):
        return False
    hint = f"L’arme vole à {hit.succes} m"
    offers = [Offer(label="Désarmer", action="desarmer", args=hit.dump(), hint=hint)]
    text = f"Si la cible a moins de {hit.succes} en Dextérité."
    if target:
        damage = wounds(hit.succes, hit.type)
        offers.insert(0, Offer(label="Blesser", action="porter_coup", args=hit.dump(), hint=damage))
        text = marked("Vos succès dépassent sa Dextérité", dexterite.origin)
    scene.propose("Blesser ou désarmer ?", offers, text=text, roll=roll, fleeting=not target)
    return target is not None


def _still_there(scene: TenebresScene, args: Hit) -> bool:
    return not args.cible or targets.find(scene, args.cible) is not None


def _roll_of(scene: TenebresScene) -> str:
    return scene.answered.roll if scene.answered else ""


@actions.add("porter_coup", who="offer", applies=_still_there)
def wound_instead(scene: TenebresScene, args: Hit) -> str:
    target = targets.find(scene, args.cible)
    if target is None:
        raise Refusal("Ce coup n’a pas de cible.")
    roll = _roll_of(scene)
    targets.strike(scene, target, roll, args.succes, args.type, defended=False, bullet=False)
    scene.announce()
    return f"{scene.name} choisit de blesser {target.name}"


@actions.add("desarmer", who="offer", applies=_still_there)
def disarm(scene: TenebresScene, args: Hit) -> str:
    target = targets.find(scene, args.cible)
    if target:
        conditions.change(target, desarme=True)
    sentence = f"{scene.name} désarme {target.name if target else 'son adversaire'}"
    text = f"Aucune blessure : l’arme vole à {count(args.succes, 'mètre')}."
    tell(scene, _roll_of(scene), sentence, text=text)
    scene.announce()
    return sentence


def stun(scene: TenebresScene, target: TenebresScene, manoeuvre: str, roll: str, hits: int) -> None:
    """Coup au corps and Pilon, once they reach the target's Taille."""
    if manoeuvre not in ("coup_au_corps", "pilon") or not hits:
        return
    taille = _trait(target, "taille")
    if hits < taille.amount:
        return
    if manoeuvre == "coup_au_corps":
        conditions.change(target, sans_action=conditions.rounds_for(target, 1))
        scene.revise(roll, marked(f"{target.name} perd sa prochaine action", taille.origin))
        return
    asked, action = target, "subir_pilon"
    if targets.is_npc(target):
        asked, action = TenebresScene(scene.draft), "pnj_subir_pilon"
    fixed: Json = {"cible": target.id, "degats": hits}
    offer = Offer(label="Jet de Vigueur", action=action, args=fixed, ask=True)
    text = marked("Les dégâts atteignent sa Taille", taille.origin)
    asked.propose(f"Pilon sur {target.name}", [offer], text=text, roll=roll)


class Reel(Args):
    cible: Id = ""
    degats: Count = 0


def stamina(target: TenebresScene) -> Pool:
    return pools.plain("Vigueur", [_trait(target, "vigueur")])


def _reel_form(scene: TenebresScene, args: Reel) -> Form:
    target = TenebresScene(scene.draft, args.cible)
    rule = f"Un succès ne coûte qu’une action. Un échec assomme {count(args.degats, 'tour')}."
    return stamina(target).card(f"Pilon sur {target.name}", [Notice(rule)])


def _alive(scene: TenebresScene, args: Reel) -> bool:
    return not health.dead(figurants.track_of(TenebresScene(scene.draft, args.cible)))


@actions.add("subir_pilon", form=_reel_form, who="offer", topic="jet", applies=_alive)
@actions.add(
    "pnj_subir_pilon", form=_reel_form, on="table", who="offer", topic="jet", applies=_alive
)
def reel(scene: TenebresScene, args: Reel) -> str:
    target = TenebresScene(scene.draft, args.cible)
    if targets.is_hidden_now(target):
        scene.conceal()
    pool = stamina(target)
    outcome = pool.roll(target)
    if outcome.successes:
        conditions.change(target, sans_action=conditions.rounds_for(target, 1))
        sentence = f"{target.name} perd sa prochaine action"
    else:
        rounds = max(conditions.read(target).assomme, conditions.rounds_for(target, args.degats))
        conditions.change(target, assomme=rounds)
        sentence = f"{target.name} perd connaissance pour {count(args.degats, 'tour')}"
    pool.show(target, "Vigueur", outcome, f"{sentence}.")
    tell(scene, _roll_of(scene), sentence)
    return sentence
