"""Soaking: a projected Sleeper's létal damage, and what reaches a Skimmer's body.

The text allows both and gives no roll, so the roll is a ruling. The blow applies at once, and each
success then takes one point of it back.
"""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.errors import Refusal
from rules.forms import Form, Notice
from rules.orpheus import checks, derived, prompts
from rules.orpheus.bonuses import Check
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene
from rules.orpheus.trackers import set_wounds
from rules.rolls import Offer
from rules.state import Count, Id, Json
from rules.text import count
from rules.values import Term
from rules.wounds import Track, wounds

actions = Actions()
_TRAITS = {"endurance": ("endurance",), "determination": ("endurance", "determination")}
_SKIMMER_BONUS = 1


class Soak(checks.RollArgs):
    degats: Annotated[Count, Field(title="Dégâts")] = 1
    corps: bool = False
    """A Skimmer's contondants, rather than a Sleeper's Vitalité."""
    graves: Count = 0
    """For the body: the létaux and aggravés that it had before the blow."""
    aggraves: Count = 0
    dette: Id = ""
    """For Vitalité: the prompt for what went beyond 0."""
    exces: Count = 0


def _propose(scene: OrpheusScene, heading: str, text: str, args: Json) -> None:
    """The heading names the soak, so that « Sans suite » never seems to cancel the damage."""
    if scene.rulings.jet_absorption in _TRAITS:
        offer = Offer(label="Tenter d’absorber", action="absorber_degats", args=args, ask=True)
        scene.propose(heading, [offer], text=text, fleeting=False)


def offer_to_body(scene: OrpheusScene, amount: int) -> None:
    """Call it before a Skimmer's body is marked."""
    sheet = scene.sheet
    graves, aggraves = sheet.letal + sheet.aggrave, sheet.aggrave
    # A blow that still waits for its roll may have made wounds worse, which this one can take back.
    for prompt in scene.waiting(action="absorber_degats").values():
        earlier = Soak.parse(prompt.offers[0].args)
        graves, aggraves = min(graves, earlier.graves), min(aggraves, earlier.aggraves)
    args = {"degats": amount, "corps": True, "graves": graves, "aggraves": aggraves}
    _propose(scene, f"Absorption pour le corps ({wounds(amount, 'contondant')})", "", args)


def offer_to_spirit(scene: OrpheusScene, amount: int, excess: int, debt: str) -> None:
    text = "À tenter avant de payer le coup de trop." if excess else ""
    args = {"degats": amount, "exces": excess, "dette": debt}
    _propose(scene, f"Absorption d’un coup létal ({count(amount, 'dégât')})", text, args)


def _applies(scene: OrpheusScene, args: Soak) -> bool:
    return scene.sheet.projete and scene.rulings.jet_absorption in _TRAITS


def _check(scene: OrpheusScene, args: Soak) -> Check:
    if not _applies(scene, args):
        raise Refusal("Ces dégâts ne peuvent plus être absorbés.")
    terms = (Term("Skimmer", _SKIMMER_BONUS),) if args.corps else ()
    return Check("Absorber", _TRAITS[scene.rulings.jet_absorption], terms=terms)


def _form(scene: OrpheusScene, args: Soak) -> Form:
    gain = "efface un contondant" if args.corps else "annule un dégât"
    text = f"Chaque succès {gain}, {args.degats} au plus."
    notice = Notice(text, origin=scene.rulings.origin("jet_absorption"))
    return checks.form(scene, _check(scene, args), args, [notice])


@actions.add("absorber_degats", form=_form, who="offer", topic="jet", applies=_applies)
def soak(scene: OrpheusScene, args: Soak) -> str:
    check = _check(scene, args)
    outcome = checks.roll(scene, check, args)
    points = min(outcome.successes, args.degats)
    soaked = _spare_body(scene, args, points) if args.corps else _spare_spirit(scene, args, points)
    text = count(soaked, "dégât absorbé", "dégâts absorbés") if soaked else "Rien n’est absorbé"
    return checks.show(scene, check, outcome, f"{text}.")


def _lightened(track: Track, args: Soak, absorbed: int) -> Track:
    """One contondant less. On a full track it had made a wound worse, which goes back."""
    if track.full and not track.contondant and track.aggrave > args.aggraves:
        return track.shifted(aggrave=-1, letal=1)
    if track.full and track.letal and track.letal + track.aggrave > args.graves:
        return track.shifted(letal=-1, contondant=1)
    return track.healed("contondant") if track.contondant > absorbed else track


def _spare_body(scene: OrpheusScene, args: Soak, points: int) -> int:
    track, soaked = derived.track(scene.sheet, scene.book), 0
    for _ in range(points):
        lighter = _lightened(track, args, scene.sheet.absorbe)
        soaked += lighter != track
        track = lighter
    set_wounds(scene, track)
    return soaked


def _spare_spirit(scene: OrpheusScene, args: Soak, points: int) -> int:
    """What is still owed goes first, then the Vitalité that the blow took comes back."""
    forgiven = prompts.lighten_hit(scene, args.dette, points)
    returned = min(points - forgiven, args.degats - args.exces)
    # The blow may have taken a surplus, which refilling alone would not give back.
    VITALITE.receive(scene, returned - VITALITE.refill(scene, returned))
    return forgiven + returned
