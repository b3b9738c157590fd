"""An attack announced before it is rolled: the target answers with the dice that it takes away.

Real dice need this, since the pool's size must be known before the throw. So does a target with a
conditional modifier, which only its own player may tick.
"""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import optional_parts
from rules.errors import Refusal
from rules.forms import Form
from rules.rolls import Offer, Prompt
from rules.state import Id, Json, Line, Short
from rules.tenebres import guard, pools, targets
from rules.tenebres.guard import Threat
from rules.tenebres.state import TenebresScene
from rules.text import count, to

actions = Actions()
_FIXED = ("arme", "manoeuvre", "cible", "rang", "deja")
"""The attack's arguments on which the target's answer rests."""


class Meet(Args):
    auteur: Id = ""
    cible: Id = ""
    attaque: Json = {}
    """The arguments of `attaquer`, which go back to the attacker with the answer."""
    competence: Id = ""
    degats: Id = ""
    prise: bool = False
    suite: bool = False
    options: Annotated[tuple[Line, ...], Short, Field(title="Selon la situation")] = ()

    @property
    def threat(self) -> Threat:
        return Threat(self.competence, self.degats, self.prise, self.suite)


def announce(scene: TenebresScene, target: TenebresScene, threat: Threat, attack: Json) -> str:
    asked, action = target, "opposer_defense"
    if targets.is_npc(target):
        asked, action = TenebresScene(scene.draft), "pnj_opposer_defense"
    for prompt in asked.waiting(action=action).values():
        earlier = prompt.offers[0].args
        if (earlier["auteur"], earlier["cible"]) == (scene.id, target.id):
            raise Refusal(f"{target.name} n’a pas encore répondu à votre attaque précédente.")
    args: Json = {"auteur": scene.id, "cible": target.id, "attaque": attack}
    args |= {"competence": threat.skill, "degats": threat.damage}
    args |= {"prise": threat.grip, "suite": threat.again}
    label = f"Opposer {_opposed(scene, threat)}"
    offer = Offer(label=label, action=action, args=args, ask=bool(threat.options(target)))
    asked.propose(f"{scene.name} va attaquer {target.name}", [offer], question=True)
    scene.announce()
    return f"{scene.name} annonce une attaque contre {target.name}, et attend sa réponse"


def _opposed(scene: TenebresScene, threat: Threat) -> str:
    if threat.grip:
        return "sa Force"
    return "sa Défense" if threat.defended(scene) else "son armure"


def _both_there(scene: TenebresScene, args: Meet) -> bool:
    attacker = scene.of(args.auteur)
    return attacker.sheet.stage == "play" and targets.find(attacker, args.cible) is not None


def _meet_form(scene: TenebresScene, args: Meet) -> Form:
    target = TenebresScene(scene.draft, args.cible)
    parts = optional_parts(args.threat.options(target))
    parts += map(pools.fixed, args.threat.terms(target, args.options))
    return Form(f"Contre {scene.of(args.auteur).name}", parts, "Opposer", preview=False)


@actions.add("opposer_defense", form=_meet_form, who="offer", applies=_both_there)
@actions.add("pnj_opposer_defense", form=_meet_form, on="table", who="offer", applies=_both_there)
def meet(scene: TenebresScene, args: Meet) -> str:
    if not _both_there(scene, args):
        raise Refusal("Cette attaque n’a plus lieu.")
    attacker, threat = scene.of(args.auteur), args.threat
    target = TenebresScene(scene.draft, args.cible)
    taken = min(
        targets.MOST_TAKEN, -sum(term.amount for term in threat.terms(target, args.options))
    )
    # At once, so that a second attacker meets less even before the first has rolled.
    if threat.wears(scene):
        guard.wear_down(target)
    fixed = {name: args.attaque[name] for name in _FIXED} | {"defense": taken, "opposee": True}
    initial = args.attaque | {"demander": False}
    offer = Offer(
        label="Lancer l’attaque", action="attaquer", args=fixed, initial=initial, ask=True
    )
    heading = f"{target.name} oppose {_opposed(scene, threat)}"
    dice = f"{count(taken, 'dé')} en moins" if taken else "aucun dé en moins"
    text = f"{dice.capitalize()}."
    attacker.propose(heading, [offer], text=text, code=targets.OPPOSED, question=True)
    scene.announce()
    return f"{heading} {to(attacker.name)} : {dice}"


def withdraw_attacks(scene: TenebresScene) -> None:
    """For a character who leaves: others' prompts about its attacks, or about attacks on it."""
    for id, prompt in scene.all(Prompt).items():
        named = [offer.args.get(role) for offer in prompt.offers for role in ("auteur", "cible")]
        if scene.id in named and not prompt.dismissed:
            scene.withdraw(id)
