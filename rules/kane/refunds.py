"""Giving back the Destin that forced a coup de maître, when that hit lands on nobody."""

from rules.actions import Actions, Args
from rules.common.relay import QUESTION, has_target, ignored, tell, waiting_blows
from rules.errors import Refusal
from rules.kane.state import KaneScene
from rules.rolls import Offer, Prompt
from rules.state import Id
from rules.text import of

actions = Actions()
_PAID = "destin"
"""The code of a waiting hit that cost its hero a point."""


class Refund(Args):
    coup: Id


def mark_paid(scene: KaneScene, hit: str) -> None:
    text = f"{QUESTION} Si le coup ne compte pas, le point de Destin est rendu."
    scene.put(hit, scene.get(Prompt, hit).but(code=_PAID, text=text))


def refill(scene: KaneScene) -> None:
    """Give all of a hero's Destin back, which leaves nothing owed for the hits that still wait."""
    scene.update(destin_depense=0)
    for id, hit in waiting_blows(scene, scene.id).items():
        if hit.code == _PAID:
            scene.put(id, hit.but(code="", text=QUESTION))


def follow_paid_hits(scene: KaneScene) -> None:
    for hit in ignored(scene, "relayer"):
        if _creditor(scene, hit):
            _give_back(scene, hit)
    # The last target may fall in a secret entry, which can change no sheet: hence an offer.
    for id, hit in waiting_blows(scene).items():
        if hit.offers[-1].action == "relayer" and _is_stranded(scene, Refund(coup=id)):
            offer = Offer(label="Rendre le point de Destin", action="rembourser", args={"coup": id})
            scene.put(id, hit.but(offers=(*hit.offers, offer)))


def _creditor(scene: KaneScene, hit: Prompt) -> str:
    """The hero who paid for this hit, if still at the table."""
    author: str = hit.offers[0].args["auteur"]
    return author if hit.code == _PAID and scene.find(scene.game.sheet, author) else ""


def _give_back(scene: KaneScene, hit: Prompt) -> KaneScene:
    hero = scene.of(_creditor(scene, hit))
    hero.update(destin_depense=max(0, hero.sheet.destin_depense - 1))
    tell(scene, hit.roll, "Le point de Destin est rendu")
    return hero


def _is_stranded(scene: KaneScene, args: Refund) -> bool:
    hit = scene.get(Prompt, args.coup)
    return bool(_creditor(scene, hit)) and not has_target(scene, hit)


@actions.add("rembourser", on="table", who="offer", topic="compteur", applies=_is_stranded)
def refund(scene: KaneScene, args: Refund) -> str:
    if scene.answered is None or not _creditor(scene, scene.answered):
        raise Refusal("Ce point de Destin n’est plus dû.")
    hero = _give_back(scene, scene.answered)
    return f"Le coup de maître {of(hero.name)} ne frappe personne : son Destin lui revient"
