"""Tests and prouesses, attacks and parries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules import aiming
from rules.actions import Actions, Args
from rules.bonuses import fixed_parts, optional_parts
from rules.common.relay import tell_target, waiting_blows
from rules.errors import Refusal
from rules.forms import Choice, Fixed, Form, Number, Option, Part, Toggle
from rules.kane import dice
from rules.kane.entries import HELD
from rules.kane.fighter import Fighter
from rules.kane.state import KaneScene
from rules.kane.strokes import Stroke, follow_hit, master_stroke, strike_at  # noqa: F401 (release 1)
from rules.modifiers import Effect, aimed_at, conditional, divided, terms_for, with_ticked
from rules.records import Attack
from rules.rolls import Offer, Prompt
from rules.state import Id, Int, Line, Short
from rules.text import figure, listing, of, signed
from rules.values import Term, Value

actions = Actions()
UNARMED = "mains_nues"
_HOLD_REACH = {"combat": ("attaque", "defense"), "attaque": ("attaque",)}


class Modified(Args):
    options: Annotated[tuple[Line, ...], Short] = ()
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-10, le=10)] = 0


class Attempt(Modified):
    valeur: Id = ""
    prouesse: bool = False
    mains_nues: bool = False
    degager: bool = False
    """Breaking a hold: a prouesse de Force, whose penalty stands for the hold's."""
    coup: Id = ""
    """For an NPC's Défense: the waiting blow that it meets."""
    coup_de_maitre: bool = False
    """For a hero's Défense: whether the blow that it meets is one."""
    cible: Id = ""
    attaque: Id = ""
    """One of those that the GM wrote for this NPC. By default, the first."""

    def written(self, fighter: Fighter) -> Attack | None:
        npc = fighter.npc
        if npc is None or not (npc.attacks or self.attaque):
            return None
        return fighter.scene.game.tactics.attack(npc, self.attaque)

    def unarmed(self, fighter: Fighter) -> bool:
        written = self.written(fighter)
        return written.kind == UNARMED if written else self.mains_nues


@dataclass(frozen=True)
class Card:
    """One test, worked out once for its form and for its roll."""

    id: str
    base: Value
    automatic: list[Term]
    effects: list[Effect]
    target: Value

    def parts(self, scene: KaneScene) -> list[Part]:
        detail = Fixed(
            self.base.label, self.base.formula, figure(self.base.total), self.base.origin
        )
        plain = len(self.base.terms) == 1 and not self.base.terms[0].text
        return [
            *([] if plain else [detail]),
            *fixed_parts(self.automatic),
            *optional_parts(self.effects),
            Number("circonstances", "Circonstances", "Bonus ou malus donné par le MJ", -10, 10),
            dice.dice_notice(scene.rulings),
        ]


def _hold_terms(fighter: Fighter, id: str) -> list[Term]:
    rulings, state = fighter.scene.rulings, fighter.state
    if id == "endurance" or id not in _HOLD_REACH.get(rulings.portee_prise, (id,)):
        return []
    origin = rulings.origin("bonus_prise" if id == "attaque" else "portee_prise")
    sides = ((state.tient_prise, "Prise tenue", 1), (state.subit_prise, "Prise subie", -1))
    return [Term(label, sign * rulings.bonus_prise, origin) for on, label, sign in sides if on]


def card(fighter: Fighter, args: Attempt, values: Mapping[str, Value] | None = None) -> Card:
    """A list of tests gives the fighter's `values`, to work them out only once."""
    values, rulings = values or fighter.values(), fighter.scene.rulings
    id = args.valeur or next(iter(values))
    if args.degager:
        id = "attaque" if fighter.minion else "force"
    if id not in values:
        known = listing((value.label for value in values.values()), "ou")
        raise Refusal(f"« {id} » ne se teste pas ici : choisissez {known}.")
    prouesse = args.prouesse or args.degager
    situations = {
        "tests": True,
        "prouesse": prouesse,
        "mains_nues": id == "attaque" and args.unarmed(fighter),
    }
    aims = [aim for aim, applies in situations.items() if applies]
    effects = aimed_at(HELD.effects(fighter.state, fighter.scene.book), {id, *aims})
    automatic = [term for aim in aims for term in terms_for(effects, aim)]
    automatic += [] if args.degager else _hold_terms(fighter, id)
    written = args.written(fighter) if id == "attaque" and not args.degager else None
    if written and written.score:
        automatic.append(Term(written.name, written.score))
    chosen: list[Term] = []
    if prouesse:
        malus = Term("Prouesse", -rulings.malus_prouesse, rulings.origin("malus_prouesse"))
        (automatic if args.degager else chosen).append(malus)
    if args.circonstances:
        chosen.append(Term("Circonstances", args.circonstances))
    ticked = [one for one in conditional(effects, {id, *aims}) if one.key in args.options]
    whole = with_ticked(values[id].plus(*automatic, *chosen), ticked)
    target = divided(whole, effects, aims)
    return Card(id, values[id], [*automatic, *target.terms[len(whole.terms) :]], effects, target)


def _title(test: Card, args: Attempt) -> str:
    if args.degager:
        return "Se dégager"
    unarmed = " à mains nues" if test.id == "attaque" and args.mains_nues else ""
    return f"{'Prouesse' if args.prouesse else 'Test'} {of(test.base.label)}{unarmed}"


def _test_form(scene: KaneScene, args: Attempt) -> Form:
    fighter = Fighter(scene)
    test = card(fighter, args)
    options = [
        Option(id, value.label, figure=figure(value.total), origin=value.origin)
        for id, value in fighter.values().items()
    ]
    malus = signed(-scene.rulings.malus_prouesse)
    parts: list[Part] = [
        Choice("valeur", "Valeur", options=options, style="trait"),
        Toggle("prouesse", "Prouesse", "Un exploit hors du commun", malus),
    ]
    if args.degager:
        parts = []
    elif test.id == "attaque":
        parts += _attack_parts(fighter)
    if args.degager or fighter.state.subit_prise:
        parts.append(Toggle("degager", "Se dégager de la prise", "Une prouesse de Force"))
    blows, start = _parried_blows(fighter, test), {}
    if blows:
        options = [Option(id, prompt.heading) for id, prompt in blows.items()]
        hint = "Une réussite écarte ce coup."
        parts.append(Choice("coup", "Pour parer", hint, [Option("", "Aucun"), *options], "menu"))
    if len(blows) == 1:
        start = {"coup": next(iter(blows))}
    throw = dice.throw(scene.rulings, test.target.total)
    return Form(_title(test, args), parts + test.parts(scene), "Lancer", throw, start=start)


def _targets(scene: KaneScene) -> list[Option]:
    return [Option(one.id, one.name) for one in aiming.targets(scene) if not one.fallen]


def _attack_parts(fighter: Fighter) -> list[Part]:
    parts: list[Part] = [Toggle("mains_nues", "À mains nues", "Pour frapper ou pour maîtriser")]
    if fighter.npc and fighter.npc.attacks:
        written = [Option(one.id, one.name) for one in fighter.npc.attacks]
        parts = [Choice("attaque", "Attaque", options=written, style="menu")]
    targets = _targets(fighter.scene)
    if targets:
        options = [Option("", "Aucune en particulier"), *targets]
        parts.append(Choice("cible", "Cible", options=options, style="menu"))
    return parts


def _target_name(scene: KaneScene, id: str) -> str:
    for target in _targets(scene):
        if target.value == id:
            return target.label
    raise Refusal("Cette cible n’est plus là, ou n’est plus debout.")


def _parried_blows(fighter: Fighter, test: Card) -> dict[str, Prompt]:
    """The heroes' waiting blows, if this test is an NPC's Défense."""
    if test.id == "defense" and fighter.state.npc:
        return waiting_blows(fighter.scene)
    return {}


def _parry(fighter: Fighter, test: Card, id: str, passed: bool) -> None:
    scene = fighter.scene
    blow = _parried_blows(fighter, test).get(id)
    if blow is None:
        raise Refusal("Ce coup n’attend plus de parade.")
    if passed:
        scene.close(id, "accepted")
        # A hidden NPC's entry is secret, and leaves the slip as it was.
        tell_target(scene, blow.roll, f"Paré : {scene.name}", tone="warn")


def _stands(scene: KaneScene, args: Attempt) -> bool:
    return Fighter(scene).state.standing


@actions.add("test", form=_test_form, topic="jet", applies=_stands)
@actions.add("pnj_test", form=_test_form, on="npc", topic="jet")
def attempt(scene: KaneScene, args: Attempt) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    if args.degager and not fighter.state.subit_prise:
        raise Refusal(f"{scene.name} ne subit aucune prise.")
    test = card(fighter, args)
    attack = test.id == "attaque" and not args.degager
    against = _target_name(scene, args.cible) if attack and args.cible else ""
    unarmed, written = args.unarmed(fighter), args.written(fighter)
    outcome, title = dice.roll(scene, test.target), _title(test, args)
    if attack and written:
        title += f" ({written.name})"
    if against:
        title += f" contre {against}"
    masterly = attack and outcome.masterly and not fighter.minion
    slip = outcome.slip(title, "Coup de maître" if masterly else "")
    roll = scene.show(slip)
    if args.degager and outcome.passed:
        fighter.update(subit_prise=False)
    elif attack and outcome.passed and not fighter.npc:
        follow_hit(fighter, roll, unarmed, masterly, args.cible)
    elif against and outcome.passed:
        strike_at(scene, args.cible, roll, unarmed, masterly)
    elif test.id == "defense" and args.coup:
        _parry(fighter, test, args.coup, outcome.passed)
    elif test.id == "defense" and not outcome.passed and not fighter.npc:
        blow = {name: True for name in ("mains_nues", "coup_de_maitre") if getattr(args, name)}
        offer = Offer(label="Encaisser le coup", action="encaisser", initial=blow, ask=True)
        scene.propose("La parade échoue", [offer], roll=roll, fleeting=False)
    return f"{scene.name}, {title[0].lower()}{title[1:]} : {slip.headline.lower()}"
