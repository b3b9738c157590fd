"""A roll's modifiers: on its card, in its total and on its slip."""

from collections.abc import Container, Iterable
from dataclasses import replace

from rules.forms import Checks, Fixed, Option, Part
from rules.modifiers import Effect
from rules.state import ORIGINS, Origin
from rules.text import figure, signed
from rules.values import Term, Value


def fixed_parts(terms: Iterable[Term]) -> list[Part]:
    return [Fixed(term.label, figure=signed(term.amount), origin=term.origin) for term in terms]


def optional_parts(effects: Iterable[Effect]) -> list[Part]:
    """Tick boxes, named `options`, for the effects that have a condition."""
    options = [
        Option(one.key, one.source, one.modifier.when, one.figure, origin=one.origin)
        for one in effects
        if one.modifier.when
    ]
    return [Checks("options", "Selon la situation", options=options)] if options else []


def ticked_terms(effects: Iterable[Effect], ticked: Container[str]) -> list[Term]:
    return [one.term for one in effects if one.modifier.when and one.key in ticked]


def marked(text: str, origin: Origin) -> str:
    """For plain text, where no badge can say that a rule is not the book's."""
    if origin not in ("assumed", "house"):
        return text
    return f"{text.removesuffix('.')} ({ORIGINS[origin].lower()})" + "." * text.endswith(".")


def slip_lines(value: Value) -> tuple[str, ...]:
    """The terms as one formula, « Astuce 3 + Empathie 2 − Blessures 1 », if there are any."""
    terms = []
    for index, term in enumerate(value.terms):
        label = f"{term.label} :" if term.label[-1:].isdigit() else term.label
        amount = figure(abs(term.amount) if index else term.amount)
        terms.append(replace(term, text=marked(f"{label} {amount}".strip(), term.origin)))
    return (Value.of(value.label, terms).formula,) if terms else ()
