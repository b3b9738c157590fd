"""Undo: the inverse of what an entry recorded, whole and once, by its author or the GM."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from rules import changes, engine
from rules.errors import Refusal
from rules.records import Sheet
from rules.text import listing
from sheets.accounts.models import User
from sheets.journal.models import Change, Entry
from sheets.journal.perform import Performed, already_done, append, locked
from sheets.journal.reading import Reader
from sheets.tables.access import Seat, load_character, load_table

UNDONE, REDONE = "Annulé : ", "Rétabli : "


def undo(user: User, ref: str, key: str) -> Performed:
    entry = Entry.objects.filter(ref=ref).first()
    if entry is None:
        raise Http404
    rows = list(entry.changes.order_by("pk"))
    with locked(lambda: _locate(user, entry, rows)) as seat:
        if done := already_done(seat, key):
            return done
        reader = Reader(seat)
        if not reader.sees(entry, rows):
            raise Http404
        if not reader.may_undo(entry):
            raise PermissionDenied("Seuls son auteur et le MJ peuvent annuler une action.")
        _check(seat, entry, rows)
        draft = seat.draft()
        draft.public, draft.whispered, draft.secret = entry.public, entry.whispered, entry.secret
        recorded = [changes.Change(row.kind, row.record, row.before, row.after) for row in rows]
        try:
            result = engine.undo(draft, recorded, _sentence(entry), entry.topic)
        except changes.Conflict as conflict:
            raise Refusal(_in_the_way(reader, entry, conflict)) from None
        return append(seat, draft, result, entry.action, key, undoes=entry)


def _locate(user: User, entry: Entry, rows: list[Change]) -> Seat:
    if entry.table_id:
        return load_table(user, entry.table_id)
    return load_character(user, next((row.character_id for row in rows if row.character_id), ""))


def _check(seat: Seat, entry: Entry, rows: list[Change]) -> None:
    if entry.final:
        raise Refusal("Création, changement de table ou personnage effacé : cela ne s’annule pas.")
    if Entry.objects.filter(undoes=entry).exists():
        raise Refusal("Cette action est déjà annulée.")
    for id in {row.character_id for row in rows if row.character_id}:
        character = seat.world.character(id)
        if character is None or character.undo_floor > entry.pk:
            raise Refusal("Un personnage a changé de table depuis : cela ne s’annule plus.")
    if not seat.is_arbiter and any(_skips_review(seat, row) for row in rows):
        raise Refusal("Annuler cela changerait une création déjà terminée. Voyez avec le MJ.")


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
    for before in later.order_by("-entry").values_list("before", flat=True):
        left |= before or {}
    now = seat.scene.of(row.record).sheet.dump()
    return any(now[name] != value for name, value in left.items() if name != "house")


def _sentence(entry: Entry) -> str:
    if entry.undoes_id and entry.sentence.startswith(UNDONE):
        return REDONE + entry.sentence.removeprefix(UNDONE)
    return UNDONE + (entry.sentence.removeprefix(REDONE) if entry.undoes_id else entry.sentence)


def _in_the_way(reader: Reader, entry: Entry, conflict: changes.Conflict) -> str:
    """Name the later entries that touched the same thing, as far as this reader may know."""
    later = Change.objects.filter(record=conflict.id, kind=conflict.kind, entry__gt=entry)
    later = later.filter(entry__undone_by=None).select_related("entry").order_by("-entry")
    seen = [row for row in later[:100] if reader.sees_change(row.entry, row)]
    sentences = [
        f"« {row.entry.sentence} »"
        for row in seen
        if row.before != row.after
        and not (row.entry.undoes_id and row.entry.undoes_id > entry.pk)
        and (not conflict.field or row.after is None or conflict.field in row.after)
    ]
    if not sentences:
        return "Impossible d’annuler : une autre action en dépend. Voyez avec le MJ."
    return f"Impossible d’annuler. {conflict} Annulez d’abord {listing(sentences[:3])}."
