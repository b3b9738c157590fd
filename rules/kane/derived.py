"""Traits as wounds leave them, and the values that come from them."""

from collections.abc import Mapping, Sequence

from rules.kane.entries import HELD
from rules.kane.rulings import DERIVED_NAMES, ROUNDINGS, TRAIT_NAMES, KaneRulings
from rules.kane.state import KaneBook, KaneSheet
from rules.memory import remembered, steady
from rules.modifiers import Effect, modified
from rules.state import Origin
from rules.values import Term, Value

TARGETS = {
    **TRAIT_NAMES,
    **DERIVED_NAMES,
    "destin": "Réserve de Destin",
    "mains_nues": "Attaque à mains nues",
    "prouesse": "Prouesses",
    "tests": "Tous les tests",
}


def rating(sheet: KaneSheet, book: KaneBook, id: str) -> int:
    return sheet.traits.get(id, book.rulings.trait_de_base)


def _minus(label: str, amount: int) -> list[Term]:
    return [Term(label, -amount)] if amount else []


@steady
def _unwounded(sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
    effects = HELD.effects(sheet, book)
    return {
        id: modified(Value.of(name, [Term(name, rating(sheet, book, id))]), effects, id)
        for id, name in TRAIT_NAMES.items()
    }


def _wounded(sheet: KaneSheet, whole: Mapping[str, Value]) -> dict[str, Value]:
    losses = _minus("Blessures", sheet.blessures)
    return {id: value.plus(*losses).at_least(0) for id, value in whole.items()}


def traits(sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
    return _wounded(sheet, _unwounded(sheet, book))


def _formula(rulings: KaneRulings, id: str) -> tuple[list[str], Origin]:
    """Two Traits and a rounding, and where they come from."""
    lines = [f"{id}_{part}" for part in ("premier", "second", "arrondi")]
    own = any(getattr(rulings, line) != rulings.settings()[line].default for line in lines)
    if id == "defense" and not own and rulings.defense_comme_rapidite:
        choices, origin = _formula(rulings, "rapidite")
        if origin == "published":
            origin = rulings.origin("defense_comme_rapidite")
        return choices, origin
    return [getattr(rulings, line) for line in lines], rulings.joint_origin(*lines)


def recipe(rulings: KaneRulings, id: str) -> str:
    """A formula without a sheet's figures."""
    (first, second, rounding), _ = _formula(rulings, id)
    return f"({TRAIT_NAMES[first]} + {TRAIT_NAMES[second]}) ÷ 2, arrondi {ROUNDINGS[rounding]}"


def recipe_origin(rulings: KaneRulings, id: str) -> Origin:
    return _formula(rulings, id)[1]


def _mean(rulings: KaneRulings, id: str, source: Mapping[str, Value]) -> Value:
    (first, second, rounding), origin = _formula(rulings, id)
    left, right = source[first], source[second]
    amount = (left.total + right.total + (rounding == "superieur")) // 2
    text = f"({left.label} {left.total} + {right.label} {right.total}) ÷ 2"
    if (left.total + right.total) % 2:
        text += f", arrondi {ROUNDINGS[rounding]}"
    return Value.of(DERIVED_NAMES[id], [Term(DERIVED_NAMES[id], amount, origin, text)], origin)


def _settled(sheet: KaneSheet, effects: Sequence[Effect], id: str, value: Value) -> Value:
    return sheet.settle(id, modified(value, effects, id)).at_least(0)


@steady
def reserve(sheet: KaneSheet, book: KaneBook) -> Value:
    """Of Destin."""
    origin = book.rulings.origin("destin_depart")
    start = [Term("Départ", book.rulings.destin_depart, origin)]
    if sheet.destin_accorde:
        start.append(Term("Progression", sheet.destin_accorde))
    value = Value.of("Réserve de Destin", start, origin)
    return _settled(sheet, HELD.effects(sheet, book), "destin", value)


@steady
def adjustable(sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
    """Endurance is whole here, and comes from the unwounded Traits: a wound counts once."""
    effects, whole = HELD.effects(sheet, book), _unwounded(sheet, book)
    current, values = _wounded(sheet, whole), {}
    for id in DERIVED_NAMES:
        mean = _mean(book.rulings, id, whole if id == "endurance" else current)
        values[id] = _settled(sheet, effects, id, mean)
    return values | {"destin": reserve(sheet, book)}


def endurance(sheet: KaneSheet, book: KaneBook) -> tuple[int, int]:
    """What is left, and the whole."""
    whole = adjustable(sheet, book)["endurance"]
    return _worn(sheet, whole).total, whole.total


def _worn(sheet: KaneSheet, whole: Value) -> Value:
    return whole.plus(*_minus("Blessures", sheet.wounds), *_minus("Sonné", sheet.sonne)).at_least(0)


def derived(sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
    values = adjustable(sheet, book)
    return values | {"endurance": _worn(sheet, values["endurance"])}


@remembered
def testable(sheet: KaneSheet, book: KaneBook) -> dict[str, Value]:
    values = derived(sheet, book)
    return traits(sheet, book) | {id: values[id] for id in DERIVED_NAMES}


def destin(sheet: KaneSheet, book: KaneBook) -> tuple[int, int]:
    """The points left, and the reserve."""
    whole = reserve(sheet, book).total
    return max(0, whole - sheet.destin_depense), whole
