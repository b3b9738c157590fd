"""A character's roll: two traits, every modifier with its origin, its card and its follow-ups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.actions import Args
from rules.forms import Checks, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import bonuses, martyr, rolls
from rules.orpheus.bonuses import Check, Tick
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import OrpheusScene, in_fight, set_round
from rules.rolls import Offer
from rules.state import Id, Int, Short
from rules.text import percent, signed
from rules.values import Term, Value

VOLONTE_BONUS = 3


class RollArgs(Args):
    coches: Annotated[tuple[Id, ...], Short] = ()
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-20, le=20)] = 0
    volonte: bool = False


@dataclass(frozen=True)
class _Plan:
    bonus: Value
    automatic: list[Term]
    ticks: list[Tick]
    ticked: list[Tick]
    again: int
    critical: int


def _plan(scene: OrpheusScene, check: Check, args: RollArgs) -> _Plan:
    base, active = bonuses.base(scene, check), bonuses.effects(scene, check)
    ticks = bonuses.ticks(scene, check)
    ticked = [tick for tick in ticks if tick.key in args.coches]
    bonus, fixed = bonuses.halved(base, active), bonuses.automatic(scene, check, active)
    automatic = [*bonus.terms[len(base.terms) :], *fixed]
    for tick in ticked:
        bonus = bonus.forced(bonus.total // tick.divisor, f"{tick.label} (÷ {tick.divisor})")
    chosen = [Term(tick.label, tick.amount, tick.origin) for tick in ticked]
    chosen += [
        Term("Circonstances", args.circonstances),
        Term("Volonté", VOLONTE_BONUS * args.volonte),
    ]
    bonus = bonus.plus(*fixed, *(term for term in chosen if term.amount))
    critical = min([rolls.CRITICAL, *(tick.critical for tick in ticked)])
    return _Plan(bonus, automatic, ticks, ticked, bonuses.again(scene, check), critical)


def bonus(scene: OrpheusScene, check: Check) -> Value:
    """What the roll adds to the die before any choice."""
    active = bonuses.effects(scene, check)
    traits = bonuses.halved(bonuses.base(scene, check), active)
    return traits.plus(*bonuses.automatic(scene, check, active))


def form(
    scene: OrpheusScene,
    check: Check,
    args: RollArgs,
    first: Sequence[Part] = (),
    *,
    traits: bool = True,
) -> Form:
    """The roll card. `traits` is false where `first` already shows them."""
    plan, parts = _plan(scene, check, args), list(first)
    if traits and (base := bonuses.base(scene, check)).terms:
        parts.append(
            Fixed(" + ".join(term.label for term in base.terms), base.formula, signed(base.total))
        )
    parts += [Fixed(one.label, one.text, signed(one.amount), one.origin) for one in plan.automatic]
    if bonuses.doomed(scene, check):
        parts.append(Notice("Aspect inhumain : face à un vivant, ce jet échoue d’office.", "warn"))
    obstacle = bonuses.obstacle(scene, check)
    if obstacle:
        parts.append(Notice(obstacle, "warn"))
    if plan.ticks:
        options = [Option(t.key, t.label, t.hint, t.figure, origin=t.origin) for t in plan.ticks]
        parts.append(Checks("coches", "Selon la situation", options=options))
    parts.append(
        Number("circonstances", "Circonstances", "Bonus ou malus donné par le MJ", -20, 20)
    )
    total = plan.bonus.total
    if VOLONTE.points(scene):
        helped = total + (0 if args.volonte else VOLONTE_BONUS)
        odds = rolls.card(helped, plan.again, needed=check.needed).odds
        verb = "passent" if args.volonte else "passeraient"
        hint = f"Vos chances {verb} à {percent(float(odds.success))}" if odds else ""
        parts.append(Toggle("volonte", "Dépenser 1 Volonté", hint, signed(VOLONTE_BONUS)))
    return Form(
        check.title, parts, "Lancer", rolls.card(total, plan.again, plan.critical, check.needed)
    )


def roll(scene: OrpheusScene, check: Check, args: RollArgs) -> rolls.Outcome:
    """Pay for the roll and throw it. `show` then puts it on the table."""
    plan = _plan(scene, check, args)
    if args.volonte:
        VOLONTE.pay(scene)
    if used := {tick.key: "jour" for tick in plan.ticked if tick.daily}:
        scene.update(usages=scene.sheet.usages | used)
    if not in_fight(scene):
        now, then = scene.sheet.tour, scene.sheet.tour.next()
        if now.sans_blessures or now.douleur:
            set_round(scene, sans_blessures=then.sans_blessures, douleur=then.douleur)
    return rolls.throw(scene.dice, plan.bonus, plan.again, plan.critical)


def show(scene: OrpheusScene, check: Check, outcome: rolls.Outcome, text: str = "") -> str:
    """Show the slip, propose what follows from it, and return the journal's sentence."""
    follow_up(scene, check, outcome, scene.show(outcome.slip(check.title, text)))
    return f"{scene.name}, {check.title}, {outcome}"


def follow_up(scene: OrpheusScene, check: Check, outcome: rolls.Outcome, roll: str) -> None:
    if outcome.critical and scene.sheet.approche in check.traits:
        offer_vitalite(scene, roll)
    elif outcome.botch:
        martyr.after_botch(scene, roll)
    elif not outcome.successes:
        offer_botch(scene, roll)


def offer_vitalite(scene: OrpheusScene, roll: str) -> None:
    """After a critical with the Approche. It is earned, so the next roll does not take it away."""
    if VITALITE.room(scene):
        offer = Offer(label="Regagner 1 Vitalité", action="approche_critique")
        scene.propose("Réussite critique avec votre Approche", [offer], roll=roll, fleeting=False)


def offer_botch(scene: OrpheusScene, roll: str) -> None:
    if not scene.sheet.npc:
        offer = Offer(label="En faire un échec critique", action="aggraver_echec", hint="1 Beat")
        scene.propose("Un échec peut rapporter un Beat", [offer], roll=roll)
