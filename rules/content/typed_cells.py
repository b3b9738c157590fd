"""Reading the text of one cell, whatever its field's shape."""

import json
import re
from dataclasses import dataclass
from typing import Any

from rules.content import entry_phrases, typed_modifiers, typed_requirements, typed_values
from rules.content.entry_fields import EntryField
from rules.content.vocabulary import OPEN, Vocabulary, quoted
from rules.errors import Refusal
from rules.files import figures
from rules.state import Json

_NESTED = ("list", "mapping", "state", "modifier", "requirement")
_JSON = re.compile(r'\{|\[\s*(?:[\[\]{"]|-?[0-9]+\s*[,\]])')
_LONGEST_NAME = 120


@dataclass(frozen=True)
class CellReader:
    words: Vocabulary = OPEN
    verbatim: bool = False
    """A form or Tablée itself wrote the texts, so « - » and a comma in one are meant."""

    def read(self, field: EntryField, text: str) -> Any:
        """None where the cell says that there is nothing."""
        if field.shape in _NESTED and _JSON.match(text):
            try:
                return json.loads(text)
            except (ValueError, RecursionError):
                raise Refusal(f"{quoted(text)} n’est pas du JSON lisible.") from None
        match field.shape:
            case "switch":
                return typed_values.switch(text)
            case "number":
                return typed_values.number(field, text)
            case "choice":
                return typed_values.choice(field, text)
        if self._says_nothing(field, text):
            return None
        match field.shape:
            case "reference":
                return self.words.entries(field.kind).id(text)
            case "requirement":
                return typed_requirements.requirement(text, self.words)
            case "modifier":
                return entry_phrases.modifier(text, self.words)
            case "list":
                return self._list(field.item, text)
            case "mapping":
                return pairs([self._pair(field, part) for part in _parts(text, "[;\n]")])
            case "state":
                return self._state(field, text)
        if field.name == "requires" and not self.verbatim:
            return typed_requirements.formula(text, self.words)
        return text

    def _says_nothing(self, field: EntryField, text: str) -> bool:
        if field.name == "name" or not figures.is_none(text):
            return False
        if field.shape == "reference":
            return not self.words.entries(field.kind).knows(text) and not (
                self.verbatim and text.isalpha()
            )
        if field.wording and self.verbatim:
            return False
        # In a description or a definition's own column, « Aucune » may be what there is to say.
        if field.shape in ("text", "prose") and field.name not in ("label", "requires"):
            return typed_values.is_dash(text)
        return True

    def _list(self, item: EntryField, text: str) -> list[Any]:
        if item.shape == "number":
            return typed_values.numbers(item, text)
        if item.shape == "modifier":
            return typed_modifiers.modifiers(text, self.words)
        lines_only = item.shape == "list" and item.item.shape != "number"
        parts = _parts(text, "\n" if lines_only else "[;\n]")
        if item.shape == "text":
            short = (item.high or 0) <= _LONGEST_NAME
            if short and len(parts) == 1 and not self.verbatim:
                return _parts(text, r",(?![^(]*\)|[0-9])")
            return parts
        if item.shape in ("choice", "reference"):
            parts = [name for part in parts for name in self._names(item, part)]
        found = [self.read(item, part) for part in parts]
        return [value for value in found if value is not None]

    def _names(self, item: EntryField, text: str) -> list[str]:
        """Commas and « et » part names, unless they are inside one."""
        if item.shape == "choice":
            return [text] if text in item.choices.values() else _parts(text, ",")
        names = self.words.entries(item.kind)
        if names.open or names.knows(text):
            return [text]
        found = []
        for part in _parts(text, ","):
            found += [part] if names.knows(part) else _parts(part, " et ")
        return found

    def _pair(self, field: EntryField, text: str) -> tuple[Any, Any]:
        found = re.fullmatch(r"([^:=]+)[:=](.+)", text) or re.fullmatch(r"(.+)\s(\S+)", text)
        if not found or not found[1].strip():
            raise Refusal(f"un nom puis une valeur sont attendus, pas {quoted(text)}.")
        key = self.read(field.parts[0], found[1].strip())
        return key or "", self.read(field.item, found[2].strip())

    def _state(self, field: EntryField, text: str) -> Json:
        """Its fields in their order, as in « Soigner | Foi »."""
        parts = [part for part in field.parts if part.shape != "hidden"]
        texts = [piece.strip() for piece in text.split("|")]
        if len(texts) > len(parts):
            raise Refusal(f"{len(parts)} valeurs au plus, séparées par « | ».")
        data = {}
        for part, piece in zip(parts, texts, strict=False):
            try:
                value = self.read(part, piece) if piece else None
            except Refusal as refusal:
                raise Refusal(f"{part.label} : {refusal}") from None
            if value is not None:
                data[part.name] = value
        return data


FORM = CellReader(verbatim=True)


def pairs(found: list[tuple[Any, Any]]) -> Json:
    keys = [key for key, _ in found]
    if "" in keys:
        raise Refusal("une ligne a une valeur, mais pas de nom.")
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise Refusal(f"{quoted(str(twice[0]).replace('_', ' '))} figure deux fois.")
    return dict(found)


def _parts(text: str, marks: str) -> list[str]:
    return [part.strip() for part in re.split(marks, text) if part.strip()]
