"""Reading one number, switch or choice as people type it. Words left over refuse it."""

import re
from collections.abc import Collection

from rules.content.entry_fields import EntryField
from rules.content.vocabulary import quoted
from rules.errors import Refusal
from rules.files import figures
from rules.text import fold, listing, slug

_YES = ("oui", "o", "vrai", "x", "1", "true", "on", "yes", "✓", "✔", "☑", "☒", "✅")
_NO = ("non", "n", "faux", "0", "false", "off", "no", "☐")
_MONTH = "janv?|fe[vb]r?|mars?|a[vp]r|ma[iy]|juin|jun|juil|jul|aout|aug|sept?|oct|nov|dec"
_DATE = re.compile(
    rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}.*|0[0-9][/.-][0-9]+.*|[0-9]+/[0-9]+/[0-9]{{4}}.*"
    rf"|[0-9]{{1,2}}[ -](?:{_MONTH})\b.*|(?:{_MONTH})\.?-[0-9]+"
)
_METRES = re.compile(r"m|mètres?")
_UNIT = re.compile(r"^(?:Dés|Tours|Usages|Doses|Points)\b|(?<=\ben )[A-Z]\w+")
_ONCE_PER = re.compile(r"^(?:1|une) ?(?:x|×|fois)? ?(?:/|par) ?|^par ", re.IGNORECASE)


def is_dash(text: str) -> bool:
    """A mark that stands for an empty cell, where « aucun » says something."""
    return figures.is_none(text) and slug(text) in ("", "o", "n_a", "s_o")


def number(field: EntryField, text: str) -> int | None:
    """None leaves the field its starting value."""
    if figures.is_none(text):
        unset = field.default is None and is_dash(text)
        return None if unset or (field.low or 0) > 0 else 0
    if slug(text) in ("gratuit", "gratuite"):
        return 0
    _check_figures(text)
    found = figures.number(text)
    rating = figures.rating(text)
    if found.whole is None and rating.whole is not None and rating.out_of in (None, field.high):
        return rating.whole
    if found.value is None or (found.rest and not _is_unit(field, found.rest)):
        raise _not_a_number(text, "" if found.value is None else found.rest)
    return found.value


def _is_unit(field: EntryField, word: str) -> bool:
    """The one that the field's title names: « 30 m », « 2 dés », « 1 Vitalité »."""
    if re.search(r"\((m|en mètres)\)", field.label):
        return bool(_METRES.fullmatch(word))
    unit = _UNIT.search(field.label)
    return bool(unit and fold(unit[0]).rstrip("s") == fold(word).rstrip("s"))


def numbers(field: EntryField, text: str) -> list[int]:
    """A list or a range: « 1, 2, 4 », « • à ••• »."""
    _check_figures(text)
    if (field.low or 0) < 0:  # A dash is then a sign, and never a range.
        found = [number(field, part.strip()) for part in re.split("[,;\n]", text) if part.strip()]
        return [value for value in found if value is not None]
    levels = figures.levels(text)
    if levels.rest:
        refusal = _not_a_number(text, levels.rest if levels.values else "")
        raise Refusal(f"{refusal} Écrivez par exemple : 1 à 3, ou 1, 2, 4.")
    return list(levels.values)


def _check_figures(text: str) -> None:
    if _DATE.fullmatch(fold(text)):
        raise Refusal(
            f"{quoted(text)} est une date. Un tableur change « 1-3 » ou « 1/3 » en date : écrivez "
            "« 1 à 3 » ou « 1 ou 3 »."
        )
    # Alone, these are as often « any number » or a footnote's mark as one dot.
    if text in ("x", "X", "*"):
        raise _not_a_number(text, "")


def _not_a_number(text: str, rest: str) -> Refusal:
    if rest:
        return Refusal(
            f"un nombre entier est attendu : dans {quoted(text)}, {quoted(rest)} est en trop."
        )
    return Refusal(f"un nombre entier est attendu, pas {quoted(text)}.")


def switch(text: str) -> bool:
    word = fold(figures.plain(text)).rstrip(".")
    if word not in _YES + _NO and not figures.is_none(text):
        raise Refusal(f"oui ou non est attendu, pas {quoted(text)}.")
    return word in _YES


def choice(field: EntryField, text: str) -> str | None:
    """None leaves the field its starting value."""
    if text in field.choices:
        return text
    if field.label.endswith("une fois par"):
        text = _ONCE_PER.sub("", text)
    # Signs count: « +1 au prochain jet » and « −1 au prochain jet » have one slug.
    typed = _spelling(text)
    for value, label in field.choices.items():
        if _spelling(label) == typed:
            return value
    if figures.is_none(text):
        nothing = [value for value, label in field.choices.items() if figures.is_none(label)]
        if is_dash(text) and nothing in ([], [field.default]):
            return None
        if not is_dash(text) and (nothing or "" in field.choices):
            return nothing[0] if nothing else ""
    names = {
        value: (label, value, _masculine(label))
        for value, label in field.choices.items()
        if _signs(label) == _signs(text)
    }
    traits = figures.Traits(names, short=names)
    found = traits.find(text)
    if found is None:
        found = traits.find(_masculine(text))
    if found is None:
        options = listing((label for value, label in field.choices.items() if value), "ou")
        raise Refusal(f"{quoted(text)} n’est pas un choix possible ({options}).")
    return found


def agreeing(word: str, known: Collection[str]) -> str:
    """« Sociaux » for « social », so that one family does not become two."""
    if word in known:
        return word
    alike = [one for one in known if _masculine(one).rstrip("s") == _masculine(word).rstrip("s")]
    return alike[0] if len(alike) == 1 else word


def _spelling(text: str) -> str:
    return fold(figures.plain(text)).replace("’", "'").replace(" ", "")


def _signs(text: str) -> list[str]:
    return re.findall(r"[+-](?= ?[0-9])|\+$|[<>?]", figures.plain(text))


def _masculine(word: str) -> str:
    """« Létaux » and « Mentales » agree with « Létal » and « Mental »."""
    return re.sub("(aux|ales?)$", "al", slug(word))
