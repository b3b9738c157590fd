"""Example blocks, in the words of the editor's forms."""

from dataclasses import dataclass, field, replace
from typing import Any

from rules.definitions.definition import Definition
from rules.definitions.marks import Named, Option, Piece, Worked
from rules.definitions.paths import mark
from rules.definitions.sheet import TableRow
from rules.state import Labels
from sheets.workshop.editor.wording import SETTINGS, arranged, noun_of


@dataclass(frozen=True)
class Setting:
    label: str
    value: str
    typed: bool
    folded: bool
    """It is under « Plus de réglages »."""


@dataclass(frozen=True)
class Card:
    noun: str
    names: list[str]
    """Neighbours that have the same settings share a card."""
    settings: list[Setting]
    cards: list["Card"] = field(default_factory=list)
    folded: bool = False


def cards_of(definition: Definition, order: list[str]) -> list[Card]:
    """`order` names its collections and its own settings."""
    found = []
    for name in order:
        if isinstance(getattr(definition, name), tuple):
            found += _cards(getattr(definition, name), name, inline=False)
    own = [_setting(definition, name, False) for name in order if name in SETTINGS]
    return found + [Card(noun_of(Definition).name, [], own)] * bool(own)


def _cards(pieces: tuple[Piece, ...], collection: str, *, inline: bool) -> list[Card]:
    found: list[Card] = []
    for piece in pieces:
        card = _card(piece, collection, inline)
        if found and card.names and replace(found[-1], names=card.names) == card:
            found[-1].names.extend(card.names)
        else:
            found.append(card)
    return found


def _card(piece: Piece, collection: str, inline: bool) -> Card:
    model = type(piece)
    names = [piece.name] if isinstance(piece, Named) else []
    card = Card(noun_of(model, collection).name, names, [])
    front, rest = arranged(model, inline=inline)
    for name in (*front, *rest):
        if name == "name" or name not in piece.model_fields_set:
            continue
        value = getattr(piece, name)
        if isinstance(value, dict):
            card.settings.extend(Setting(key, cell, True, False) for key, cell in value.items())
        elif _holds_forms(value):
            inner = _cards(value, name, inline=True)
            if name == "values":  # Each holder has its own word for them.
                inner = [replace(one, noun=str(model.model_fields[name].title)) for one in inner]
            card.cards.extend(replace(one, folded=name in rest) for one in inner)
        else:
            card.settings.append(_setting(piece, name, name in rest))
    return card


def _holds_forms(value: Any) -> bool:
    first = value[0] if isinstance(value, tuple) and value else None
    return isinstance(first, Piece) and not isinstance(first, Option | TableRow)


def _setting(piece: Piece, name: str, folded: bool) -> Setting:
    info, value = type(piece).model_fields[name], getattr(piece, name)
    labels = mark(info, Labels)
    if labels is not None:
        text = labels.names[value]
    elif isinstance(value, bool):
        text = "coché" if value else "décoché"
    elif isinstance(value, tuple):
        text = (" ; " if name == "rows" else ", ").join(map(_item, value))
    else:
        text = str(value)
    return Setting(info.title or name, text, mark(info, Worked) is not None, folded)


def _item(item: object) -> str:
    if isinstance(item, TableRow):
        return f"{item.name} → {', '.join(item.cells)}"
    return item.name if isinstance(item, Named) else str(item)
