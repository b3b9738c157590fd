"""Who an action would kill or take out of play, so that its preview can say so."""

from dataclasses import dataclass, field
from typing import Any

from rules.book import Book
from rules.draft import Draft
from rules.records import Npc, Record, Sheet
from rules.state import Json

DIES = "meurt"
RETIRES = "quitte le jeu"


@dataclass(frozen=True)
class WayOut:
    """A form to open in place of one that would kill or retire someone."""

    label: str
    action: str
    """It has the same subject as the fatal action. If it is that action, its arguments are kept."""
    args: Json = field(default_factory=dict)


def new_fate(draft: Draft, id: str, after: Record | None) -> str:
    """What befalls the record `id` if it becomes `after`, such as « meurt »; mostly nothing."""
    if not isinstance(after, Sheet | Npc):
        return ""
    before = draft.original((after.record_kind, id))
    if before is None:
        return ""
    book = draft.book(id, after if isinstance(after, Sheet) else None)
    fate = _fate(draft, after, book)
    return "" if fate == _fate(draft, before, book) else fate


def _fate(draft: Draft, record: Record, book: Book[Any]) -> str:
    if isinstance(record, Npc):
        return draft.game.npc_fate(record)
    if not isinstance(record, Sheet) or record.stage == "creation":
        return ""
    if record.stage == "retired":
        return RETIRES
    return draft.game.fate(record, book)
