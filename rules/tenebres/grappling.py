"""Holds: gripping, pinning and breaking free, and the dialog that corrects any condition."""

from typing import Annotated, Literal

from pydantic import Field

from rules import holds
from rules.actions import Actions, Args
from rules.common.relay import tell
from rules.errors import Refusal
from rules.forms import Choice, Form, Notice, Option, Part, Toggle
from rules.records import Npc
from rules.rolls import Offer
from rules.state import Count, Id
from rules.tenebres import conditions, figurants, health
from rules.tenebres.state import Role, TenebresScene
from rules.text import of

actions = Actions()
GRIP, OVERPOWER, HURT, ESCAPE = "agripper", "maitriser", "blesser_dans_la_prise", "se_degager"
MANOEUVRES = (GRIP, OVERPOWER, HURT, ESCAPE)
_ROLES = {"": "Aucune", "tient": "Tient quelqu’un", "subit": "Est sous une prise"}
_STATES = {
    "inconscient": "Sans connaissance",
    "sans_action": "Prochaine action perdue",
    "desarme": "Sans son arme",
}


def check_able(scene: TenebresScene, manoeuvre: str, target: TenebresScene | None) -> None:
    """Refuse an attack that the attacker's condition rules out."""
    now = conditions.read(scene)
    if now.unconscious:
        raise Refusal(f"{scene.name} est sans connaissance. « États » permet de le corriger.")
    if now.immobilise and manoeuvre != ESCAPE:
        raise Refusal(f"{scene.name} subit une immobilisation, et ne peut que se dégager.")
    if not _can_fight(scene):
        raise Refusal(f"{scene.name} n’est pas en état de lutter.")
    if manoeuvre == GRIP and now.prise == "subit":
        raise Refusal(f"{scene.name} subit une prise : il faut d’abord se dégager.")
    if manoeuvre == GRIP and target:
        holds.check_free(scene, target)


def warnings(scene: TenebresScene, manoeuvre: str, *, armed: bool) -> list[Notice]:
    """What the attacker's condition puts in doubt, for an attack's card."""
    now, texts = conditions.read(scene), []
    if armed and now.desarme:
        texts.append("Une arme lui a été arrachée : est-ce bien une autre ?")
    if now.sans_action:
        texts.append("Sa prochaine action est perdue.")
    if manoeuvre in (OVERPOWER, HURT, ESCAPE) and not now.prise:
        texts.append("Aucune prise n’est notée : cette manœuvre en suppose une.")
    return [Notice(text, "warn") for text in texts]


def _take_hold(scene: TenebresScene, other: TenebresScene | None, role: Role) -> None:
    holds.end(scene, conditions.release)
    conditions.change(scene, prise=role)
    if other:
        holds.end(other, conditions.release)
        conditions.change(other, prise="subit" if role == "tient" else "tient")
    holds.tie(scene, other)


def resolve(
    scene: TenebresScene, target: TenebresScene | None, manoeuvre: str, roll: str, successes: int
) -> None:
    """What the successes of one of `MANOEUVRES` do, besides wounding."""
    if not successes:
        return
    if manoeuvre == GRIP:
        if target is None or _can_fight(target):
            _take_hold(scene, target, "tient")
            scene.revise(roll, "Prise assurée")
        return
    now = conditions.read(scene)
    if not now.prise:
        return
    other = holds.partner(scene)
    if target and other and target.id != other.id:
        return
    if manoeuvre == ESCAPE and successes > now.immobilise:
        conditions.release(scene)
        scene.revise(roll, "Prise rompue")
    elif manoeuvre == ESCAPE:
        scene.revise(roll, "L’immobilisation tient", tone="warn")
    elif manoeuvre == OVERPOWER:
        _offer_pins(scene, roll, successes)


def _offer_pins(scene: TenebresScene, roll: str, successes: int) -> None:
    npc = scene.find(Npc, scene.id)
    asked, action = (TenebresScene(scene.draft), "pnj_deborder") if npc else (scene, "deborder")
    fixed = {"auteur": scene.id, "prise": holds.link_of(npc or scene.sheet).ref}
    offers = [
        Offer(label="Immobiliser", action=action, args=fixed | {"succes": successes}),
        Offer(label="Plaquer au sol", action=action, args=fixed),
    ]
    asked.propose(f"{scene.name} prend le dessus", offers, roll=roll)


class Pin(Args):
    auteur: Id = ""
    prise: Id = ""
    succes: Count = 0
    """What an immobilised victim must beat. With none, both go to the ground instead."""


def _same_hold(scene: TenebresScene, args: Pin) -> bool:
    author = TenebresScene(scene.draft, args.auteur)
    return holds.link_of(author.find(Npc, author.id) or author.sheet).ref == args.prise


def _may_pin(scene: TenebresScene, args: Pin) -> bool:
    """Both sides may have a choice waiting: whoever is immobilised first loses theirs."""
    author = TenebresScene(scene.draft, args.auteur)
    return _same_hold(scene, args) and not conditions.read(author).immobilise


@actions.add("deborder", who="offer", applies=_may_pin)
@actions.add("pnj_deborder", on="table", who="offer", applies=_may_pin)
def pin(scene: TenebresScene, args: Pin) -> str:
    if not _same_hold(scene, args):
        raise Refusal("Cette prise a pris fin.")
    author = TenebresScene(scene.draft, args.auteur)
    npc = author.find(Npc, author.id)
    if npc and not npc.revealed:
        scene.conceal()
    other = holds.partner(author)
    victim = other.name if other and holds.partner_id(author) else "son adversaire"
    if args.succes:
        sentence = f"{author.name} immobilise {victim}"
        if other:
            conditions.change(other, immobilise=args.succes)
    else:
        sentence = f"{author.name} plaque {victim} au sol"
        for one in filter(None, (author, other)):
            conditions.change(one, au_sol=True)
    scene.announce()
    if scene.answered:
        tell(scene, scene.answered.roll, sentence)
    return sentence


def _can_fight(scene: TenebresScene) -> bool:
    track = figurants.track_of(scene)
    return not (conditions.read(scene).unconscious or health.dying(track) or health.dead(track))


def _holding(scene: TenebresScene) -> bool:
    return bool(conditions.read(scene).prise) and _can_fight(scene)


def follow_up(scene: TenebresScene) -> None:
    holds.follow(scene, _holding, conditions.release)


@actions.add("lacher")
def let_go(scene: TenebresScene, args: Args) -> str:
    now = conditions.read(scene)
    if now.prise != "tient":
        raise Refusal(f"{scene.name} ne tient aucune prise.")
    if now.immobilise:
        raise Refusal(f"{scene.name} subit une immobilisation, et ne peut que se dégager.")
    conditions.release(scene)
    scene.announce()
    return f"{scene.name} lâche prise"


class States(Args):
    """Whatever is left out stays as it is."""

    prise: Annotated[Literal["", "tient", "subit"], Field(title="Prise")] = ""
    adversaire: Id = ""
    inconscient: bool = False
    sans_action: bool = False
    desarme: bool = False


def _present(scene: TenebresScene) -> States:
    now = conditions.read(scene)
    return States(
        prise=now.prise,
        adversaire=holds.partner_id(scene),
        inconscient=now.unconscious,
        sans_action=bool(now.sans_action),
        desarme=now.desarme,
    )


def _wanted(scene: TenebresScene, args: States) -> States:
    return _present(scene).but(**{name: getattr(args, name) for name in args.model_fields_set})


def _states_form(scene: TenebresScene, args: States) -> Form:
    parts: list[Part] = [Toggle(name, label) for name, label in _STATES.items()]
    parts.append(Choice("prise", "Prise", options=[Option(*role) for role in _ROLES.items()]))
    among = holds.opponents(scene)
    if among and _wanted(scene, args).prise:
        parts.append(holds.opponent_choice(among))
    return Form(f"États {of(scene.name)}", parts, start=_present(scene).dump())


@actions.add("etats", form=_states_form)
@actions.add("pnj_etats", form=_states_form, on="npc")
def set_states(scene: TenebresScene, args: States) -> str:
    old, new = _present(scene), _wanted(scene, args)
    if new == old:
        raise Refusal("Aucun état ne change.")
    conditions.change(scene, desarme=new.desarme)
    if new.inconscient != old.inconscient:
        conditions.change(scene, evanoui=new.inconscient, assomme=0)
    if new.sans_action != old.sans_action:
        rounds = conditions.rounds_for(scene, 1) if new.sans_action else 0
        conditions.change(scene, sans_action=rounds)
    if not new.prise:
        conditions.release(scene)
    elif (new.prise, new.adversaire) != (old.prise, old.adversaire):
        other = holds.opponent(scene, new.adversaire)
        for one in filter(None, (scene, other)):
            if not _can_fight(one):
                raise Refusal(f"{one.name} n’est pas en état de lutter.")
        if other:
            holds.check_free(scene, other)
        _take_hold(scene, other, new.prise)
    return f"Les états {of(scene.name)} changent"
