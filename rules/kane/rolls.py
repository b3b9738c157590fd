"""Tests and prouesses, attacks and coups de maître."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import fixed_parts, marked, optional_parts, ticked_terms
from rules.common.relay import relay
from rules.errors import Refusal
from rules.forms import Choice, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.kane import dice
from rules.kane.entries import HELD
from rules.kane.fighter import Fighter, npc_standing
from rules.kane.state import KaneScene
from rules.modifiers import Effect, aimed_at, terms_for
from rules.rolls import Offer
from rules.state import Id, Int, Line, Short
from rules.text import figure, listing, of, signed
from rules.values import Term, Value

actions = Actions()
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
            Number("circonstances", "Circonstances", "Annoncées par le MJ", -10, 10),
            dice.dice_notice(scene.rulings),
        ]


def _hold_terms(fighter: Fighter, id: str) -> list[Term]:
    rulings, state = fighter.scene.rulings, fighter.state
    if id == "endurance" or id not in _HOLD_REACH.get(rulings.portee_prise, (id,)):
        return []
    origin = rulings.origin("bonus_prise" if id == "attaque" else "portee_prise")
    sides = ((state.tient_prise, "Prise tenue", 1), (state.subit_prise, "Prise subie", -1))
    return [Term(label, sign * rulings.bonus_prise, origin) for on, label, sign in sides if on]


def card(fighter: Fighter, args: Attempt) -> Card:
    values, rulings = fighter.values(), fighter.scene.rulings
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
        "mains_nues": id == "attaque" and args.mains_nues,
    }
    aims = [aim for aim, applies in situations.items() if applies]
    effects = aimed_at(HELD.effects(fighter.state, fighter.scene.book), {id, *aims})
    automatic = [term for aim in aims for term in terms_for(effects, aim)]
    automatic += [] if args.degager else _hold_terms(fighter, id)
    chosen = ticked_terms(effects, args.options)
    if prouesse:
        malus = Term("Prouesse", -rulings.malus_prouesse, rulings.origin("malus_prouesse"))
        (automatic if args.degager else chosen).append(malus)
    if args.circonstances:
        chosen.append(Term("Circonstances", args.circonstances))
    return Card(id, values[id], automatic, effects, values[id].plus(*automatic, *chosen))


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
        parts.append(Toggle("mains_nues", "À mains nues", "Pour frapper ou pour maîtriser"))
    if args.degager or fighter.state.subit_prise:
        parts.append(Toggle("degager", "Se dégager de la prise", "Une prouesse de Force"))
    throw = dice.throw(scene.rulings, test.target.total)
    return Form(_title(test, args), parts + test.parts(scene), "Lancer", throw)


@actions.add("test", form=_test_form, topic="jet")
@actions.add("pnj_test", form=_test_form, on="npc", topic="jet")
def attempt(scene: KaneScene, args: Attempt) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    if args.degager and not fighter.state.subit_prise:
        raise Refusal(f"{scene.name} ne subit aucune prise.")
    test = card(fighter, args)
    outcome, title = dice.roll(scene, test.target), _title(test, args)
    attack = test.id == "attaque" and not args.degager
    masterly = attack and outcome.masterly and not fighter.minion
    slip = outcome.slip(title, "Coup de maître" if masterly else "")
    roll = scene.show(slip)
    if args.degager and outcome.passed:
        fighter.update(subit_prise=False)
    elif attack and outcome.passed and not fighter.npc:
        _follow_hit(fighter, roll, args.mains_nues, masterly)
    elif test.id == "defense" and not outcome.passed and not fighter.npc:
        offer = Offer(label="Encaisser le coup", action="encaisser", ask=True)
        scene.propose("La parade échoue", [offer], roll=roll)
    return f"{scene.name}, {title[0].lower()}{title[1:]} : {slip.headline.lower()}"


def _strike(scene: KaneScene, unarmed: bool, masterly: bool) -> None:
    heading = f"{'Coup de maître' if masterly else 'Attaque réussie'} {of(scene.name)}"
    blow = {"mains_nues": unarmed, "coup_de_maitre": masterly}
    relay(scene, heading, "pnj_encaisser", blow, npc_standing)


def _follow_hit(fighter: Fighter, roll: str, unarmed: bool, masterly: bool) -> None:
    scene, offers = fighter.scene, []

    def stroke(label: str, destin: bool, hint: str) -> Offer:
        args = {"destin": destin, "mains_nues": unarmed}
        return Offer(label=label, action="coup_de_maitre", args=args, hint=hint)

    if not masterly and scene.rulings.coup_de_maitre == "declare":
        hint = marked("Si le MJ le reconnaît", scene.rulings.origin("coup_de_maitre"))
        offers.append(stroke("Déclarer un coup de maître", False, hint))
    if not masterly and fighter.destin:
        offers.append(stroke("Forcer un coup de maître", True, "1 Destin"))
    if unarmed and not fighter.state.tient_prise:
        offers.append(Offer(label="Tenir une prise", action="prise", args={"role": "tient"}))
    if offers:
        scene.propose("L’attaque porte", offers, roll=roll)
    if not fighter.state.npc:
        _strike(scene, unarmed, masterly)


class Stroke(Args):
    destin: bool = True
    mains_nues: bool = False


def _stroke_form(scene: KaneScene, args: Stroke) -> Form:
    parts: list[Part] = [
        Toggle("destin", "Le forcer par le Destin", "L’adversaire peut en faire autant", "−1"),
        Toggle("mains_nues", "À mains nues", "Il blesse au lieu de tuer"),
    ]
    if not args.destin:
        origin = scene.rulings.origin("coup_de_maitre")
        parts.append(Notice("Sans Destin, c’est au MJ de le reconnaître.", origin=origin))
    return Form("Coup de maître", parts, "Porter le coup")


@actions.add("coup_de_maitre", form=_stroke_form)
def master_stroke(scene: KaneScene, args: Stroke) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    if args.destin:
        fighter.spend_destin()
    if not fighter.state.npc:
        _strike(scene, args.mains_nues, True)
    scene.announce()
    return f"{scene.name} {'force' if args.destin else 'porte'} un coup de maître"
