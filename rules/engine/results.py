"""Closing a draft: what changed, in words, and who may read each part."""

from dataclasses import dataclass
from typing import Any

from rules.book import Book
from rules.changes import Change
from rules.draft import Draft, Key
from rules.engine.house_copies import follow_house_edits, with_house_copies
from rules.engine.secrecy import keep_secret
from rules.fight import publish_order
from rules.records import Audience, Record, Sheet
from rules.rolls import Roll


@dataclass(frozen=True)
class Row:
    """One record's part in an entry."""

    change: Change
    state: Record | None
    audience: Audience
    holder: str
    title: str
    summary: str
    gauges: dict[str, int]
    """The main trackers after the change, when one of them moved."""


@dataclass(frozen=True)
class Result:
    sentence: str
    topic: str
    rows: list[Row]
    public: bool
    secret: bool
    typed: bool
    roll: str

    @property
    def idle(self) -> bool:
        """Nothing changed and nothing was said, so there is nothing to record."""
        quiet = all(row.change.empty and not row.summary for row in self.rows)
        return quiet and not self.public


def conclude(draft: Draft, sentence: str, topic: str, *, undoing: bool = False) -> Result:
    if draft.secret and not undoing:
        keep_secret(draft)
    follow_house_edits(draft)
    publish_order(draft)
    for key, record in list(draft.edits.items()):
        if isinstance(record, Sheet) and record != draft.original(key):
            draft.edits[key] = with_house_copies(draft, key[1], record)
    # Once for all rows: finding the book goes through every edit, and a pack makes thousands.
    table_book = draft.book()
    rows = [
        _row(draft, change, record, table_book)
        for change in draft.changes()
        if (
            record := draft.edits[change.kind, change.id]
            or draft.original((change.kind, change.id))
        )
    ]
    rolls = [row.change for row in rows if isinstance(row.state, Roll)]
    # An entry that rolls, and also revises an earlier slip, is about its own roll.
    rolls = [change for change in rolls if change.before is None] or rolls
    return Result(
        sentence=sentence,
        topic=topic,
        rows=rows,
        public=draft.public and not draft.secret and not draft.whispered,
        secret=draft.secret,
        typed=draft.dice.typed and bool(draft.dice.faces),
        roll=rolls[-1].id if rolls else "",
    )


def _row(draft: Draft, change: Change, record: Record, table_book: Book[Any]) -> Row:
    key: Key = (change.kind, change.id)
    old, new = draft.original(key), draft.edits[key]
    lines: list[str] = []
    gauges: dict[str, int] = {}
    if isinstance(new, Sheet):
        book = draft.book(change.id, new)
        if isinstance(old, Sheet) and not change.empty:
            lines = draft.game.describe(old, new, book)
        if lines or old is None or "stage" in (change.after or {}):
            gauges = {gauge.id: gauge.value for gauge in draft.game.gauges(new, book)}
    elif new is not None and not change.empty:
        lines = draft.game.describe_record(old, new, table_book)
    audience = "gm" if draft.secret else record.audience()
    if draft.whispered and audience in ("sheet", "table"):
        audience = "owner" if record.holder(change.id) else "gm"
    summary = " ; ".join(lines + draft.notes.get(key, []))
    return Row(change, new, audience, record.holder(change.id), record.title(), summary, gauges)
