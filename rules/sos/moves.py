"""The roll card of every move: what adds to the dice, and what the roll uses up."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import fixed_parts
from rules.errors import Refusal
from rules.forms import Checks, Choice, Fixed, Form, Hidden, Notice, Number, Option, Part, Text
from rules.rolls import Prompt, Roll
from rules.sos import bonuses, booklets, gear, outcomes, rolls
from rules.sos.entries import MOVES, REACHES, SPECIALISTS, STAT_NAMES, STATS, Move, Reach
from rules.sos.items import item, with_item
from rules.sos.state import ROLES, Role, Search, SosScene, SosSheet, Voyage
from rules.state import MAX_ITEMS, Id, Int, Label, Short
from rules.text import count, signed, slug
from rules.values import Term, Value

actions = Actions()
_NOBODY = "pnj"
_BUTTON_LETTERS = 56


class Circumstances(Args):
    conditions: Annotated[tuple[Label, ...], Short] = ()
    circonstances: Annotated[Int, Field(title="Circonstances", ge=-10, le=10)] = 0

    def terms(self) -> list[Term]:
        return [Term("Circonstances", self.circonstances)] if self.circonstances else []


CIRCUMSTANCES = Number(
    "circonstances", "Circonstances", "Bonus ou malus donné par le MJ", low=-10, high=10
)


class Try(Circumstances):
    action: Id = ""
    specialiste: Id = ""
    caracteristique: Id = ""
    cible: Id = ""
    patient: Id = ""
    """Apart from `cible`, so that a change of move on the card carries no target over to a cure."""
    arme: Id = ""
    lieu: Annotated[Label, Field(title="Lieu")] = ""
    role: Annotated[Role | Literal[""], Field(title="Rôle")] = ""
    mise: Annotated[Int, Field(title="Richesse dépensée", ge=1, le=20)] = 1


def carried(sheet: SosSheet) -> list[Term]:
    return [Term(bonus.source, bonus.valeur) for bonus in sheet.bonus]


def carried_lines(sheet: SosSheet) -> list[Part]:
    hints = {"jet": "Pour ce jet seulement", "scene": "Pour toute la scène"}
    return [Fixed(one.source, hints[one.duree], signed(one.valeur)) for one in sheet.bonus]


def lasting_lines(scene: SosScene, move: Move, ticked: tuple[str, ...]) -> list[Part]:
    """A tick box for each conditional bonus; a line for the others, and for the cap."""
    optional = [one for one in bonuses.lasting(scene.sheet, scene.book, move) if one.modifier.when]
    ticks = [
        Option(one.key, one.source, one.modifier.when, one.figure, origin=one.origin)
        for one in optional
    ]
    parts: list[Part] = [Checks("conditions", "Selon la situation", options=ticks)] if ticks else []
    terms = list(bonuses.rating(scene.sheet, scene.book, move, ticked).terms)
    for one in optional:
        if one.key in ticked and one.amount:
            terms.remove(one.term)
    return parts + fixed_parts(terms[bool(move.caracteristique) :])


def use_carried(scene: SosScene) -> None:
    scene.update(bonus=[one for one in scene.sheet.bonus if one.duree != "jet"])


def rollable(scene: SosScene) -> dict[str, Move]:
    moves = booklets.all_moves(scene.sheet, scene.book)
    return {id: move for id, move in moves.items() if move.rolled and move.regle != "aide"}


@dataclass
class _Plan:
    """A roll before the dice. The card and the action both read it, so they cannot differ."""

    attempt: rolls.Attempt
    title: str
    bonus: Value
    parts: list[Part]
    missing: str = ""
    """The choice that the card still waits for."""


def _plan(scene: SosScene, args: Try) -> _Plan:
    plan = _hired(scene, args) if args.specialiste else _own(scene, args)
    move = plan.attempt.move
    if move.cible and move.heals:
        _tend(scene, args, plan)
    elif move.cible:
        _aim(scene, args, plan)
    if move.heals:
        patient = scene.of(plan.attempt.target or scene.id)
        plan.attempt = plan.attempt.but(ailments=[one.ref for one in patient.sheet.afflictions])
    match move.regle:
        case "arme":
            _arm(scene, args, plan)
        case "fouille":
            _search(scene, args, plan)
        case "voyage":
            _travel(scene, args, plan)
        case "mise":
            hint = f"Perdue quel que soit le résultat. Vous en avez {scene.sheet.richesse}."
            plan.parts.append(Number("mise", "Richesse dépensée", hint, low=1, high=20))
            plan.bonus = plan.bonus.plus(Term("Richesse dépensée", args.mise))
    if not args.specialiste:
        if move.stock:
            plan.parts.append(Notice(f"Coûte {move.stock} de stock."))
        plan.bonus = plan.bonus.plus(*carried(scene.sheet))
        plan.parts += carried_lines(scene.sheet)
    plan.bonus = plan.bonus.plus(*args.terms())
    return plan


def _hired(scene: SosScene, args: Try) -> _Plan:
    hired = item(scene.sheet.specialistes, args.specialiste)
    trade = scene.book.get(SPECIALISTS, hired.metier)
    move, rulings = scene.book.get(MOVES, trade.action), scene.rulings
    term = Term(trade.name, rulings.bonus_specialiste, rulings.origin("bonus_specialiste"))
    xp = "vous rapporte 1 XP" if rulings.xp_specialiste else "ne vous rapporte pas d’XP"
    parts: list[Part] = [
        Hidden("specialiste"),
        Fixed(trade.name, hired.nom, signed(term.amount), term.origin),
        Notice(f"Son 6− {xp}.", origin=rulings.origin("xp_specialiste")),
    ]
    title = f"{move.name} ({hired.nom or trade.name})"
    return _Plan(rolls.Attempt(move=move, hired=True), title, Value.of(title, [term]), parts)


def _own(scene: SosScene, args: Try) -> _Plan:
    sheet, book, moves = scene.sheet, scene.book, rollable(scene)
    if not moves:
        raise Refusal("Cette table ne propose aucune action à lancer.")
    id = args.action or next(iter(moves))
    if id not in moves:
        known = book.catalogue.find(MOVES, id)
        if known:
            raise Refusal(f"« {known.name} » n’est pas un jet de cette fiche.")
        raise Refusal("Ce choix n’est pas un jet de cette fiche, ou ne l’est plus.")
    move = moves[id]
    options = [
        Option(
            one.id,
            one.name,
            figure=signed(bonuses.rating(sheet, book, one).total) if one.caracteristique else "",
            group=STAT_NAMES.get(one.caracteristique, "Autres"),
            origin=one.origin,
        )
        for one in sorted(moves.values(), key=lambda one: one.caracteristique or "~")
    ]
    parts: list[Part] = [Choice("action", "Action", options=options, style="trait")]
    if move.blank:
        stats = [
            Option(stat, name, figure=signed(sheet.caracteristiques.of(stat)))
            for stat, name in STAT_NAMES.items()
        ]
        parts.append(Choice("caracteristique", "Caractéristique", options=stats, style="trait"))
        move = move.but(caracteristique=book.get(STATS, args.caracteristique or stats[0].value).id)
    if move.text:
        parts.append(Notice(move.text, origin=move.origin))
    parts += lasting_lines(scene, move, args.conditions)
    bonus = bonuses.rating(sheet, book, move, args.conditions)
    return _Plan(rolls.Attempt(move=move), move.name, bonus, parts)


def _pick(name: str, label: str, options: list[Option]) -> Choice:
    """Buttons save a tap, but many or long names would push the roll off a phone's screen."""
    brief = sum(len(one.label) for one in options) <= _BUTTON_LETTERS
    return Choice(name, label, options=options, style="buttons" if brief else "menu")


def _targets(people: list[SosScene]) -> list[Option]:
    return [Option(one.id, one.name) for one in people]


def _aim(scene: SosScene, args: Try, plan: _Plan) -> None:
    if scene.allies():
        options = [Option(_NOBODY, "Un PNJ"), *_targets(scene.allies())]
        plan.parts.append(_pick("cible", "Sur qui ?", options))
    if args.cible not in ("", _NOBODY, scene.id):
        _set_target(plan, scene.ally(args.cible))


def _tend(scene: SosScene, args: Try, plan: _Plan) -> None:
    options = [*_targets([scene, *scene.allies()]), Option(_NOBODY, "Un PNJ")]
    plan.parts.append(Choice("patient", "Qui est soigné ?", options=options, style="list"))
    chosen = args.patient or args.cible
    if chosen not in ("", _NOBODY):
        _set_target(plan, scene if chosen == scene.id else scene.ally(chosen))
    elif not chosen and (scene.allies() or scene.sheet.afflictions):
        plan.missing = "Choisissez qui est soigné."


def _set_target(plan: _Plan, target: SosScene) -> None:
    plan.attempt = plan.attempt.but(target=target.id)
    plan.title += f" ({target.name})"


def _reach(reach: Reach) -> str:
    return f"Portée : {REACHES[reach].lower()}." if reach else ""


def _arm(scene: SosScene, args: Try, plan: _Plan) -> None:
    held = [one for one in scene.sheet.equipement if one.nature == "arme"]
    arms = {one.ref: (one.nom, one.portee) for one in held}
    arms["mains_nues"] = ("Mains nues", "contact")
    if scene.sheet.uses("munitions") and all(one.portee != "distance" for one in held):
        arms["tir"] = ("Arme de jet", "distance")
    if (chosen := args.arme or next(iter(arms))) not in arms:
        raise Refusal("Cette arme n’est plus sur la fiche.")
    options = [Option(ref, name, _reach(reach)) for ref, (name, reach) in arms.items()]
    if len(options) > 1:
        plan.parts.append(_pick("arme", "Arme", options))
    if arms[chosen][1] == "distance":
        plan.attempt = plan.attempt.but(ranged=True)
        left = scene.sheet.uses("munitions")
        text = f"Un 6− coûte une munition. Il en reste {left}."
        plan.parts.append(Notice(text) if left else Notice("Plus aucune munition.", "warn"))


def _searched(sheet: SosSheet, place: str) -> Search:
    found = (one for one in sheet.fouilles if slug(one.lieu) == slug(place))
    return next(found, Search(lieu=place, nombre=0))


def _search(scene: SosScene, args: Try, plan: _Plan) -> None:
    places = [one.lieu for one in scene.sheet.fouilles if one.lieu]
    hint = "Sans nom, c’est le lieu de la scène en cours."
    plan.parts.append(Text("lieu", "Lieu", hint, suggestions=places))
    if earlier := _searched(scene.sheet, args.lieu).nombre:
        term = Term(f"Déjà fouillé {earlier} fois", -earlier)
        plan.parts.append(
            Fixed(term.label, "Nommez le lieu si c’en est un autre", signed(-earlier))
        )
        plan.bonus = plan.bonus.plus(term)


def _travel(scene: SosScene, args: Try, plan: _Plan) -> None:
    voyage = scene.shared(Voyage)
    due = [role for role, id in voyage.roles.items() if id == scene.id]
    if due and due[0] not in voyage.resultats:
        plan.attempt = plan.attempt.but(role=due[0], trajet=voyage.trajet)
        plan.parts.append(Fixed(ROLES[due[0]], "Votre rôle dans ce voyage"))
    else:
        plan.attempt = plan.attempt.but(role=args.role or "eclaireur")
        plan.parts.append(Choice("role", "Rôle", options=[Option(*one) for one in ROLES.items()]))
    plan.title += f" ({ROLES[plan.attempt.role or 'eclaireur'].lower()})"


def _form(scene: SosScene, args: Try) -> Form:
    plan = _plan(scene, args)
    throw = rolls.throw(plan.bonus.total, teaches=not plan.attempt.hired)
    return Form(plan.attempt.move.name, [*plan.parts, CIRCUMSTANCES], "Lancer", throw)


def _spend_stock(scene: SosScene, move: Move) -> None:
    if gear.consume(scene, "stock", move.stock):
        raise Refusal(f"{move.name} demande {move.stock} de stock.")


def _is_rollable(scene: SosScene, args: Try) -> bool:
    return args.action in rollable(scene)


@actions.add("lancer", form=_form, topic="jet", applies=_is_rollable)
def try_move(scene: SosScene, args: Try) -> str:
    plan = _plan(scene, args)
    if plan.missing:
        raise Refusal(plan.missing)
    move = plan.attempt.move
    if move.regle == "mise":
        if args.mise > scene.sheet.richesse:
            raise Refusal(f"Il ne reste que {count(scene.sheet.richesse, 'Richesse')}.")
        scene.update(richesse=scene.sheet.richesse - args.mise)
    if move.regle == "fouille":
        search = _searched(scene.sheet, args.lieu)
        searches = with_item(scene.sheet.fouilles, search.but(nombre=search.nombre + 1))
        scene.update(fouilles=searches[-MAX_ITEMS:])  # The oldest place is forgotten first.
    if not plan.attempt.hired:
        _spend_stock(scene, move)
        use_carried(scene)
    id = rolls.roll(scene, plan.title, plan.bonus, plan.attempt)
    _answer_call(scene, plan.attempt)
    outcomes.settle(scene, id)
    opening = scene.get(Roll, id).effects
    rolls.remember(scene, id, rolls.attempt_of(scene, id).but(opening=opening))
    return f"{scene.name} : {plan.title}, {rolls.TIERS[rolls.attempt_of(scene, id).tier]}"


def _calls(scene: SosScene, move: str) -> dict[str, Prompt]:
    """The prompts that ask the subject to roll this move, oldest first."""
    return {
        id: prompt
        for id, prompt in scene.waiting(action="lancer").items()
        if any(one.args.get("action") == move for one in prompt.offers)
    }


def _answer_call(scene: SosScene, attempt: rolls.Attempt) -> None:
    """One roll answers one call, whether it comes from the prompt's button or from the sheet."""
    call = scene.answered
    waiting = _calls(scene, attempt.move.id)
    if call is None and waiting:
        id, call = next(iter(waiting.items()))
        scene.close(id, "accepted")
    if call and rolls.involves(scene, call.roll):
        rolls.remember(scene, call.roll, rolls.attempt_of(scene, call.roll).but(resisted=True))


def close_calls(scene: SosScene, move: str) -> None:
    """Withdraw the prompts that ask the subject to roll this move."""
    for id in _calls(scene, move):
        scene.withdraw(id)


class Invoke(Args):
    action: Id


@actions.add("utiliser")
def invoke(scene: SosScene, args: Invoke) -> str:
    """An action that asks for no roll."""
    move = booklets.all_moves(scene.sheet, scene.book).get(args.action)
    if move is None or move.rolled:
        raise Refusal("Cette fiche n’a pas d’action sans jet de ce nom.")
    _spend_stock(scene, move)
    scene.announce()
    return f"{scene.name} recourt à « {move.name} »"
