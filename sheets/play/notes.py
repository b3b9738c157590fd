"""Reading and saving notes. On a conflict both texts are kept."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from sheets.access.audience import topics
from sheets.access.seats import Seat
from sheets.characters.models import Note
from sheets.common.addresses import address
from sheets.live.publishing import tell
from sheets.quotas import space
from sheets.storage.queries import prepared

_LABELS = {
    Note.SHEET: ("Notes", "Lues par le MJ, et par qui peut lire la fiche."),
    Note.PRIVATE: ("Notes privées", "Pour vous uniquement : le MJ ne les voit pas."),
    Note.GM: ("Notes du MJ", "Les joueurs ne les voient pas."),
}


@dataclass(frozen=True)
class Shown:
    note: Note
    label: str
    hint: str
    url: str


def _kinds(seat: Seat) -> list[str]:
    """The notes that this user may read here."""
    allowed = {
        Note.SHEET: seat.character is not None,
        # A GM can reopen a guest's seat, so private notes need a password.
        Note.PRIVATE: seat.is_owner and not seat.user.is_guest,
        Note.GM: seat.is_gm,
    }
    return [kind for kind, may in allowed.items() if may]


def blank(kind: str, character: str | None, table: str | None = None) -> Note:
    slot = f"{kind}:{table or ''}:{character or ''}"
    return Note(slot=slot, kind=kind, character_id=character, table_id=table)


def _blank(seat: Seat, kind: str) -> Note:
    character = seat.character.pk if seat.character else None
    return blank(kind, character, seat.scope if kind == Note.GM else None)


@prepared
def _stored(slots: list[str]) -> QuerySet[Note]:
    return Note.objects.filter(slot__in=slots)


def shown(seat: Seat) -> dict[str, Shown]:
    wanted = [_blank(seat, kind) for kind in _kinds(seat)]
    stored = {note.slot: note for note in _stored([note.slot for note in wanted])}
    route, id = ("notes", seat.character.pk) if seat.character else ("table-notes", seat.scope)
    return {
        note.kind: Shown(
            stored.get(note.slot, note), *_LABELS[note.kind], address(route, id, note.kind)
        )
        for note in wanted
    }


def about_absent(seat: Seat) -> QuerySet[Note]:
    """For the GM: their notes on the players' characters that are no longer at the table."""
    found = Note.objects.filter(kind=Note.GM, table=seat.place).exclude(subject="")
    found = found.exclude(text="", rival="")
    away = Q(character=None) | ~Q(character__table=seat.place)
    return found.filter(away).order_by("subject", "pk")


def _load(seat: Seat, kind: str) -> Note:
    if kind not in _LABELS:
        raise Http404
    if kind not in _kinds(seat):
        raise PermissionDenied("Ces notes ne sont pas les vôtres.")
    note = _blank(seat, kind)
    return Note.objects.filter(slot=note.slot).first() or note


def save(seat: Seat, kind: str, text: str, version: str, writer: str, key: str) -> None:
    """Call it under the seat's lock."""
    note = _load(seat, kind)
    before = space.size_of(note)
    if not note.write(text, version, writer, key):
        return
    _store(seat, note)
    if not space.has_grown(before, space.size_of(note)):
        return
    if kind == Note.GM:
        space.check_table(seat.scope)
    else:
        space.check_character(seat.subject)


def settle(seat: Seat, kind: str, *, merge: bool, seen: str) -> None:
    note = _load(seat, kind)
    note.settle(merge=merge, seen=seen)
    _store(seat, note)


def _store(seat: Seat, note: Note) -> None:
    note.save()
    if note.kind == Note.PRIVATE:
        readers = [f"{seat.scope}:{seat.user.pk}"]
    else:
        readers = topics(seat.scope, "gm" if note.kind == Note.GM else "sheet", seat.character)
    tell(readers, note.character_id or seat.scope)
