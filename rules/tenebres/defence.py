"""What an attack must get past: a Défense that wears down over the turn, and armour."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import optional_parts
from rules.errors import Refusal
from rules.forms import Button, Fixed, Form, Notice, Number, Throw
from rules.modifiers import Effect, aimed_at, conditional, modified, with_ticked
from rules.records import Fight
from rules.rolls import Die, Offer, Slip
from rules.scene import Scene
from rules.state import Int, Line, Short
from rules.tenebres import conditions, derived, volonte
from rules.tenebres.entries import ARMURES, Posture
from rules.tenebres.state import TenebresBook, TenebresScene, TenebresSheet
from rules.text import figure, of
from rules.values import Term, Value

actions = Actions()
FIREARMS = "armes_a_feu"
_RESISTANCE_BONUS = 2
_RESISTANCES = {
    "defense": "Défense",
    "vigueur": "Vigueur",
    "resolution": "Résolution",
    "calme": "Calme",
}
_DODGES = {"bagarre": "Bagarre", "armes_blanches": "Armes blanches"}


def defence(
    sheet: TenebresSheet,
    book: TenebresBook,
    skill: str = "",
    met: Sequence[Effect] = (),
    *,
    again: bool = False,
) -> Value:
    """The Défense against the next attack, made with `skill`; or `again` against the latest.

    `met` holds the conditional modifiers that count against it.
    """
    figures = derived.Figures(sheet, book)
    value = Value.of("Défense", [Term("Défense", figures.defense().total)])
    value = with_ticked(value, aimed_at(met, {"defense"})).at_least(0)
    if sheet.etat.helpless and book.rulings.inerte_sans_defense:
        return value.forced(
            0, "Hors d’état de se défendre", book.rulings.origin("inerte_sans_defense")
        )
    if sheet.posture == "sans_defense":
        return value.forced(0, "Sans Défense ce tour")
    worn = max(0, sheet.attaques_subies - again)
    gap = abs(figures.attribute("dexterite").amount - figures.attribute("astuce").amount)
    if gap and skill == "bagarre" and derived.able(sheet, book, "defense_haute"):
        value = value.plus(Term("Meilleur trait contre la Bagarre", gap))
    if sheet.posture == "esquive":
        more = value.total * (book.rulings.facteur_esquive - 1)
        dodges = [Term("Esquive", more, book.rulings.origin("facteur_esquive"))]
        dodges += [
            Term(f"Esquive ({name})", sheet.competence(id), "published")
            for id, name in _DODGES.items()
            if derived.able(sheet, book, f"esquive_{id}") and skill in ("", *_DODGES)
        ]
        value = value.plus(max(dodges, key=lambda term: term.amount))
        if derived.able(sheet, book, "esquive_tenace"):
            worn = max(0, worn + 1 - max(1, sheet.competence("armes_blanches")))
    if sheet.posture == "garde":
        origin = book.rulings.origin("bonus_garde")
        value = value.plus(Term("En garde", book.rulings.bonus_garde, origin))
    if worn := min(worn, value.total):
        value = value.plus(Term("Attaques subies", -worn))
    return value.plus(Term("Volonté", _RESISTANCE_BONUS)) if sheet.sursaut else value


def armour(
    sheet: TenebresSheet,
    book: TenebresBook,
    skill: str = "",
    damage: str = "",
    met: Sequence[Effect] = (),
) -> Value:
    active, terms = derived.effects(sheet, book), []
    if sheet.armure:
        worn = book.get(ARMURES, sheet.armure)
        points = worn.balistique if skill == FIREARMS else worn.generale
        terms = [Term(worn.name, points, worn.origin)]
    value, aims = Value.of("Armure", terms), ("armure", f"armure_{damage}")
    for aim in aims:
        value = modified(value, active, aim)
    return with_ticked(value, aimed_at(met, aims)).at_least(0)


def situations(sheet: TenebresSheet, book: TenebresBook, target: str) -> list[Effect]:
    return conditional(derived.effects(sheet, book), {target})


def attacked(scene: TenebresScene) -> None:
    scene.update(attaques_subies=scene.sheet.attaques_subies + 1, sursaut=False)


def new_round(scene: TenebresScene) -> None:
    scene.update(attaques_subies=0, posture="", sursaut=False)
    conditions.end_round(scene)


class Situation(Args):
    options: Annotated[tuple[Line, ...], Short] = ()

    def met(self, scene: TenebresScene, target: str) -> list[Effect]:
        offered = situations(scene.sheet, scene.book, target)
        return [one for one in offered if one.key in self.options]


def _defend_form(scene: TenebresScene, args: Situation) -> Form:
    value = defence(scene.sheet, scene.book, met=args.met(scene, "defense"))
    parts = optional_parts(situations(scene.sheet, scene.book, "defense"))
    parts.append(Fixed("Défense opposée", value.formula, figure(value.total)))
    return Form("Subir une attaque", parts, "Opposer sa Défense", preview=False)


@actions.add("defendre", form=_defend_form, topic="compteur")
def defend(scene: TenebresScene, args: Situation) -> str:
    value = defence(scene.sheet, scene.book, met=args.met(scene, "defense"))
    scene.note(f"Défense opposée : {value.total}")
    attacked(scene)
    return f"{scene.name} essuie une attaque"


@actions.add("nouveau_tour", topic="compteur")
def next_round(scene: TenebresScene, args: Args) -> str:
    new_round(scene)
    return f"{scene.name} retrouve toute sa Défense"


class Stance(Args):
    posture: Annotated[Posture, Field(title="Posture")] = ""


@actions.add("posture")
def set_posture(scene: TenebresScene, args: Stance) -> str:
    scene.update(posture=args.posture)
    verb = {
        "": "reprend une posture normale",
        "esquive": "consacre son tour à esquiver",
        "garde": "se met en garde",
        "sans_defense": "renonce à sa Défense",
    }
    return f"{scene.name} {verb[args.posture]}"


class Brace(Args):
    trait: Literal["defense", "vigueur", "resolution", "calme"] = "defense"


def _brace_form(scene: TenebresScene, args: Brace) -> Form:
    rule = Notice(f"Pour 1 Volonté, +{_RESISTANCE_BONUS} à ce que l’adversaire retire de son jet.")
    buttons = [Button(name, {"trait": id}) for id, name in _RESISTANCES.items()]
    return Form("Résister", [rule], buttons=buttons, preview=False)


@actions.add("resister", form=_brace_form)
def brace(scene: TenebresScene, args: Brace) -> str:
    sheet, book = scene.sheet, scene.book
    if args.trait != "defense":
        total = derived.attributes(sheet, book)[args.trait].amount + _RESISTANCE_BONUS
    elif sheet.posture == "sans_defense":
        raise Refusal("Il n’y a pas de Défense à renforcer pendant ce tour.")
    elif sheet.sursaut:
        raise Refusal("La Défense est déjà renforcée contre la prochaine attaque.")
    else:
        scene.update(sursaut=True)
        total = defence(scene.sheet, book).total
    volonte.spend(scene)
    scene.note(f"{_RESISTANCES[args.trait]} à {total} contre le prochain jet")
    return f"{scene.name} dépense 1 Volonté pour résister"


def rolled_initiative(scene: TenebresScene, base: Value) -> Value:
    return base.plus(Term("d10", scene.dice.roll(10)))


def _initiative(scene: TenebresScene, args: Situation) -> Value:
    base = derived.derived(scene.sheet, scene.book)["initiative"]
    return with_ticked(base, args.met(scene, "initiative"))


def _initiative_form(scene: TenebresScene, args: Situation) -> Form:
    base = _initiative(scene, args)
    throw = Throw(f"d10 + {figure(base.total)}", hint=base.formula, typed_hint="Un seul d10.")
    parts = optional_parts(situations(scene.sheet, scene.book, "initiative"))
    return Form("Initiative", parts, "Lancer", throw)


@actions.add("jet_initiative", form=_initiative_form, topic="jet")
def roll_initiative(scene: TenebresScene, args: Situation) -> str:
    value = rolled_initiative(scene, _initiative(scene, args))
    face, total = value.terms[-1].amount, figure(value.total)
    slip = Slip(
        title="Initiative",
        headline=total,
        dice=(Die(sides=10, face=face),),
        sum=f"{face} + {figure(value.total - face)} = {total}",
        lines=(value.formula,),
    )
    scene.show(slip)
    _ask_rank(scene, f"{scene.name} obtient {total} en Initiative", value.total)
    return f"{scene.name} lance son Initiative : {total}"


def _ask_rank(scene: TenebresScene, heading: str, score: int) -> None:
    """The order is the GM's, who takes the new score into it with one tap."""
    if any(turn.ref == scene.id for turn in scene.table.order):
        fixed = {"qui": scene.id, "score": max(-99, min(999, score))}
        offer = Offer(label="Changer son rang", action="combat_rang", args=fixed)
        Scene(scene.draft).propose(heading, [offer], fleeting=False)


def withdraw_ranks(scene: TenebresScene) -> None:
    """A new rank is of no use to someone who has left the fight, or once it is over."""
    for id, prompt in TenebresScene(scene.draft).waiting(action="combat_rang").items():
        fighters = [place.ref for place in scene.shared(Fight).order]
        if prompt.offers[0].args["qui"] not in fighters:
            scene.withdraw(id)


class Rank(Args):
    rang: Annotated[Int, Field(title="Initiative voulue", ge=0, le=99)] = 20


def _rank_form(scene: TenebresScene, args: Rank) -> Form:
    number = Number("rang", "Initiative voulue")
    origin = scene.rulings.origin("nouveau_depart")
    rule = Notice("Coûte son action, et vaut à partir du prochain tour.", origin=origin)
    return Form("Nouveau départ", [number, rule], "Sacrifier son action", preview=False)


@actions.add("nouveau_depart", form=_rank_form)
def fresh_start(scene: TenebresScene, args: Rank) -> str:
    if not derived.able(scene.sheet, scene.book, "rang_libre"):
        raise Refusal("Il faut l’atout Nouveau départ pour cela.")
    heading = f"Au prochain tour, l’Initiative {of(scene.name)} passe à {args.rang}"
    _ask_rank(scene, heading, args.rang)
    scene.announce()
    return f"{scene.name} sacrifie son action pour agir au rang {args.rang}"
