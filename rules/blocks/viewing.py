"""Working out each block's view. A formula that fails spoils its own block, and no more."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from rules.blocks import budgeting, constraints, editing, purchases, row_editing
from rules.blocks.acting import dice_of, is_possible, name_of
from rules.blocks.asking import argument
from rules.blocks.doing import Doing
from rules.blocks.fields import Filled
from rules.blocks.figures import Computed, written
from rules.blocks.lessons import lesson_id
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.blocks.views import (
    Button,
    EntryView,
    FieldView,
    Figure,
    GroupView,
    ListView,
    OptionView,
    RowView,
    Shown,
    SlotView,
    TableView,
    TrackerView,
)
from rules.definitions.deeds import Action, Deed, Roll
from rules.definitions.definition import find
from rules.definitions.marks import Block
from rules.definitions.sheet import PER_ROW, Field, Group, List, Table, TableRow, Tracker
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Layers, shown
from rules.text import shorten, slug

V = TypeVar("V", bound=Shown)
_SHORT = ("number", "dots", "die", "text", "choice", "formula")
_ENDLESS = 99_999
"""A maximum from here on only stands for the lack of one."""
_PLAIN = re.compile(r"[-+−]?[0-9]*d?[0-9]+")


def has_button(deed: Deed) -> bool:
    if isinstance(deed, Action):
        return deed.on == "button" and deed.by != "npc"
    return not getattr(deed, "hidden", False) and deed.by != "npc"


def about(deed: Deed) -> tuple[str, ...]:
    """The groups and lists on whose members it has a button: those of its first question."""
    first = deed.questions[0] if deed.questions else None
    return first.among if first and first.kind == "member" and not first.hidden else ()


def own_counter(plan: List) -> Field | None:
    """In a list whose rows are counters, the column that is each one's value."""
    column = find(plan.columns, plan.total) if plan.total else None
    return column if column is not None and column.kind in PER_ROW else None


def _cause(error: FormulaError, label: str) -> str:
    return error.cause if error.within in ("", label) else f"{error.within} : {error.cause}"


def _told(table: Table, row: TableRow) -> str:
    """Its texts and its plain figures. A formula would mean nothing to a player."""
    cells = [
        f"{column.name} : {cell}"
        for column, cell in zip(table.columns, row.cells, strict=False)
        if cell and (column.kind == "text" or _PLAIN.fullmatch(cell))
    ]
    return shorten(" · ".join(cells), 400)


def _filing(row: Row) -> tuple[int, str]:
    """Numbers rise, choices keep the order of their options, and texts go by the alphabet."""
    column = find(row.plan.columns, row.plan.group_by)
    if column is None:
        return 0, ""
    cell = Filled(row.reader, column, row)
    if column.kind == "choice":
        return cell.chosen.index, ""
    try:
        return (cell.points(), "") if cell.steps else (0, slug(cell.text()))
    except FormulaError:
        return 0, ""


def _heading(cell: FieldView) -> str:
    if cell.kind == "tick":
        return cell.label if cell.points else ""
    return f"{cell.label} {cell.text}" if cell.steps else cell.text


class Viewer:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.definition, self.game = reader, reader.definition, reader.game

    def _named(self, view: type[V], block: Block, /, **given: Any) -> V:
        lesson = lesson_id(block) if block.help else ""
        return view(block.id, block.name, self.game.origin_of(block), lesson, **given)

    def _safely(self, view: V, work: Callable[[], dict[str, Any]]) -> V:
        try:
            return replace(view, **work())
        except FormulaError as error:
            return replace(view, error=_cause(error, view.label))

    def figure(self, computed: Computed) -> Figure:
        """One that reads no tracker outlasts a tap, even in a section that does not."""
        return self.reader.recall(("figure", computed.key), "", partial(self._figure, computed))

    def _figure(self, computed: Computed) -> Figure:
        def work() -> dict[str, Any]:
            evaluator, recipe = self.reader.evaluator, computed.recipe
            text, breakdown = written(computed.value(), recipe.signed), computed.breakdown()
            spelled = explaining.spelled(evaluator, evaluator.parse(recipe.formula), computed.scope)
            if breakdown is None:
                return {"text": text, "formula": spelled}
            adjustable = computed.scope is self.reader and not recipe.hidden and not self.game.base
            return {"text": text, "breakdown": breakdown, "adjustable": adjustable}

        return self._safely(self._named(Figure, computed.recipe, text="?"), work)

    def _extras(self, member: Filled | Row, recipes: Iterable[Any]) -> tuple[Figure, ...]:
        things = (member.find(recipe.key) for recipe in recipes if not recipe.hidden)
        return tuple(self.figure(thing) for thing in things if isinstance(thing, Computed))

    def field(self, filled: Filled) -> FieldView:
        field, group = filled.field, filled.group
        given: dict[str, Any] = {"kind": field.kind, "short": field.short, "text": "?"}
        given |= {"help": field.help, "ideas": field.ideas}
        given["locked"] = editing.is_locked(self.reader, filled)
        if field.kind in ("choice", "die"):
            chosen = filled.chosen.option
            given |= {"options": self._options(filled), "written": chosen.id if chosen else ""}
        elif not filled.steps:
            given["written"] = filled.text()
        if group is not None and filled.steps:
            rolls = (one for one in self._buttons_on(filled, group) if one.rolls)
            given["roll"] = next((one for one in rolls if not one.gm_only), None)
            given["extras"] = self._extras(filled, group.values)
        try:
            given |= self._numbers(filled, bool(group and group.signed))
        except FormulaError as error:
            given["error"] = _cause(error, field.name)
        return self._named(FieldView, field, **given)

    def _options(self, filled: Filled) -> tuple[OptionView, ...]:
        """During creation, the cells of a table's row tell what choosing it means."""
        if filled.row or filled.field.kind != "choice":
            return ()
        options = filled.chosen.options
        table = self.definition.table(filled.field.table) if filled.field.table else None
        if table is None or self.reader.sheet.stage != "creation":
            return tuple(OptionView(one.id, one.name, one.help) for one in options)
        return tuple(
            OptionView(option.id, option.name, _told(table, row))
            for option, row in zip(options, table.rows, strict=True)
        )

    def _numbers(self, filled: Filled, signed: bool) -> dict[str, Any]:
        if filled.field.kind in ("text", "long_text"):
            return {"text": filled.text()}
        if filled.field.kind == "choice":
            return {"text": filled.chosen.option.name if filled.chosen.option else ""}
        if not filled.steps:
            return {"text": shown(filled.value())}
        low, high = budgeting.bounds(self.reader, filled)
        found = {"points": filled.points(), "low": low, "high": None if high >= _ENDLESS else high}
        breakdown = None if filled.row else filled.breakdown()
        if breakdown and len(breakdown.terms) < 2 and not breakdown.conditions:
            breakdown = None
        text = written(filled.value(), signed and filled.field.kind != "die")
        if filled.field.kind == "die" and text.startswith("1d"):
            text = text.removeprefix("1")  # « d8 », as sheets write it.
        return found | {"text": text, "breakdown": breakdown} | self._levels(filled, low, high)

    def _levels(self, filled: Filled, low: int, high: int) -> dict[str, Any]:
        covering = budgeting.covering(self.reader, filled)
        pools = [one for one in covering if one.budget.kind != "points"]
        draws = [one for one in pools if one.budget.kind == "dice"]
        if any(one.budget.in_order or one.values() is None for one in draws):
            return {"drawn": True}
        points = sorted({value for one in pools for value in one.values() or ()})
        if filled.field.kind == "die" and not points:
            points = list(range(low, high + 1))
        signed = bool(filled.group and filled.group.signed) and filled.field.kind != "die"
        levels = [
            (one, written(one, True) if signed else constraints.written(filled, one))
            for one in points
        ]
        return {"levels": tuple(levels)}

    def group(self, group: Group, fields: Iterable[Field]) -> GroupView:
        members = [self.reader.thing(field) for field in fields]
        views = tuple(map(self.field, members))
        others = {
            button.action: replace(button, args=(), asks=True)
            for member, view in zip(members, views, strict=True)
            for button in self._buttons_on(member, group)
            if button != view.roll
        }
        buttons = tuple(others.values())
        return self._named(GroupView, group, look=group.look, fields=views, buttons=buttons)

    def tracker(self, tracker: Tracker) -> TrackerView:
        tracked = self.reader.thing(tracker)
        slots = tuple(
            SlotView(slot.id, slot.label, slot.filled, slot.text, slot.option.help)
            for slot in tracked.slots()
        )
        given = {"kind": tracker.kind, "pip": tracker.shape, "short": tracker.short}
        view = self._named(TrackerView, tracker, slots=slots, shared=tracked.on_table, **given)

        def work() -> dict[str, Any]:
            high = tracked.high() if tracked.limited else None
            return {"value": tracked.points(), "low": tracked.low(), "high": high}

        return self._safely(view, work)

    def row_counter(self, row: Row, column: Field) -> TrackerView:
        cell = self.field(Filled(self.reader, column, row))
        view = TrackerView(column.id, row.label, error=cell.error, kind=column.kind, row=row.id)
        return replace(view, value=cell.points, low=cell.low, high=cell.high)

    def listed(self, plan: List) -> ListView:
        members = self.reader.thing(plan).members()
        if plan.group_by:
            members = sorted(members, key=_filing)
        rows = [self._row(row) for row in members]
        titles = (
            one.name for one in (*plan.columns, *(one for one in plan.values if not one.hidden))
        )
        sold = self.reader.sheet.stage != "creation" and plan.id in purchases.sold(self.reader)
        given = {"singular": plan.singular, "action": row_editing.name_of(plan), "free": plan.free}
        return self._named(
            ListView, plan, columns=tuple(titles), rows=tuple(rows), locked=sold, **given
        )

    def entries(self, plan: List) -> tuple[EntryView, ...]:
        listed, found = self.reader.thing(plan), []
        held = {row.stored.entry: row.id for row in listed.members() if not plan.repeats}
        for entry in listed.entries():
            trial = listed.trial(entry)
            row = self._row(trial)
            facts = row.facts
            if row.heading:
                facts = (("", row.heading), *facts)
            view = EntryView(entry.id, entry.name, entry.origin, text=row.text, effect=row.effect)
            view = replace(view, facts=facts, row=held.get(entry.id, ""))
            found.append(self._safely(view, partial(self._lacking, trial)))
        return tuple(found)

    def _lacking(self, row: Row) -> dict[str, Any]:
        return {"lacking": constraints.lacking(self.reader, row)}

    def _row(self, row: Row) -> RowView:
        cells = tuple(self.field(cell) for cell in row.columns())
        filed = find(row.plan.columns, row.plan.group_by) if row.plan.group_by else None
        heading = next((_heading(cell) for cell in cells if filed and cell.id == filed.id), "")
        view = RowView(row.id, row.label, row.origin, heading=heading, cells=cells)
        if row.entry is not None:
            effect = self.game.bonus_phrase(row.entry, self.reader.book)
            view = replace(view, text=row.entry.text, effect=effect)
        counters = [one for one in row.plan.columns if one.kind in PER_ROW]
        own = own_counter(row.plan)
        if own is not None:
            view = replace(view, counter=own.id)
        elif row.plan.total:
            view = self._safely(view, lambda: {"figure": shown(row.value())})
        extras = self._extras(row, row.plan.values)
        short = [
            cell for cell in cells if cell.kind in _SHORT and not (filed and cell.id == filed.id)
        ]
        # The row's own value, and a tracker's maximum, are not said twice.
        said = {slug(row.plan.total), *(slug(one.max) for one in counters)}
        said |= {one.key for one in row.plan.columns if own and f"_{one.key}_" in slug(own.max)}
        told: list[FieldView | Figure] = [*short, *extras]
        facts = tuple(
            (one.label, one.text)
            for one in told
            if one.text not in ("", "0") and slug(one.label) not in said
        )
        return replace(view, extras=extras, facts=facts, buttons=self._buttons_on(row, row.plan))

    def table(self, table: Table) -> TableView:
        width = len(table.columns)
        rows = tuple((row.name, *row.cells, *[""] * (width - len(row.cells))) for row in table.rows)
        return self._named(
            TableView, table, columns=tuple(one.name for one in table.columns), rows=rows
        )

    # Rolls and actions

    @cached_property
    def _by_source(self) -> dict[str, list[Deed]]:
        found: dict[str, list[Deed]] = {}
        for deed in (*self.definition.rolls, *self.definition.actions):
            if has_button(deed) and deed.by != "table":
                for block in self.definition.named(about(deed)):
                    found.setdefault(block.id, []).append(deed)
        return found

    def _buttons_on(self, member: Filled | Row, source: Group | List) -> tuple[Button, ...]:
        found = []
        for deed in self._by_source.get(source.id, ()):
            question = deed.questions[0]
            try:
                suits = self.reader.evaluator.holds(question.only_if, Layers(member, self.reader))
            except FormulaError:
                suits = True  # It reads another answer, so the form will tell.
            if suits:
                asks = (
                    isinstance(deed, Roll)
                    or len(deed.questions) > 1
                    or self._throws(deed, member.id)
                )
                button = self._button(deed, asks)
                found.append(replace(button, args=((argument(question), member.id),)))
        return tuple(found)

    def _button(self, deed: Deed, asks: bool) -> Button:
        rolls, gm_only = isinstance(deed, Roll), deed.by in ("gm", "table")
        return Button(deed.name, name_of(deed), (), asks, rolls, gm_only)

    def _throws(self, deed: Deed, member: str) -> bool:
        doing = Doing(self.reader, deed, {deed.questions[0].id: member}, extras=[Known("Durée", 1)])
        return bool(dice_of(doing))

    def _is_plain(self, deed: Deed) -> bool:
        if isinstance(deed, Roll) or any(not one.hidden for one in deed.questions):
            return False

        def work() -> bool:
            return not dice_of(Doing(self.reader, deed, {}, extras=[Known("Durée", 1)]))

        return self.reader.recall(("plain", deed.id), "", work)

    def button(self, deed: Deed) -> Button:
        """Like a figure, it may outlast a tap that redraws its section."""
        return self.reader.recall(("button", name_of(deed)), "", partial(self._own_button, deed))

    def _own_button(self, deed: Deed) -> Button:
        """An action with nothing to ask or to throw takes one tap, and so can wait offline."""
        button = replace(self._button(deed, True), possible=is_possible(self.reader, deed))
        if button.possible and self._is_plain(deed):
            return replace(button, asks=False, origin=self.game.origin_of(deed), help=deed.help)
        if not isinstance(deed, Roll) or len(deed.dice) > 1 or about(deed):
            return button
        if any(one.kind in ("member", "choice") and not one.hidden for one in deed.questions):
            return button  # Its dice depend on the answer.
        try:
            (dice,) = Doing(self.reader, deed, {}).dice().values()
        except Refusal:
            return button
        return replace(button, figure=shown(dice))
