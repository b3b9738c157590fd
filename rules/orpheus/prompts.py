"""Follow-ups that several rules raise or look for."""

import math
from collections.abc import Sequence

from rules.bonuses import marked
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene
from rules.rolls import Offer, Prompt
from rules.text import count
from rules.waiting import concerned

HIT_AT_ZERO = "Un coup de trop, à 0 Vitalité"
VITALITE_PER_VOLONTE = 3
_BEAT = "beat"
_OWED = "dette_"
"""The code of a hit at 0 Vitalité: this, then the damage that is left to cover."""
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


def owed(prompt: Prompt) -> int:
    """The damage that a hit has left to cover. A prompt of release 1 did not record it."""
    return int(prompt.code.removeprefix(_OWED)) if prompt.code.startswith(_OWED) else 0


def volonte_due(excess: int) -> int:
    return max(1, math.ceil(excess / VITALITE_PER_VOLONTE))


def vitalite_left(scene: OrpheusScene, excess: int) -> int:
    """What a character regains once Volonté has covered the whole hit."""
    if scene.rulings.coup_de_trop == "trois":
        return VITALITE_PER_VOLONTE
    return volonte_due(excess) * VITALITE_PER_VOLONTE - excess


def _price(scene: OrpheusScene, excess: int) -> tuple[Sequence[Offer], str]:
    text = f"{count(excess, 'dégât')} à couvrir. " if excess else ""
    points, due = VOLONTE.points(scene), volonte_due(excess)
    if not points:
        offer = Offer(label="Parier un niveau de Rancœur", action="pari_permanent", ask=True)
        return [offer], f"{text}Sans Volonté, il ne reste que le pari permanent, ou le Néant."
    if points < due:
        hint = "puis le pari permanent"
    else:
        gain = f"+{vitalite_left(scene, excess)} Vitalité"
        hint = marked(gain, scene.rulings.origin("coup_de_trop"))
    label = f"Dépenser {min(points, due)} Volonté"
    offer = Offer(label=label, action="depenser_volonte", args={"usage": "vitalite"}, hint=hint)
    return [offer], f"{text}Un point de Volonté vaut 3 Vitalité."


def owe_hit(scene: OrpheusScene, excess: int = 1) -> str:
    """Each hit beyond the last point of Vitalité has its own price, which waits until paid."""
    offers, text = _price(scene, excess)
    return scene.propose(HIT_AT_ZERO, offers, text=text, fleeting=False, code=f"{_OWED}{excess}")


def is_owed_hit(prompt: Prompt | None) -> bool:
    return prompt is not None and any(offer.action in _PAYMENTS for offer in prompt.offers)


def reprice_hits(scene: OrpheusScene) -> None:
    """The price of a waiting hit turns into the permanent wager once Volonté runs out, and back."""
    for id, prompt in scene.draft.prompts(concerned(scene.draft)).items():
        if not is_owed_hit(prompt):
            continue
        if scene.find(scene.game.sheet, prompt.character) is None:
            continue
        offers, text = _price(scene.of(prompt.character), owed(prompt))
        reworded = owed(prompt) and tuple(offers) != prompt.offers
        if reworded or offers[0].action != prompt.offers[0].action:
            scene.put(id, prompt.but(offers=offers, text=text))


def lighten_hit(scene: OrpheusScene, id: str, points: int) -> int:
    """Take up to `points` off a hit that is still owed, and return how many that was."""
    prompt = scene.waiting().get(id)
    if prompt is None or not points:
        return 0
    left = max(0, owed(prompt) - points)
    if left:
        offers, text = _price(scene, left)
        scene.put(id, prompt.but(offers=offers, text=text, code=f"{_OWED}{left}"))
    else:
        scene.withdraw(id)
    return owed(prompt) - left


def pay_hit(scene: OrpheusScene, action: str) -> Prompt | None:
    """The hit that is being paid for. The sheet's own button settles the oldest at that price."""
    if scene.answered is not None:
        return scene.answered if is_owed_hit(scene.answered) else None
    for id, prompt in scene.waiting(action=action).items():
        scene.close(id, "accepted")
        return prompt
    return None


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
