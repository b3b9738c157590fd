"""Undo: the state that there would have been without an entry, for its author or the GM."""

import hashlib
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules.changes import Conflict, Outdated
from rules.draft import Draft
from rules.engine.results import Result, conclude
from rules.errors import Refusal
from rules.history.undoing import plan
from rules.history.unwinding import Unwinding
from rules.history.worlds import States
from rules.records import Npc, Sheet, TableState
from rules.text import count
from sheets.access.seats import Seat, load_character, load_table
from sheets.accounts.models import User
from sheets.campaign.signals import seance_ended, story_revised
from sheets.journal import events, obstacles, versions
from sheets.journal.models import Change, Entry
from sheets.journal.perform import Performed, already_done, append, ends_seance, locked
from sheets.journal.reading import Reader

UNDONE, REDONE = "Annulé : ", "Rétabli : "


def undo(user: User, ref: str, key: str, together: str = "") -> Performed:
    """`together` is the token with which a refusal offered to undo the entries in the way too."""
    entry = Entry.objects.filter(ref=ref).first()
    if entry is None:
        raise Http404
    rows = list(entry.changes.order_by("pk"))
    with locked(lambda: _locate(user, entry, rows)) as seat:
        done = already_done(seat, key, lambda made: made.undoes_id == entry.pk)
        if done:
            return done
        reader = Reader(seat)
        if not reader.sees(entry, rows):
            raise Http404
        if not reader.may_undo(entry):
            raise PermissionDenied("Seuls son auteur et le MJ peuvent annuler une action.")
        entry.refresh_from_db()  # Another undo may have taken it along while this one waited.
        _check(seat, entry, rows)

        try:
            planned = plan(seat.app.rules, seat.world, partial(events.since, seat), entry.pk)
        except (Conflict, Outdated, events.TooOld) as cause:
            raise obstacles.uncertain(reader, entry, rows, cause) from None
        others = list(Entry.objects.filter(pk__in=planned.in_the_way).order_by("pk"))
        if others:
            allowed = all(_may_take_along(reader, other) for other in others)
            token = _token(others) if allowed else ""
            if not token or together != token:
                raise obstacles.in_the_way(reader, entry, rows, others, token)

        draft = _draft(seat, rows, planned.states)
        try:
            result = _conclude(draft, entry, rows, len(others))
        except Conflict as cause:
            raise obstacles.uncertain(reader, entry, rows, cause) from None
        done = append(seat, draft, result, entry.action, key, undoes=entry, script=events.EXACT)
        Entry.objects.filter(pk__in=planned.in_the_way).update(undone_with=done.entry)
        if ends_seance(result):
            seance_ended.send(Entry, table_id=seat.scope)
        elif seat.table and seat.table.seance > 1:
            story_revised.send(Entry, table_id=seat.scope)
        return done


def _token(entries: list[Entry]) -> str:
    """Consent holds for the entries that were named, and for no other."""
    return hashlib.sha256(" ".join(entry.ref for entry in entries).encode()).hexdigest()[:16]


def _may_take_along(reader: Reader, entry: Entry) -> bool:
    rows = list(entry.changes.all())
    if entry.final or not reader.may_undo(entry) or reader.has_moved(entry, rows):
        return False
    return reader.seat.is_arbiter or not any(_skips_review(reader.seat, row) for row in rows)


def _draft(seat: Seat, rows: list[Change], states: States) -> Draft:
    draft = seat.draft()
    # The undo joins the history of each sheet that the entry is in, changed or not.
    for row in rows:
        key = (row.kind, row.record)
        record = draft.original(key) if row.kind in (Sheet.record_kind, Npc.record_kind) else None
        if record is None:
            continue
        draft.edits[key] = record
        if row.summary and not row.empty and key not in states:
            draft.notes[key] = ["Rien ne change : sans cette action, on en serait au même point"]
    draft.edits |= states
    return draft


def _conclude(draft: Draft, entry: Entry, rows: list[Change], others: int) -> Result:
    redoes = entry.undoes_id is not None and not events.restoring([entry])
    said = entry.sentence
    if entry.undoes_id:
        said = said.removeprefix(UNDONE if redoes else REDONE)
    draft.public, draft.whispered, draft.secret = entry.public, entry.whispered, entry.secret
    if not entry.public and _has_new_readers(draft, rows):
        draft.secret, said = False, "une action plus ancienne"
    if others:
        said += f", avec {count(others, 'action qui en dépend', 'actions qui en dépendent')}"
    return conclude(draft, (REDONE if redoes else UNDONE) + said, entry.topic, undoing=True)


def _has_new_readers(draft: Draft, rows: list[Change]) -> bool:
    """Whether the undo changes something for people who may not read the entry itself."""
    readers = {(row.audience, row.character_id or "") for row in rows}
    if any(audience == "table" for audience, _ in readers):
        return False
    for key, new in draft.edits.items():
        old = draft.original(key)
        record = new or old
        # The order that players see tells its own story, in `publish_order`.
        if record is None or new == old or isinstance(record, TableState):
            continue
        holder = record.holder(key[1])
        audience = "owner" if draft.whispered and holder else record.audience()
        if record.audience() != "gm" and not readers & {(audience, holder), ("sheet", holder)}:
            return True
    return False


def _locate(user: User, entry: Entry, rows: list[Change]) -> Seat:
    if entry.table_id:
        return load_table(user, entry.table_id)
    return load_character(user, next((row.character_id for row in rows if row.character_id), ""))


def _check(seat: Seat, entry: Entry, rows: list[Change]) -> None:
    if entry.final:
        if _precedes_a_version(seat, entry):
            raise Refusal("Le jeu a changé de version depuis : cela ne s’annule plus.")
        raise Refusal("Création, changement de table ou personnage effacé : cela ne s’annule pas.")
    if entry.undone_with_id or Entry.objects.filter(undoes=entry).exists():
        raise Refusal("Cette action est déjà annulée.")
    if Reader(seat).has_moved(entry, rows):
        raise Refusal("Un personnage a changé de table depuis : cela ne s’annule plus.")
    if not seat.is_arbiter and any(_skips_review(seat, row) for row in rows):
        raise Refusal("Annuler cela changerait une création déjà terminée. Voyez avec le MJ.")


def _precedes_a_version(seat: Seat, entry: Entry) -> bool:
    later = Entry.objects.filter(table=seat.table, pk__gte=entry.pk, action=versions.ACTION)
    if seat.table is None:
        later = later.filter(changes__character=seat.subject)
    return later.exists()


def _skips_review(seat: Seat, row: Change) -> bool:
    """Whether undoing would put in play a sheet that the end of creation never checked.

    Budgets only count at creation, so nothing would flag it afterwards.
    """
    if row.kind != Sheet.record_kind or not row.before or not row.after:
        return False
    character = seat.world.character(row.record)
    if character is None or character.owner_id != seat.user.pk:
        return False
    later = Change.objects.filter(record=row.record, kind=row.kind, entry__gt=row.entry_id)
    if "creation" not in (row.before.get("stage"), row.after.get("stage")):
        then = later.filter(before__has_key="stage").order_by("entry").first()
        made_in_creation = then and then.before and then.before["stage"] == "creation"
        return bool(made_in_creation) and character.stage != "creation"
    left: dict[str, object] = {}
    unwinding = Unwinding(seat.app.rules, seat.world)
    try:
        for one in later.order_by("-entry"):
            left |= unwinding.whole(one.stored, one.cuts).before or {}
    except (Conflict, Outdated):
        return True
    now = seat.scene.of(row.record).sheet.dump()
    return any(now[name] != value for name, value in left.items() if name != "house")
