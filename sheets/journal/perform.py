"""The only writer of game state.

Each write locks the table or the lone character, then loads and authorises, applies the rules and
appends one entry, all in one transaction. Listeners hear of it on commit.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from rules import engine, milestones
from rules.cast import public_side
from rules.dice import Dice
from rules.draft import Draft, new_id
from rules.engine import expiry
from rules.engine.results import Result, Row
from rules.errors import Refusal
from rules.history.cuts import shortened
from rules.history.scripts import record
from rules.records import House, Npc, Sheet, TableState
from rules.state import Json
from rules.text import searchable
from sheets.access.audience import topics
from sheets.access.seats import Seat
from sheets.campaign.signals import seance_ended
from sheets.characters.models import Character
from sheets.journal import replies, stale, summons
from sheets.journal.events import script_of
from sheets.journal.models import Change, Entry
from sheets.journal.signals import appended
from sheets.live.publishing import tell_each
from sheets.storage.queries import prepared
from sheets.storage.world import stores
from sheets.tables.models import Table

Locate = Callable[[], Seat]
"""Loads and authorises, or raises. Only a call made under the lock counts."""


@dataclass(frozen=True)
class Performed:
    seat: Seat
    entry: Entry | None
    """None when the intent changed nothing."""
    changes: list[Change]
    current: bool = False
    """Whether the seat's world already holds the new state."""


def _lock(model: type[Model], id: str) -> None:
    list(model._base_manager.select_for_update(no_key=True).filter(pk=id).values_list("pk"))


@prepared
def _lock_table_of(character: str) -> QuerySet[Any, str]:
    tables = Table._base_manager.select_for_update(no_key=True, of=("self",))
    return tables.filter(characters=character).values_list("pk", flat=True)


@contextmanager
def locked(locate: Locate, character: str = "") -> Iterator[Seat]:
    """Naming the seat's `character` saves loading it once just to find its table."""
    # SQLite's immediate transaction is already the only writer.
    locks = connection.features.has_select_for_update
    with transaction.atomic():
        held = next(iter(_lock_table_of(character)), "") if locks and character else ""
        seat = locate()
        while locks and held != seat.scope:
            held = seat.scope
            _lock(Table if seat.table else Character, held)
            seat = locate()
        yield seat


@prepared
def _keyed(author: str, key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(author=author, key=key)


def already_done(
    seat: Seat, key: str, same: Callable[[Entry], bool] | None = None
) -> Performed | None:
    """The entry that this key made. One for another request would pass for its success."""
    for entry in _keyed(seat.user.pk, key):
        if same and not same(entry):
            raise Refusal(
                "Ce bouton a déjà servi à une autre action : celle-ci n’est pas appliquée. "
                "Rechargez la page, puis recommencez."
            )
        return Performed(seat, entry, list(entry.changes.order_by("pk")))
    return None


def _made_by(entry: Entry, seat: Seat, intent: engine.Intent) -> bool:
    if entry.undoes_id or entry.action != intent.action:
        return False
    if not seat.character and entry.table_id != seat.scope:
        return False
    script = script_of(entry)
    return script is None or script.asks(intent)


def perform(
    locate: Locate,
    intent: engine.Intent,
    key: str,
    dice: Dice | None = None,
    character: str = "",
    *,
    check: Callable[[Seat], None] | None = None,
) -> Performed:
    """Apply an intent once per key, or raise `Refusal` and change nothing.

    `check` may refuse it too. It runs under the lock, unless the key is already applied.
    """
    with locked(locate, character) as seat:
        done = already_done(seat, key, lambda entry: _made_by(entry, seat, intent))
        if done:
            return done
        if check:
            check(seat)
        draft = seat.draft(dice or Dice())
        result, script = record(draft, intent)
        if result.idle:
            return Performed(seat, None, [], current=True)
        done = append(seat, draft, result, intent.action, key, script=script.dump())
        if ends_seance(result):
            seance_ended.send(Entry, table_id=seat.scope)
        expired = stale.after(seat, result)
        if not expired:
            return done
        _expire(locate(), expired)
        return replace(done, current=False)


def ends_seance(result: Result) -> bool:
    for row in result.rows:
        before = row.change.before or {}
        if isinstance(row.state, TableState) and "seance" in before:
            return bool(row.state.seance > before["seance"])
    return False


def _expire(seat: Seat, prompts: list[str]) -> None:
    """In an entry of its own, so that the action before it tells and undoes only what it did."""
    draft = seat.draft()
    draft.prompts([seat.character.pk] if seat.character else None)  # One query for all of them.
    append(seat, draft, expiry.expire(draft, prompts), expiry.ACTION)


def append(
    seat: Seat,
    draft: Draft,
    result: Result,
    action: str,
    key: str = "",
    *,
    final: bool = False,
    undoes: Entry | None = None,
    script: str = "",
) -> Performed:
    """Write a concluded draft and its entry. Call it under the seat's lock."""
    recast = any(_alters_cast(draft, row, action) for row in result.rows)
    reached = [
        milestones.of_edit(draft, (row.change.kind, row.change.id), row.state)
        for row in result.rows
    ]
    for row in result.rows:
        _write(seat, row)
    if any(_alters_book(row) for row in result.rows):
        Table.objects.filter(pk=seat.scope).update(revision=new_id())
    entry = Entry(
        table=seat.table,
        author=seat.user,
        key=key or new_id(),
        action=action,
        topic=result.topic,
        sentence=result.sentence,
        words=searchable(result.sentence),
        public=result.public,
        whispered=draft.whispered,
        secret=result.secret,
        by_gm=seat.is_gm,
        typed=result.typed,
        roll=result.roll,
        final=final,
        undoes=undoes,
        script=script,
    )
    entry.save(force_insert=True)
    rows = zip(result.rows, reached, strict=True)
    changes = Change.objects.bulk_create([_change(entry, row, told) for row, told in rows])
    _notify(seat, result, key, everyone=result.public or recast)
    replies.send(seat, draft, result, entry)
    summons.follow(seat, result)
    appended.send(Entry, seat=seat, entry=entry, result=result)
    current = all(isinstance(row.state, Sheet) for row in result.rows)
    for row in result.rows if current else ():
        assert row.state is not None
        seat.world.remember(row.change.id, row.state)
    return Performed(seat, entry, changes, current)


def _alters_book(row: Row) -> bool:
    ruled = isinstance(row.state, TableState) and "rulings" in (row.change.after or {})
    return ruled or row.change.kind == House.record_kind


def _alters_cast(draft: Draft, row: Row, action: str) -> bool:
    """Whether « Qui est qui » changes, which it may do by an entry that no player reads."""
    if not isinstance(row.state, Sheet | Npc | None) or row.audience != "gm":
        return False
    if action == "deplacer":  # Its sheet goes to the bin, or comes back.
        return public_side(row.state) is not None
    return public_side(row.state) != public_side(draft.original((row.change.kind, row.change.id)))


def _write(seat: Seat, row: Row) -> None:
    change, world = row.change, seat.world
    store = stores(seat.app)[change.kind]
    if change.empty:
        return
    if row.state is None or change.after is None:
        store.delete(world, change.id)
    elif change.before is None or world.get(store.state, change.id) is None:
        store.create(world, change.id, row.state.dump())
    else:
        store.update(world, change.id, change.after)
        store.expect(change.id, row.state.dump(), row.state)


def _change(entry: Entry, row: Row, reached: Json | None) -> Change:
    stored, cuts = shortened(row.change)
    return Change(
        entry=entry,
        kind=row.change.kind,
        record=row.change.id,
        character_id=row.holder or None,
        audience=row.audience,
        before=stored.before,
        after=stored.after,
        cuts=cuts or None,
        title=row.title[:200],
        summary=row.summary,
        words=searchable(f"{row.title[:200]} {row.summary}") if row.summary else "",
        gauges=row.gauges,
        milestones=reached,
    )


def _notify(seat: Seat, result: Result, key: str, *, everyone: bool) -> None:
    news: dict[str, list[str]] = {f"{seat.scope}:all": [seat.scope]} if everyone else {}
    for row in result.rows:
        character = seat.world.character(row.holder) if row.holder else None
        audience = row.audience
        # Everyone at the table sees a character's name and whether it is in play.
        listed = {"name", "stage"} & (row.change.after or {}).keys()
        if isinstance(row.state, Sheet) and audience == "sheet" and listed:
            audience = "table"
        # Undoing a secret may move the order that they see.
        if isinstance(row.state, TableState) and not row.change.empty:
            audience = "table"
        for topic in topics(seat.scope, audience, character):
            news.setdefault(topic, []).append(row.change.id)
    tell_each(news, key)
