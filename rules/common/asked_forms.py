"""The GM's form for « Demander un jet », drawn from each character's own roll card."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

import pydantic

from rules.actions import Args
from rules.askable import Askable
from rules.errors import Refusal
from rules.forms import Checks, Choice, Field, Form, Number, Option, Part, Text, Toggle
from rules.records import Sheet
from rules.rolls import Offer
from rules.scene import Scene
from rules.state import Id, Json, Label, Short
from rules.text import figure, percent, signed

AnyScene = Scene[Sheet, Any]
_NO_TRAIT = "aucun"
"""The option with which a roll does without its second trait."""


class Request(Args):
    """Each roll has a class of its own, which adds its arguments."""

    askable: ClassVar[Askable]

    personnages: Annotated[tuple[Id, ...], Short] = ()
    motif: Annotated[Label, pydantic.Field(title="Pour quoi faire")] = ""
    secret: bool = False


@dataclass(frozen=True)
class Plan:
    askable: Askable
    fields: list[Field]
    """What the GM sets, with every option that someone at the table has."""
    fixed: Json
    """Their values, which the players cannot change. An optional one is here only once set."""
    start: Json
    cards: dict[str, Form]
    """By character, for those who can make this roll."""
    obstacles: dict[str, str]
    """Why the others cannot."""

    @property
    def title(self) -> str:
        """« Astuce + Calme »."""
        names = [
            option.label
            for field in self.fields
            if isinstance(field, Choice) and field.name not in self.askable.optional
            for option in field.options
            if option.value == self.fixed[field.name] and option.value != _NO_TRAIT
        ]
        if self.askable.label:
            return " : ".join([self.askable.label, *names])
        return " + ".join(names) or next((card.title for card in self.cards.values()), "")

    @property
    def modifiers(self) -> str:
        """« Prouesse · Circonstances −2 »."""
        words = []
        for field in self.fields:
            value = self.fixed.get(field.name)
            if field.name in self.askable.optional:
                words += [] if value is None else [f"{field.label} : {_written(field, value)}"]
            elif isinstance(field, Toggle) and value:
                words.append(field.label)
            elif isinstance(field, Number) and value:
                words.append(f"{field.label} {signed(value) if field.low < 0 else figure(value)}")
        return " · ".join(words)


def _written(field: Field, value: Any) -> str:
    if isinstance(field, Choice):
        return next((one.label for one in field.options if one.value == value), "")
    return figure(value)


def card_of(scene: AnyScene, given: Json, roll: str = "") -> Form:
    """The subject's roll card for these arguments. Refuses a roll that they cannot make."""
    action = scene.game.all_actions[roll or scene.game.usual_roll]
    args = action.args.read(given)
    if action.form is None:
        return Form("Jet")
    card = action.form(scene, args)
    if given and action.applies and not action.applies(scene, args):
        raise Refusal("Ce jet lui est impossible pour l’instant.")
    return card


def chances(card: Form) -> str:
    """« d10 + 5 · 70 % de réussite »."""
    throw = card.throw
    if throw is None:
        return ""
    if throw.odds is None:
        return throw.formula
    return f"{throw.formula} · {percent(float(throw.odds.success))} {throw.success_label}"


def with_chances(scene: AnyScene, offer: Offer) -> Offer:
    """Worked out when shown, since a wound taken meanwhile changes them."""
    try:
        return offer.but(hint=chances(card_of(scene, offer.args, offer.action)))
    except Refusal as refusal:
        return offer.but(hint=str(refusal))


def plan(scene: AnyScene, args: Request) -> Plan:
    party = scene.party()
    if not party:
        raise Refusal("Aucun personnage n’est encore en jeu à cette table.")
    askable = args.askable
    own = args.model_fields_set - Request.model_fields.keys()
    given = {name: getattr(args, name) for name in own}
    fields: dict[str, Field] = {}
    start: Json = {}
    for one in party:
        card = _any_card(one, given, askable.roll)
        start = card.start | start
        for part in card.parts:
            if isinstance(part, Field) and _is_asked(askable, part):
                fields[part.name] = _merged(fields.get(part.name), part)
    values = {name: _value(field, args, start) for name, field in fields.items()}
    fixed = {
        name: value
        for name, value in values.items()
        if name not in askable.optional or value not in (None, _start(fields[name], start))
    }
    cards, obstacles = {}, {}
    for one in party:
        try:
            cards[one.id] = card_of(one, fixed, askable.roll)
        except Refusal as refusal:
            obstacles[one.id] = str(refusal)
    return Plan(askable, list(fields.values()), fixed, values, cards, obstacles)


def _any_card(scene: AnyScene, given: Json, roll: str) -> Form:
    """For its options, even if the subject cannot make this roll, or has no weapon to choose."""
    for args in (given, {}):
        with suppress(Refusal):
            return card_of(scene, args, roll)
    return Form("")


def _is_asked(askable: Askable, field: Field) -> bool:
    is_trait = isinstance(field, Choice) and field.style == "trait"
    return is_trait or field.name in (*askable.fields, *askable.optional)


def _merged(known: Field | None, field: Field) -> Field:
    """Without the figures, which are one character's."""
    if not isinstance(field, Choice):
        return known or field
    options = {one.value: one for one in known.options} if isinstance(known, Choice) else {}
    for option in field.options:
        options.setdefault(option.value, replace(option, figure=""))
    groups = list(dict.fromkeys(one.group for one in options.values()))
    grouped = sorted(options.values(), key=lambda one: groups.index(one.group))
    return replace(field, options=grouped, style="menu")


def _value(field: Field, args: Request, start: Json) -> Any:
    value = getattr(args, field.name)
    if field.name not in args.model_fields_set:
        value = start.get(field.name, value)
    if isinstance(field, Choice) and field.options and value in ("", None):
        return field.options[0].value
    return value


def _start(field: Field, start: Json) -> Any:
    if isinstance(field, Choice) and field.options:
        return start.get(field.name) or field.options[0].value
    return field.start if isinstance(field, Number) else None


def chosen(scene: AnyScene, args: Request, request: Plan) -> list[AnyScene]:
    """With no list, everyone who can make the roll."""
    party = {one.id: one for one in scene.party()}
    ids = list(request.cards or party)
    if "personnages" in args.model_fields_set:
        ids = list(dict.fromkeys(args.personnages))
    if not ids:
        raise Refusal("Cochez au moins un personnage.")
    for id in ids:
        if id not in party:
            raise Refusal("Un des personnages cochés n’est plus en jeu à cette table.")
        if id in request.obstacles:
            raise Refusal(f"{party[id].name} ne peut pas faire ce jet. {request.obstacles[id]}")
    return [party[id] for id in ids]


def ask_form(scene: AnyScene, args: Request) -> Form:
    request = plan(scene, args)
    hints = request.obstacles | {id: chances(card) for id, card in request.cards.items()}
    rollers = [Option(one.id, one.name, hints[one.id]) for one in scene.party()]
    parts: list[Part] = [
        *request.fields,
        Checks("personnages", "À qui ?", options=rollers),
        Text("motif", "Pour quoi faire ?", "Facultatif. Par exemple : repérer une filature."),
        Toggle("secret", "Jet secret", "Tablée lance pour eux, et ils n’en savent rien."),
    ]
    submit = "Lancer en secret" if args.secret else "Demander"
    start = request.start | {"personnages": list(request.cards)}
    title = " : ".join(filter(None, ("Demander un jet", request.askable.label)))
    return Form(title, parts, submit, preview=False, start=start)
