"""Follow-ups that must not pile up."""

from collections.abc import Sequence

from rules.orpheus.state import OrpheusScene
from rules.rolls import Offer, Prompt

HIT_AT_ZERO = "Un coup de trop, à 0 Vitalité"
_BEAT = "Un Beat à noter"


def waiting(scene: OrpheusScene, heading: str) -> list[str]:
    """The ids of the subject's open prompts under this heading."""
    return [
        id
        for id, prompt in scene.all(Prompt).items()
        if (prompt.character, prompt.heading) == (scene.id, heading) and not prompt.dismissed
    ]


def withdraw(scene: OrpheusScene, heading: str) -> None:
    for id in waiting(scene, heading):
        scene.put(id, scene.get(Prompt, id).but(dismissed=True))


def remind(scene: OrpheusScene, heading: str, offers: Sequence[Offer] = (), text: str = "") -> None:
    """Propose something lasting, in place of the same proposal if it is still open."""
    withdraw(scene, heading)
    scene.propose(heading, offers, text=text, fleeting=False)


def offer_beat(scene: OrpheusScene, reason: str) -> None:
    """One Beat per action, however many reasons it gives."""
    if scene.sheet.npc:
        return
    for id in waiting(scene, _BEAT):
        if scene.draft.original((Prompt.record_kind, id)) is None:
            prompt = scene.get(Prompt, id)
            if reason not in prompt.text:
                scene.put(id, prompt.but(text=f"{prompt.text} {reason}."))
            return
    offer = Offer(label="Noter un Beat", action="beat", args={"de": 1})
    scene.propose(_BEAT, [offer], text=f"{reason}.", fleeting=False)
