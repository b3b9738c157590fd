"""The red part of a preview: who would die or leave the game, and how to avoid it."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from rules import engine
from rules.engine.results import Row
from rules.errors import Refusal
from rules.fates import WayOut, new_fate
from rules.scene import Scene
from sheets.access.audience import may_read
from sheets.access.seats import Seat


@dataclass(frozen=True)
class Fatal:
    lines: tuple[str, ...]
    """« Maud meurt »."""
    way_out: WayOut | None = None


def fatal(seat: Seat, intent: engine.Intent, rows: list[Row]) -> Fatal | None:
    """`rows` are those that the seat may read, so a warning tells of no other sheet."""
    draft = seat.draft()
    doomed, lines = [], []
    for row in rows:
        fate = new_fate(draft, row.change.id, row.state)
        if fate:
            doomed.append(row.change.id)
            lines.append(f"{row.title} {fate}")
    if not doomed:
        return None
    way_out = draft.game.way_out(Scene(draft, intent.subject), intent.action, doomed)
    return Fatal(tuple(sorted(lines)), way_out)


def foreseen(seat: Seat, intent: engine.Intent) -> Fatal | None:
    """For a button that has no form to show a preview."""
    try:
        result = engine.preview(seat.draft(), intent)
    except Refusal:
        return None
    return fatal(seat, intent, readable(seat, result.rows)) if result else None


def readable(seat: Seat, rows: Iterable[Row]) -> list[Row]:
    return [
        row
        for row in rows
        if may_read(seat, row.audience, seat.world.character(row.holder) if row.holder else None)
    ]


def way_out_url(path: str, intent: engine.Intent, way_out: WayOut, back: str) -> str:
    """`path` is the fatal action's address, and `back` the page to return to without scripts."""
    args = dict(way_out.args)
    if way_out.action == intent.action:
        args = {**intent.args, **args}
        if intent.prompt:
            args |= {"_prompt": intent.prompt, "_offer": intent.offer}
    if back:
        args["_next"] = back
    actions = path.rstrip("/").rpartition("/")[0]
    return f"{actions}/{way_out.action}/?{urlencode(args, doseq=True)}"
