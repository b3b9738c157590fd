"""Working out each block's view. A formula that fails spoils its own block, and no more."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from rules.blocks import budgeting, editing, purchases, row_editing
from rules.blocks.acting import dice_of, is_possible, name_of
from rules.blocks.asking import argument
from rules.blocks.doing import Doing
from rules.blocks.fields import Filled
from rules.blocks.figures import Computed, written
from rules.blocks.lessons import lesson_id
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.blocks.state import LARGEST
from rules.blocks.views import (
    Button,
    FieldView,
    Figure,
    GroupView,
    ListView,
    RowView,
    Shown,
    SlotView,
    TableView,
    TrackerView,
)
from rules.definitions.deeds import Action, Deed, Roll
from rules.definitions.definition import find
from rules.definitions.marks import Block
from rules.definitions.sheet import Field, Group, List, Table, Tracker
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.errors import FormulaError
from rules.formulas.values import Known, Layers, shown

V = TypeVar("V", bound=Shown)


def has_button(deed: Deed) -> bool:
    if isinstance(deed, Action):
        return deed.on == "button" and deed.by != "npc"
    return not getattr(deed, "hidden", False) and deed.by != "npc"


def about(deed: Deed) -> tuple[str, ...]:
    """The groups and lists on whose members it has a button: those of its first question."""
    first = deed.questions[0] if deed.questions else None
    return first.among if first and first.kind == "member" and not first.hidden else ()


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
            own = error.within in ("", view.label)
            return replace(view, error=error.cause if own else f"{error.within} : {error.cause}")

    def figure(self, computed: Computed) -> Figure:
        def work() -> dict[str, Any]:
            evaluator, recipe = self.reader.evaluator, computed.recipe
            text, breakdown = written(computed.value(), recipe.signed), computed.breakdown()
            spelled = explaining.spelled(evaluator, evaluator.parse(recipe.formula), computed.scope)
            return {"text": text, "breakdown": breakdown, "formula": "" if breakdown else spelled}

        return self._safely(self._named(Figure, computed.recipe, text="?"), work)

    def _extras(self, member: Filled | Row, recipes: Iterable[Any]) -> tuple[Figure, ...]:
        things = (member.find(recipe.key) for recipe in recipes if not recipe.hidden)
        return tuple(self.figure(thing) for thing in things if isinstance(thing, Computed))

    def field(self, filled: Filled) -> FieldView:
        field, group = filled.field, filled.group
        view = self._named(
            FieldView, field, kind=field.kind, short=field.short, text="?", help=field.help
        )
        view = replace(view, row=filled.row.id if filled.row else "", ideas=field.ideas)
        view = replace(view, locked=editing.is_locked(self.reader, filled))
        if field.kind in ("choice", "die"):
            chosen = filled.chosen.option
            view = replace(view, options=filled.chosen.options, written=chosen.id if chosen else "")
        elif not filled.steps:
            view = replace(view, written=filled.text())
        if group is not None and filled.steps:
            view = replace(view, extras=self._extras(filled, group.values))
        if group is not None:
            view = replace(view, buttons=self._buttons_on(filled, group))
        return self._safely(view, lambda: self._numbers(filled, bool(group and group.signed)))

    def _numbers(self, filled: Filled, signed: bool) -> dict[str, Any]:
        if filled.field.kind in ("text", "long_text"):
            return {"text": filled.text()}
        if filled.field.kind == "choice":
            return {"text": filled.chosen.option.name if filled.chosen.option else ""}
        if not filled.steps:
            return {"text": shown(filled.value())}
        low, high = budgeting.bounds(self.reader, filled)
        found = {"points": filled.points(), "low": low, "high": None if high == LARGEST else high}
        breakdown = filled.breakdown()
        if breakdown and len(breakdown.terms) < 2 and not breakdown.conditions:
            breakdown = None
        pools = (
            one.values()
            for one in budgeting.covering(self.reader, filled)
            if one.budget.kind != "points"
        )
        levels = tuple(sorted({value for values in pools for value in values or ()}))
        text = written(filled.value(), signed and filled.field.kind != "die")
        if filled.field.kind == "die":
            text = text.removeprefix("1")  # « d8 », as sheets write it.
        return found | {"text": text, "breakdown": breakdown, "levels": levels}

    def group(self, group: Group, fields: Iterable[Field]) -> GroupView:
        views = tuple(self.field(self.reader.thing(field)) for field in fields)
        return self._named(GroupView, group, look=group.look, fields=views)

    def tracker(self, tracker: Tracker) -> TrackerView:
        tracked = self.reader.thing(tracker)
        slots = tuple(
            SlotView(slot.id, slot.label, slot.filled, slot.text, slot.option.help)
            for slot in tracked.slots()
        )
        view = self._named(TrackerView, tracker, kind=tracker.kind, pip=tracker.shape, slots=slots)

        def work() -> dict[str, Any]:
            high = tracked.high() if tracked.limited else None
            return {"value": tracked.points(), "low": tracked.low(), "high": high}

        return self._safely(replace(view, shared=tracked.on_table), work)

    def listed(self, plan: List) -> ListView:
        rows = [self._row(row) for row in self.reader.thing(plan).members()]
        headings = [*dict.fromkeys(row.heading for row in rows)]
        rows.sort(key=lambda row: headings.index(row.heading))
        titles = (
            one.name for one in (*plan.columns, *(one for one in plan.values if not one.hidden))
        )
        sold = self.reader.sheet.stage != "creation" and plan.id in purchases.sold(self.reader)
        view = self._named(ListView, plan, singular=plan.singular, action=row_editing.name_of(plan))
        return replace(view, columns=tuple(titles), rows=tuple(rows), locked=sold)

    def _row(self, row: Row) -> RowView:
        cells = tuple(self.field(cell) for cell in row.columns())
        filed = find(row.plan.columns, row.plan.group_by) if row.plan.group_by else None
        heading = next((cell.text for cell in cells if filed and cell.id == filed.id), "")
        view = RowView(row.id, row.label, row.origin, heading=heading, cells=cells)
        if row.entry is not None:
            effect = self.game.bonus_phrase(row.entry, self.reader.book)
            view = replace(view, text=row.entry.text, effect=effect)
        extras = self._extras(row, row.plan.values)
        return replace(view, extras=extras, buttons=self._buttons_on(row, row.plan))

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

    def button(self, deed: Deed) -> Button:
        """An action's own button always opens its form, which says what will change."""
        button = replace(self._button(deed, True), possible=is_possible(self.reader, deed))
        if not isinstance(deed, Roll) or len(deed.dice) > 1 or about(deed):
            return button
        try:
            (dice,) = Doing(self.reader, deed, {}).dice().values()
        except Refusal:
            return button
        return replace(button, figure=shown(dice))
