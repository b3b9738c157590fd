"""Holds: taking one marks both fighters, and it ends for both at once."""

from typing import Annotated, Literal

from pydantic import Field

from rules import holds
from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Button, Form, Notice, Part
from rules.kane.fighter import Fighter
from rules.kane.state import KaneScene
from rules.state import Id
from rules.text import of, signed

actions = Actions()


class Hold(Args):
    role: Annotated[Literal["tient", "subit", "aucun"], Field(title="Rôle")] = "tient"
    adversaire: Id = ""


def opponents(scene: KaneScene) -> list[KaneScene]:
    return [one for one in holds.opponents(scene) if Fighter(one).state.standing]


def _likely_opponent(scene: KaneScene, among: list[KaneScene]) -> str:
    """The present one, or else the only fighter of the other camp."""
    npc = Fighter(scene).state.npc
    foes = [one.id for one in among if Fighter(one).state.npc != npc]
    return holds.partner_id(scene) or (foes[0] if len(foes) == 1 else "")


def _hold_form(scene: KaneScene, args: Hold) -> Form:
    bonus, rulings = scene.rulings.bonus_prise, scene.rulings
    reach = rulings.settings()["portee_prise"].shown(rulings.portee_prise)
    text = f"Une prise joue sur {reach[0].lower()}{reach[1:]}."
    parts: list[Part] = [Notice(text, origin=rulings.origin("portee_prise"))]
    among, start = opponents(scene), {}
    if among:
        parts.insert(0, holds.opponent_choice(among))
        start = {"adversaire": _likely_opponent(scene, among)}
    roles = {"tient": f"La tenir ({signed(bonus)})"}
    if not scene.answered:
        roles["subit"] = f"La subir ({signed(-bonus)})"
        if _holding(scene):
            roles["aucun"] = "Y mettre fin"
    buttons = [Button(label, {"role": role}) for role, label in roles.items()]
    return Form("Prise", parts, buttons=buttons, preview=False, start=start)


def _may_hold(scene: KaneScene, args: Hold) -> bool:
    return scene.sheet.standing and not scene.sheet.tient_prise


@actions.add("prise", form=_hold_form, applies=_may_hold)
@actions.add("pnj_prise", form=_hold_form, on="npc")
def hold(scene: KaneScene, args: Hold) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    if args.role == "aucun":
        _release(scene)
        return f"{scene.name} sort de l’empoignade"
    holder, other = args.role == "tient", holds.opponent(scene, args.adversaire)
    if other and not Fighter(other).state.standing:
        raise Refusal(f"{other.name} n’est plus en état de lutter.")
    if other:
        holds.check_free(scene, other)
    holds.end(scene, _release)
    fighter.update(tient_prise=holder, subit_prise=not holder)
    if other is None:
        return f"{scene.name} {args.role} une prise"
    Fighter(other).update(tient_prise=not holder, subit_prise=holder)
    holds.tie(scene, other)
    scene.announce()
    if holder:
        return f"{scene.name} tient une prise sur {other.name}"
    return f"{scene.name} subit la prise {of(other.name)}"


def _holding(scene: KaneScene) -> bool:
    state = Fighter(scene).state
    return state.tient_prise or state.subit_prise


def _release(scene: KaneScene) -> None:
    Fighter(scene).update(tient_prise=False, subit_prise=False)


def follow_up(scene: KaneScene) -> None:
    holds.follow(scene, _holding, _release)


def leave(scene: KaneScene) -> None:
    holds.end(scene, _release)
