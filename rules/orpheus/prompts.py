"""Follow-ups that several rules raise or look for."""

from collections.abc import Sequence

from rules.engine.asking import concerned
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene
from rules.rolls import Offer, Prompt

HIT_AT_ZERO = "Un coup de trop, à 0 Vitalité"
_BEAT = "beat"
_PAYMENTS = ("depenser_volonte", "pari_permanent")
"""No other prompt offers either, so they identify a hit at 0 Vitalité."""


def point_out(
    scene: OrpheusScene, heading: str, offer: Offer, text: str = "", code: str = ""
) -> None:
    """A lasting state, unless a prompt already shows it. Never use it for something owed."""
    for prompt in scene.waiting(code=code, action=offer.action).values():
        if prompt.offers[0].args == offer.args:
            return
    scene.propose(heading, [offer], text=text, fleeting=False, code=code)


def offer_beat(scene: OrpheusScene, reason: str) -> None:
    """One Beat per action, however many reasons it gives."""
    if scene.sheet.npc:
        return
    for id, prompt in scene.waiting(code=_BEAT).items():
        if scene.draft.original((Prompt.record_kind, id)) is None:
            scene.put(id, prompt.but(text=f"{prompt.text} {reason}."))
            return
    offer = Offer(label="Noter un Beat", action="beat", args={"de": 1})
    scene.propose("Un Beat à noter", [offer], text=f"{reason}.", fleeting=False, code=_BEAT)


def _price(scene: OrpheusScene) -> tuple[Sequence[Offer], str]:
    if VOLONTE.points(scene):
        args = {"usage": "vitalite"}
        offer = Offer(
            label="Dépenser 1 Volonté", action="depenser_volonte", args=args, hint="+3 Vitalité"
        )
        return [offer], "Seule la Volonté vous retient encore."
    offer = Offer(label="Parier un niveau de Rancœur", action="pari_permanent", ask=True)
    return [offer], "Sans Volonté, il ne reste que le pari permanent, ou le Néant."


def owe_hit(scene: OrpheusScene) -> None:
    """Each hit beyond the last point of Vitalité has its own price, which waits until paid."""
    offers, text = _price(scene)
    scene.propose(HIT_AT_ZERO, offers, text=text, fleeting=False)


def is_owed_hit(prompt: Prompt | None) -> bool:
    return prompt is not None and any(offer.action in _PAYMENTS for offer in prompt.offers)


def reprice_hits(scene: OrpheusScene) -> None:
    """The price of a waiting hit turns into the permanent wager once Volonté runs out, and back."""
    for id, prompt in scene.draft.prompts(concerned(scene.draft)).items():
        if not is_owed_hit(prompt):
            continue
        if scene.find(scene.game.sheet, prompt.character) is None:
            continue
        offers, text = _price(scene.of(prompt.character))
        if offers[0].action != prompt.offers[0].action:
            scene.put(id, prompt.but(offers=offers, text=text))


def pay_hit(scene: OrpheusScene, action: str) -> None:
    """Paying from the sheet's own button settles the oldest hit that asks for that price."""
    if scene.answered is None:
        for id in list(scene.waiting(action=action))[:1]:
            scene.close(id, "accepted")


# Programs written for release 1 find prompts by their heading. The rules go by `code` instead.


def waiting(scene: OrpheusScene, heading: str) -> list[str]:
    return [id for id, prompt in scene.waiting().items() if prompt.heading == heading]


def withdraw(scene: OrpheusScene, heading: str) -> None:
    for id in waiting(scene, heading):
        scene.withdraw(id)


def remind(scene: OrpheusScene, heading: str, offers: Sequence[Offer] = (), text: str = "") -> None:
    """Propose something lasting, in place of the same proposal if it is still open."""
    withdraw(scene, heading)
    scene.propose(heading, offers, text=text, fleeting=False)
