"""A definition's sections, as the data that `templates/printing/sections.typ` draws."""

import re
from dataclasses import replace
from typing import Any

from rules.blocks import layout
from rules.blocks.reader import Reader
from rules.blocks.views import (
    FieldView,
    Figure,
    GroupView,
    Item,
    ListView,
    RowView,
    SectionView,
    TableView,
    TrackerView,
    ValuesView,
)
from rules.definitions.deeds import Roll
from rules.definitions.sheet import PER_ROW, Group, List, Tracker, Value
from rules.formulas.explaining import typeset
from rules.scene import Scene
from rules.state import Json
from rules.text import shorten, slug
from sheets.printing import parts
from sheets.printing.options import Options

_IDENTITY = 6
_CAPTION = 70
_CALL = re.compile(r"\w\(")
_OPTIONS = 60
_PIPS = 30
_HALF_A_COLUMN = 24


def data(scene: Scene[Any, Any], options: Options) -> Json:
    """`blocks` for `sections`, and for a defined game the `identity` of its masthead."""
    if options.pencil:
        scene = parts.at_rest(scene)
    # Even a draft is printed for play, without the narrower bounds of creation.
    game: Any = scene.game
    table = scene.table if scene.at_table else None
    reader = Reader(game, scene.sheet.but(stage="play"), scene.book, table, subject=scene.id)
    sections = layout.on_paper(reader, blank=options.blank)
    printer, found = _Printer(reader, options), {}
    if not reader.game.base:
        groups = reader.definition.groups
        identity, sections = _lift_identity(sections, groups[0].id if groups else "")
        found["identity"] = [(one.label, options.written(one.text) or "") for one in identity]
    sections = layout.without(sections, lambda item: item.shape == "buttons")
    # A table is a section of its own, which helps to fill both columns.
    tables = {item.id: item for one in sections for item in one.items if item.shape == "table"}
    sections = layout.without(sections, lambda item: item.shape == "table")
    sections += [SectionView(id, one.label, one.origin, items=(one,)) for id, one in tables.items()]
    blocks = [*map(printer.section, sections), printer.rolls()]
    return found | {"blocks": [one for one in blocks if one["pieces"]]}


def _lift_identity(
    sections: list[SectionView], first_group: str
) -> tuple[list[FieldView], list[SectionView]]:
    """From the group of that name, or from the first one if it has a choice, such as a class."""
    for place, section in enumerate(sections):
        for group in section.items:
            if not isinstance(group, GroupView) or section.tab == "play":
                continue
            chosen = any(field.kind == "choice" for field in group.fields)
            if slug(group.label) != "identite" and not (chosen and group.id == first_group):
                continue
            lifted = [one for one in group.fields if one.kind in ("text", "choice")][:_IDENTITY]
            left = replace(group, fields=tuple(one for one in group.fields if one not in lifted))
            items = [left if item is group else item for item in section.items]
            if not left.fields:
                items.remove(left)
            rest = replace(section, items=tuple(items))
            return lifted, [*sections[:place], rest, *sections[place + 1 :]]
    return [], sections


class _Printer:
    def __init__(self, reader: Reader, options: Options) -> None:
        self.reader, self.definition, self.options = reader, reader.definition, options

    def section(self, section: SectionView) -> Json:
        pieces: list[Json] = []
        for item in section.items:
            named = item.label != section.label or (item.shape == "list" and pieces)
            if item.label and named and item.shape != "tracker":
                pieces.append({"kind": "subhead", "name": item.label})
            pieces += self._pieces(item)
        for piece in pieces:
            if piece["kind"] == "slots" and piece["name"] == section.label:
                piece["name"] = ""
            # As on screen, the section's mark stands for those of its blocks.
            if piece.get("origin", section.origin) == section.origin:
                piece["origin"] = "text"
        return {"name": section.label, "origin": section.origin, "pieces": pieces}

    def _pieces(self, item: Item) -> list[Json]:
        if isinstance(item, GroupView):
            return self._group(item)
        if isinstance(item, ValuesView):
            return _paired([self._value(one) for one in item.figures])
        if isinstance(item, TrackerView):
            return [self._tracker(item)]
        if isinstance(item, ListView):
            return self._list(item)
        assert isinstance(item, TableView)
        return [{"kind": "table", "header": ["", *item.columns], "rows": item.rows}]

    def _group(self, group: GroupView) -> list[Json]:
        plan = self.definition.by_id.get(group.id)
        computed = isinstance(plan, Group) and bool(plan.total)
        numbers = [self._number(one, computed) for one in group.numbers]
        texts = [self._text(one) for one in group.fields if not one.steps]
        if group.look == "tiles":
            return ([{"kind": "tiles", "fields": numbers}] if numbers else []) + texts
        if len(numbers) > 2 and all(one.width <= _HALF_A_COLUMN for one in group.numbers):
            return [{"kind": "lines", "fields": numbers}, *texts]
        return [
            self._number(one, computed) if one.steps else self._text(one) for one in group.fields
        ]

    def _number(self, field: FieldView, computed: bool) -> Json:
        written = self.options.written
        dots = field.high if field.dotted else 0
        shows_figure = field.kind != "tick" and (not dots or field.beyond_dots or computed)
        return {
            "kind": "number",
            "name": field.label,
            "origin": field.origin,
            "tick": field.kind == "tick",
            "dots": dots,
            "points": written(field.points),
            "shows_figure": shows_figure,
            "figure": written(field.text),
            "extras": [self._extra(one) for one in field.extras],
        }

    def _extra(self, extra: Figure) -> tuple[str, str | None]:
        text = self.options.written(extra.text)
        return "" if text and extra.wordy else extra.label, text

    def _text(self, field: FieldView) -> Json:
        text = self.options.written(field.text) or ""
        hint = " · ".join(one.name for one in field.options)
        return {
            "kind": "prose" if field.kind == "long_text" else "text",
            "name": field.label,
            "origin": field.origin,
            "text": text,
            "hint": hint if not text and len(hint) <= _OPTIONS else "",
        }

    def _value(self, value: Figure) -> Json:
        terms = value.breakdown.terms if value.breakdown else ()
        caption = value.breakdown.formula if value.breakdown and len(terms) > 1 else ""
        recipe = self.definition.by_id.get(value.id)
        if self.options.blank and isinstance(recipe, Value):
            caption = typeset(recipe.formula)
        # A sum helps whoever keeps the sheet by hand; a spreadsheet's functions do not.
        if len(caption) > _CAPTION or _CALL.search(caption):
            caption = ""
        return {
            "name": value.label,
            "origin": "house" if _is_adjusted(value) else value.origin,
            "figure": self.options.written(value.text),
            "caption": value.error or caption,
            "long": value.long and not self.options.blank,
        }

    def _tracker(self, tracker: TrackerView) -> Json:
        options, plan = self.options, self.definition.by_id.get(tracker.id)
        high = tracker.high
        # A blank sheet cannot know a maximum that depends on the character.
        unknown = options.blank and isinstance(plan, Tracker) and not (plan.max or "0").isdecimal()
        drawn = not unknown and high is not None and 0 < high <= _PIPS and tracker.value >= 0
        shape = tracker.pip if tracker.kind == "counter" else "square"
        return {
            "kind": tracker.kind if tracker.slots or tracker.kind == "clock" else "counter",
            "name": tracker.label,
            "origin": tracker.origin,
            "note": "toute la table" if tracker.shared else "",
            "value": None if tracker.error else options.tracked(tracker.value),
            "limited": high is not None,
            "total": None if unknown else high,
            "shape": shape if drawn else "none",
            "slots": [
                (one.label, options.tracked(one.filled), options.tracked(one.text))
                for one in tracker.slots
            ],
        }

    def _list(self, listed: ListView) -> list[Json]:
        found: list[Json] = []
        heading = ""
        for row in listed.rows:
            if row.heading != heading and row.heading:
                found.append({"kind": "subhead", "name": row.heading})
            heading = row.heading
            found.append(self._row(row))
        plan = self.definition.by_id.get(listed.id)
        columns = [one.name for one in plan.columns] if isinstance(plan, List) else []
        spare = 3 if self.options.blank else 1 if listed.rows else 2
        hint = " · ".join(columns) if not listed.rows else ""
        return [*found, {"kind": "spare", "count": spare, "hint": hint}]

    def _row(self, row: RowView) -> Json:
        texts = [row.text, *(cell.text for cell in row.cells if cell.kind == "long_text")]
        marks = [
            {
                "kind": cell.kind,
                "name": "" if cell.id == row.counter else cell.label,
                "value": cell.points if cell.kind == "tick" else self.options.tracked(cell.points),
                "total": cell.high,
            }
            for cell in row.cells
            if cell.kind in (*PER_ROW, "tick") and cell.high != 0
        ]
        return {
            "kind": "row",
            "name": row.label,
            "origin": row.origin,
            "figure": row.figure,
            "facts": row.facts,
            "marks": marks,
            "text": "\n".join(filter(None, texts)),
            "effect": row.effect,
        }

    def rolls(self) -> Json:
        """Reminders: each roll's own help, or else its dice and its outcomes."""
        game = self.reader.game
        pieces = [
            {
                "kind": "roll",
                "name": one.name,
                "origin": game.origin_of(one),
                "text": _reminder(one),
            }
            for one in self.definition.rolls
            if one.by == "player" and not one.hidden
        ]
        return {"name": "Jets", "origin": "text", "pieces": pieces}


def _is_adjusted(value: Figure) -> bool:
    terms = value.breakdown.terms if value.breakdown else ()
    return any(term.origin == "house" for term in terms)


def _paired(values: list[Json]) -> list[Json]:
    """Two figures to a line; a sentence has its own."""
    lines: list[list[Json]] = []
    for value in values:
        if lines and len(lines[-1]) == 1 and not value["long"] and not lines[-1][0]["long"]:
            lines[-1].append(value)
        else:
            lines.append([value])
    return [{"kind": "values", "values": line} for line in lines]


def _reminder(roll: Roll) -> str:
    if roll.help:
        return shorten(roll.help, 400)
    dice = " ; ".join(typeset(group.formula) for group in roll.dice)
    outcomes = [
        f"{one.name} si {typeset(one.when)}" if one.when else f"sinon {one.name}"
        for one in roll.outcomes
    ]
    return shorten(". ".join(filter(None, (dice, " ; ".join(outcomes)))), 400) + "."
