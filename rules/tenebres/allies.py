"""Calling on Alliés: Manipulation + Persuasion + their dots, less what they would risk."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions
from rules.dots import picks
from rules.dots.entries import ATOUTS
from rules.dots.state import Pick
from rules.errors import Refusal
from rules.forms import Checks, Choice, Form, Option, Part
from rules.state import Label
from rules.tenebres import pools
from rules.tenebres.pools import Pool, PoolArgs
from rules.tenebres.state import TenebresScene
from rules.text import count, signed
from rules.values import Term

actions = Actions()
ATOUT = "allies"
_REQUESTS = {
    "service": ("Un service sans grand risque", 0),
    "suspension": ("Ils risquent une suspension", -3),
    "prison": ("Ils risquent la prison ou la mort", -5),
    "renfort": ("Un coup de main : une personne par succès", 0),
}


class Call(PoolArgs):
    milieu: Label = ""
    demande: Annotated[
        Literal["service", "suspension", "prison", "renfort"], Field(title="Demande")
    ] = "service"


def _held(scene: TenebresScene) -> list[Pick]:
    return [pick for pick in scene.sheet.atouts if pick.id == ATOUT]


def _name(scene: TenebresScene, pick: Pick) -> str:
    return picks.pick_name(scene.book.get(ATOUTS, ATOUT), pick.label)


def _called(scene: TenebresScene, args: Call) -> Pick:
    held = _held(scene)
    named = [pick for pick in held if pick.same(ATOUT, args.milieu)]
    if named or (held and not args.milieu):
        return (named or held)[0]
    if not held:
        raise Refusal("Il faut l’atout Alliés pour cela.")
    raise Refusal("Ces Alliés ne figurent pas sur la fiche.")


def _pool(scene: TenebresScene, args: Call) -> Pool:
    pick = _called(scene, args)
    label, penalty = _REQUESTS[args.demande]
    own = [Term(_name(scene, pick), pick.niveau)]
    if penalty:
        own.append(Term(label, penalty))
    # The atout is also a tick box on any roll of Persuasion, and must not count twice here.
    boxes = {effect.key for effect in picks.effects(_held(scene), scene.book)}
    args = args.but(bonus=[key for key in args.bonus if key not in boxes])
    pool = pools.gather(scene, args, "manipulation", "persuasion", extra=own)
    parts: list[Part] = []
    for part in pool.parts:
        if not isinstance(part, Checks):
            parts.append(part)
            continue
        others = [option for option in part.options if option.value not in boxes]
        if others:
            parts.append(replace(part, options=others))
    return replace(pool, parts=parts)


def _form(scene: TenebresScene, args: Call) -> Form:
    circles = [Option(p.label, _name(scene, p), figure=signed(p.niveau)) for p in _held(scene)]
    requests = [
        Option(id, label, figure=signed(penalty) if penalty else "")
        for id, (label, penalty) in _REQUESTS.items()
    ]
    before = [
        Choice("milieu", "Alliés", options=circles, style="menu"),
        Choice("demande", "Demande", options=requests, style="list"),
    ]
    return _pool(scene, args).card("Appeler ses Alliés", before)


@actions.add("appeler_allies", form=_form, topic="jet")
def call(scene: TenebresScene, args: Call) -> str:
    pool = _pool(scene, args)
    outcome = pool.roll(scene)
    if not outcome.successes:
        answer = "personne ne vient" if args.demande == "renfort" else "ils refusent"
    elif args.demande == "renfort":
        answer = count(outcome.successes, "personne vient", "personnes viennent")
    else:
        answer = "ils acceptent, et pourront demander un service en retour"
    pool.show(scene, "Appel aux Alliés", outcome, f"{answer.capitalize()}.")
    return f"{scene.name} appelle ses Alliés : {answer}"
