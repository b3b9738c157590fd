"""Each formula of a definition, with the scopes in which it is read at the table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rules.blocks import purchases
from rules.blocks.asking import Striking
from rules.blocks.doing import Doing
from rules.blocks.fields import Filled, RowNames
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.definitions.deeds import Deed, Effect, Roll
from rules.definitions.definition import Profile, find
from rules.definitions.marks import Piece, Worked
from rules.definitions.paths import Path, at, mark
from rules.definitions.sheet import NUMERIC, Field, Group, List
from rules.errors import Refusal
from rules.formulas.chance import faces_of
from rules.formulas.errors import FormulaError
from rules.formulas.throwing import Face, Landed, Rolled, Thrown, throw
from rules.formulas.values import Known, Layers, Names, Scope, Thing
from rules.records import Attack
from rules.text import slug

_COLLECTIONS = (
    *("values", "constraints", "sections", "alerts", "groups", "tables", "trackers", "lists"),
    *("budgets", "purchases", "rolls", "actions", "npcs"),
)


@dataclass(frozen=True)
class Site:
    path: Path
    text: str
    gives: str
    scope: Scope
    reader: Reader
    owner: str = ""
    """The name under which a cycle through it is told."""
    answers: bool = False
    """For an effect's target: whether it may be a question."""


class Sites:
    """`as_npc` gives the reader of a blank NPC of a profile, and `target` that of any target."""

    def __init__(self, reader: Reader, as_npc: Callable[[Profile], Reader], target: Reader) -> None:
        self.reader, self.definition = reader, reader.definition
        self.as_npc, self.target = as_npc, target

    def __iter__(self) -> Iterator[Site]:
        yield from self.of(())
        for name in _COLLECTIONS:
            for place in range(len(getattr(self.definition, name))):
                yield from self.of((name, place))

    def of(self, path: Path) -> Iterator[Site]:
        """Those of one block, such as `("rolls", 2)`; with no path, the game's own settings."""
        methods: dict[str | int, Callable[[Path, Any], Iterator[Site]]] = {
            "groups": self._group,
            "tables": self._table,
            "trackers": self._tracker,
            "lists": self._list,
            "budgets": self._budget,
            "purchases": self._purchase,
            "rolls": self._deed,
            "actions": self._deed,
            "npcs": self._profile,
        }
        block = at(self.definition, path)
        if path and path[0] in methods:
            return methods[path[0]](path, block)
        return self._own(path, block, self.reader)

    def _own(
        self, path: Path, piece: Piece, scope: Scope, *only: str, reader: Reader | None = None
    ) -> Iterator[Site]:
        """The piece's own formulas, or those that are named."""
        for name, field in type(piece).model_fields.items():
            worked, text = mark(field, Worked), getattr(piece, name)
            if worked and text and (not only or name in only):
                owner = getattr(piece, "name", "")
                yield Site((*path, name), text, worked.gives, scope, reader or self.reader, owner)

    def _each(self, path: Path, piece: Piece, name: str) -> Iterator[tuple[Path, Any]]:
        return (((*path, name, place), one) for place, one in enumerate(getattr(piece, name)))

    def _field(self, path: Path, field: Field, scope: Scope) -> Iterator[Site]:
        yield from self._own(path, field, scope)
        if field.start and field.kind in NUMERIC and slug(field.start) != "max":
            yield Site((*path, "start"), field.start, "number", scope, self.reader, field.name)
        if field.start and field.kind == "formula":
            yield Site((*path, "start"), field.start, "anything", scope, self.reader, field.name)
        for place, option in enumerate(field.options if field.kind == "die" else ()):
            yield Site((*path, "options", place, "name"), option.name, "dice", Names(), self.reader)

    def _group(self, path: Path, group: Group) -> Iterator[Site]:
        for own, field in self._each(path, group, "fields"):
            yield from self._field(own, field, self.reader)
        for field in self.reader.thing(group).members():
            if field.field.kind in NUMERIC:
                for site in self._own(path, group, field.scope):
                    yield replace(site, owner=field.label)
            for own, recipe in self._each(path, group, "values") if field.steps else ():
                yield from self._own(own, recipe, field.scope)

    def _table(self, path: Path, table: Any) -> Iterator[Site]:
        for own, row in self._each(path, table, "rows"):
            for place, (column, cell) in enumerate(zip(table.columns, row.cells, strict=False)):
                if cell and column.kind == "formula":
                    yield Site(
                        (*own, "cells", place),
                        cell,
                        "anything",
                        self.reader,
                        self.reader,
                        table.name,
                    )

    def _tracker(self, path: Path, tracker: Any) -> Iterator[Site]:
        yield from self._own(path, tracker, self.reader, "min", "max")
        yield from self._own(
            path, tracker, Layers(self.reader.thing(tracker), self.reader), "start"
        )

    def _list(self, path: Path, plan: List) -> Iterator[Site]:
        row = self.reader.thing(plan).trial()
        for site in self._own(path, plan, row.scope):
            yield replace(site, owner=row.label)
        for own, column in self._each(path, plan, "columns"):
            yield from self._field(own, column, row.scope)
        for own, recipe in self._each(path, plan, "values"):
            yield from self._own(own, recipe, row.scope)
        typed = Layers(row.scope, RowNames(self.reader))
        for own, item in self._each(path, plan, "entries"):
            yield from self._own(own, item, self.reader)
            for name, cell in item.cells.items():
                column = find(plan.columns, name)
                if cell and column and column.kind == "formula":
                    yield Site((*own, "cells", name), cell, "anything", typed, self.reader)

    def _members(self, names: Any) -> list[Any]:
        """One of each sort, since formulas read them alike."""
        sorts: dict[tuple[str, str, str], Filled | Row] = {}
        for member in self.reader.members(names):
            if isinstance(member, Filled):
                assert member.group is not None
                sorts[member.group.id, member.field.kind, member.field.table] = member
            else:
                sorts[member.plan.id, "row", ""] = member
        return list(sorts.values())

    def _budget(self, path: Path, budget: Any) -> Iterator[Site]:
        yield from self._own(path, budget, self.reader, "when", "total")
        for member in self._members(budget.over):
            scope = Layers(member, self.reader)
            if isinstance(member, Row):
                yield from self._own(path, budget, scope, "cost")
            elif member.steps:
                yield from self._own(path, budget, scope, "cost", "min", "max", "dice")

    def _purchase(self, path: Path, purchase: Any) -> Iterator[Site]:
        for member in self._members(purchase.over):
            raised = member
            if isinstance(member, Row):
                column = find(member.plan.columns, purchase.column)
                raised = Filled(self.reader, column, member) if column else None
            if raised is None or raised.steps:
                yield from self._own(
                    path, purchase, purchases.scope_of(self.reader, member, raised)
                )
        yield from self._effects(path, purchase, Names(), self.reader)

    def _profile(self, path: Path, profile: Profile) -> Iterator[Site]:
        reader = self.as_npc(profile)
        yield from self._own(path, profile, reader, reader=reader)

    def _effects(
        self, path: Path, holder: Piece, local: Scope, reader: Reader, *, answers: bool = False
    ) -> Iterator[Site]:
        for own, effect in self._each(path, holder, "effects"):
            for scope in _scopes_of(effect, Layers(local, reader)):
                for site in self._own(own, effect, scope, reader=reader):
                    yield replace(site, answers=answers)

    def _deed(self, path: Path, deed: Deed) -> Iterator[Site]:
        for doing in self._doings(deed):
            yield from self._doing(path, deed, doing)

    def _doings(self, deed: Deed) -> Iterator[Doing]:
        """One for each sort of member that it may be about, and for each profile that has it."""
        aimed = {one.id: "cible" for one in deed.questions if one.kind == "target"}
        extras: list[Thing] = [] if isinstance(deed, Roll) else [Known("Durée", 1)]
        profiles = [one for one in self.definition.npcs if deed in self.reader.game.deeds_of(one)]
        if deed.by != "npc" or not profiles:
            sorts = {
                one.id: self._members(one.among)
                for one in deed.questions
                if one.kind in ("member", "members")
            }
            if deed.by == "npc":
                extras.append(Striking(self.reader, Attack(name="Attaque")))
            for place in range(max([1, *map(len, sorts.values())])):
                given: dict[str, Any] = dict(aimed)
                for question in deed.questions:
                    if sorts.get(question.id):
                        id = sorts[question.id][place % len(sorts[question.id])].id
                        given[question.id] = id if question.kind == "member" else [id]
                yield Doing(self.reader, deed, given, lambda id: self.target, extras)
        for profile in profiles:
            reader = self.as_npc(profile)
            strike = [Striking(reader, Attack(name="Attaque"))] if profile.attack else []
            yield Doing(reader, deed, aimed, lambda id: self.target, [*extras, *strike])

    def _doing(self, path: Path, deed: Deed, before: Doing) -> Iterator[Site]:
        reader = before.reader
        before.trusting = True

        def own(path: Path, piece: Piece, scope: Scope, *only: str) -> Iterator[Site]:
            return self._own(path, piece, scope, *only, reader=reader)

        yield from own(path, deed, before.scope, "requires")
        for place, question in self._each(path, deed, "questions"):
            yield from own(place, question, before.scope, "when", "min", "max")
            if question.kind == "number" and question.start:
                yield Site(
                    (*place, "start"), question.start, "number", before.scope, reader, question.name
                )
            for member in (
                self._members(question.among) if question.only_if and not reader.npc else ()
            ):
                yield from own(place, question, Layers(member, before.scope), "only_if")
        after = before
        if isinstance(deed, Roll):
            for place, group in self._each(path, deed, "dice"):
                yield from own(place, group, before.scope)
            after = before.with_dice({one.id: _thrown(before, one.formula) for one in deed.dice})
            for place, outcome in self._each(path, deed, "outcomes"):
                for site in own(place, outcome, after.scope):
                    yield replace(site, owner="Issue")
                yield from self._effects(place, outcome, after, reader)
            for place, offer in self._each(path, deed, "offers"):
                yield from own(place, offer, after.scope, "when")
                yield from own(place, offer, Layers(Face(1), after.scope), "only_if")
                yield from self._effects(place, offer, after, reader, answers=True)
        yield from own(path, deed, after.scope, "result", "text")
        for place, recipe in self._each(path, deed, "values"):
            yield from own(place, recipe, after.scope)
        yield from self._effects(path, deed, after, reader)


def _scopes_of(effect: Effect, scope: Scope) -> list[Scope]:
    if not effect.each:
        return [scope]
    try:
        whole = scope.find(slug(effect.each))
    except FormulaError:
        return []
    members = (whole.members() or ()) if whole else ()
    return [Layers(member, scope) for member in members[:1]]


def _thrown(doing: Doing, formula: str) -> Rolled:
    """With at least one die, so that what is asked of each die is tried."""
    total: Any = 1
    with suppress(Refusal):
        dice = doing.reader.guarded("sample", "", lambda: doing.evaluator.run(formula, doing.scope))
        total = throw(dice, lambda sides: faces_of(sides)[0]).total
    return Rolled("", Thrown(total, (Landed(6, 1),)))
