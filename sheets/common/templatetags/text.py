"""French text in templates."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.template import Library
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from rules import text
from rules.content import entry_phrases

_IN_A_SUM = re.compile(r"(?<=\d) (?=[+−=×] |[^\W\d])|(?<=\d [+−=×]) ")

register = Library()
register.filter("signed", text.signed)
register.filter("figure", text.figure)
register.filter("of", text.of)
register.filter("to", text.to)
register.filter("modifiers", entry_phrases.modifiers_phrase)


@register.filter
def of_bold(name: str) -> str:
    """`of`, with the name in bold."""
    phrase = text.of(name)
    start = 2 if phrase.startswith("d’") else phrase.index(" ") + 1
    return format_html("{}<b>{}</b>", phrase[:start], phrase[start:])


@register.filter
def listing(words: Iterable[object]) -> str:
    return text.listing(map(str, words))


@register.filter
def fr(value: object) -> str:
    """Unbreakable spaces around French punctuation."""
    return text.typeset(str(value))


@register.filter
def tied(value: object) -> str:
    """`fr`, and no break within a sum, nor between a number and its noun."""
    return _IN_A_SUM.sub("\u00a0", fr(value))


@register.filter
def percent(chance: Any) -> str:
    return text.typeset(text.percent(float(chance)))


@register.filter
def count(number: int, nouns: str) -> str:
    """`3|count:"point"`, or `3|count:"létal,létaux"`."""
    return text.count(number, *nouns.split(",")).replace(" ", "\u00a0", 1)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def clock(moment: datetime) -> str:
    """« 21 h 57 », with the day unless it is today."""
    local = timezone.localtime(moment)
    today = local.date() == timezone.localdate()
    return hour(moment) if today else f"{date_format(local, 'j N')} {hour(moment)}"


def hour(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.hour}\u00a0h\u00a0{local.minute:02}"
