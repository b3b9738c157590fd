"""Changing what a sheet, a table or an NPC holds for blocks."""

import math
from contextlib import suppress
from typing import Any

from rules.blocks.catalogue import ListEntry
from rules.blocks.fields import Filled
from rules.blocks.lookups import option_named
from rules.blocks.places import Place
from rules.blocks.reader import Reader, carry_over
from rules.blocks.rows import Listed, Row
from rules.blocks.state import MAX_ROWS, Cell, ListRow
from rules.blocks.stats import Rated
from rules.blocks.trackers import Slot, Tracked
from rules.definitions.definition import with_id
from rules.definitions.sheet import PER_ROW, Field, List, Tracker
from rules.draft import new_id
from rules.errors import Refusal
from rules.formulas.chance import Scalar
from rules.formulas.errors import FormulaError
from rules.formulas.values import number, shown
from rules.scene import Scene
from rules.text import figure, shorten, slug

AnyScene = Scene[Any, Any]
GONE = "Cet élément n’est pas, ou plus, sur la fiche."


def row_at(reader: Reader, ref: str) -> Row:
    for stored in reader.sheet.block_rows:
        plan = reader.definition.by_id.get(stored.list) if stored.ref == ref else None
        if isinstance(plan, List):
            return Row(reader.thing(plan), stored)
    raise Refusal("Cette ligne n’est plus sur la fiche.")


def field_at(reader: Reader, id: str, row: str = "") -> Filled:
    if row:
        holder = row_at(reader, row)
        column = with_id(holder.plan.columns, id)
        if column is not None:
            return Filled(reader, column, holder)
    elif isinstance(field := reader.definition.by_id.get(id), Field):
        found: Filled = reader.thing(field)
        return found
    raise Refusal(GONE)


def tracker_at(reader: Reader, id: str) -> Tracked:
    tracker = reader.definition.by_id.get(id)
    if not isinstance(tracker, Tracker):
        raise Refusal(GONE)
    found: Tracked = reader.thing(tracker)
    return found


def slot_at(reader: Reader, id: str, part: str) -> Slot:
    for slot in tracker_at(reader, id).slots():
        if slot.id == part:
            return slot
    raise Refusal(GONE)


def list_at(reader: Reader, id: str) -> Listed:
    plan = reader.definition.by_id.get(id)
    if not isinstance(plan, List):
        raise Refusal(GONE)
    found: Listed = reader.thing(plan)
    return found


def store(scene: AnyScene, field: Filled, cell: Cell) -> None:
    sheet = scene.sheet
    if field.row is None:
        scene.update(block_fields=sheet.block_fields | {field.id: cell})
        return
    rows = [
        row.but(cells=row.cells | {field.id: cell}) if row.ref == field.row.id else row
        for row in sheet.block_rows
    ]
    scene.update(block_rows=rows)
    # A draft's budgets may read a counter too, and a reader does not note that.
    if field.field.kind in PER_ROW and sheet.stage == "play":
        carry_over(sheet, scene, field.row.plan.id)


def as_cell(field: Filled, points: int) -> Cell:
    if field.field.kind == "die":
        return field.field.own_options[points].id
    return bool(points) if field.field.kind == "tick" else points


def track(scene: AnyScene, tracked: Tracked, cells: dict[str, Cell]) -> None:
    if tracked.on_table:
        table = scene.table
        scene.share(table.but(block_trackers=table.block_trackers | cells))
    elif scene.find(scene.game.sheet, scene.id) is None:
        raise Refusal(f"« {tracked.label} » se tient sur la fiche d’un personnage.")
    else:
        scene.update(block_trackers=scene.sheet.block_trackers | cells)


def pin_trackers(scene: AnyScene) -> None:
    """Store the trackers that still follow their start, so that a change has a recorded size."""
    reader = Reader.of(scene)
    for tracked in map(reader.thing, reader.definition.trackers):
        own = tracked.on_table or reader.sheet is not reader.game.blank_sheet
        if own and tracked.counted and tracked.stored(tracked.id) is None:
            with suppress(FormulaError):
                track(scene, tracked, {tracked.id: tracked.points()})


def add_row(
    scene: AnyScene, plan: List, name: str, entry: ListEntry | None, cells: dict[str, Cell]
) -> str:
    rows = scene.sheet.block_rows
    if len(rows) >= MAX_ROWS:
        raise Refusal(f"Une fiche garde {MAX_ROWS} lignes au plus, toutes listes confondues.")
    row = ListRow(ref=new_id("row")[:10], list=plan.id, name=name, cells=cells)
    scene.update(block_rows=(*rows, row.but(entry=entry.id) if entry else row))
    return row.ref


def remove_rows(scene: AnyScene, refs: list[str]) -> None:
    scene.update(block_rows=[row for row in scene.sheet.block_rows if row.ref not in refs])


def change(scene: AnyScene, place: Place, how: str, value: Scalar) -> None:
    """An effect, on the scene's subject. It stops at the bounds; only `spend` is ever refused."""
    reader = Reader.of(scene)
    if place.kind == "list":
        _change_list(scene, list_at(reader, place.id), how, shown(value))
    elif place.kind == "slot":
        _change_slots(scene, tracker_at(reader, place.id), place.part, how, value)
    elif place.kind == "stat":
        stat = (
            next((one for one in reader.stats.all if one.id == place.id), None)
            if reader.stats
            else None
        )
        if stat is None:
            raise Refusal(GONE)
        amount = _moved(stat, stat.stat.min, stat.stat.max, how, value)
        scene.put(scene.id, stat.npc.but(stats=stat.npc.stats | {stat.id: amount}))
    elif place.kind == "field":
        _change_field(scene, field_at(reader, place.id, place.part), how, value)
    elif (tracked := tracker_at(reader, place.id)).counted:
        amount = _moved(tracked, tracked.low(), tracked.high(), how, value)
        track(scene, tracked, {tracked.id: amount})
    else:
        _change_slots(scene, tracked, "", how, value)


def _moved(thing: Filled | Tracked | Rated, low: int, high: int, how: str, value: Scalar) -> int:
    amount, now = math.floor(number(value)), thing.points()
    if how == "spend" and now - amount < low:
        raise Refusal(
            f"{thing.label} : il en faut {figure(amount)}, et il en reste {figure(now - low)}."
        )
    wanted = {"set": amount, "add": now + amount}.get(how, now - amount)
    return max(low, min(high, wanted))


def _change_field(scene: AnyScene, field: Filled, how: str, value: Scalar) -> None:
    if field.steps:
        store(scene, field, as_cell(field, _moved(field, field.low(), field.high(), how, value)))
    elif field.field.kind == "choice":
        option = option_named(field.chosen.options, shown(value))
        if option is None and value != "":
            raise Refusal(f"{field.label} : « {shown(value)} » n’est pas un des choix.")
        store(scene, field, option.id if option else "")
    elif how == "add" and field.text():
        store(scene, field, f"{field.text()}, {shown(value)}")
    else:
        store(scene, field, shown(value) if how in ("set", "add") else "")


def _change_slots(scene: AnyScene, tracked: Tracked, start: str, how: str, value: Scalar) -> None:
    """`add` fills the first free box from `start` on, which is how a full row pushes upward."""
    slots = tracked.slots()
    first = next((place for place, slot in enumerate(slots) if slot.id == start), 0)
    named = [slot for slot in slots if not start or slot.label == slots[first].label]
    writes = tracked.tracker.kind == "slots"
    mark: Cell = (shown(value) if isinstance(value, str) else "✕") if writes else True
    if how == "set":
        cell = mark if value else ("" if writes else False)
        chosen = [slots[first]] if writes and value else named
        track(scene, tracked, {slot.key: cell for slot in chosen})
    elif how == "subtract":
        used = [slot for slot in reversed(named) if slot.filled][: _how_many(value)]
        track(scene, tracked, {slot.key: "" if writes else False for slot in used})
    else:
        free = [slot for slot in (named if how == "spend" else slots[first:]) if not slot.filled]
        if len(free) < _how_many(value) and how == "spend":
            raise Refusal(f"{tracked.label} : « {slots[first].label} » n’est plus libre.")
        if len(free) < _how_many(value):
            scene.note(f"{tracked.label} : plus de place pour « {shown(value)} »")
        track(scene, tracked, {slot.key: mark for slot in free[: _how_many(value)]})


def _how_many(value: Scalar) -> int:
    if isinstance(value, str):
        return int(bool(value))
    return max(0, math.floor(number(value)))


def _change_list(scene: AnyScene, listed: Listed, how: str, name: str) -> None:
    if how == "add":
        entry = next((one for one in listed.entries() if slug(one.name) == slug(name)), None)
        if name:
            add_row(scene, listed.plan, shorten(name, 120), entry, {})
        return
    rows = listed.members()
    if how != "set":
        rows = [row for row in rows if slug(row.label) == slug(name)][:1]
    if how == "spend" and not rows:
        raise Refusal(f"{listed.label} : il faut « {name} ».")
    remove_rows(scene, [row.id for row in rows])
