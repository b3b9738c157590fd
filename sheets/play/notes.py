"""Reading and saving notes. On a conflict both texts are kept."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from rules.errors import Refusal
from rules.files.limits import MAX_NOTES
from rules.text import clean
from sheets.access.audience import topics
from sheets.access.seats import Seat
from sheets.characters.models import Note
from sheets.common.addresses import address
from sheets.live.publishing import tell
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
    note, text = _load(seat, kind), clean(text)
    if len(text) > MAX_NOTES:
        raise Refusal(f"Ces notes font {len(text)} caractères : la limite est de 100 000.")
    # A field's keys are its writer and the time: a save delayed past the next one is out of date.
    late = all(one.startswith(f"{writer}-") for one in (key, note.key)) and key < note.key
    # Ending a conflict adds the other text after the one that this key saved.
    if key == note.key and not f"{note.text}\n\n".startswith(f"{text}\n\n"):
        raise Refusal("Cet envoi a déjà servi à un autre texte : celui-ci n’est pas enregistré.")
    if text == note.text or key == note.key or late:
        return
    if version != str(note.version) and not (writer and writer == note.writer) and note.text:
        note.rival = _with_displaced_text(note)
    note.text, note.writer, note.key = text, writer[:64], key
    _store(seat, note)


def _with_displaced_text(note: Note) -> str:
    """The other version, once the present text joins it. It has the same limit as the notes."""
    if not note.rival:
        return note.text
    rival = f"{note.rival}\n\n{note.text}"
    if len(rival) > MAX_NOTES:
        raise Refusal(
            "Ces notes ont changé entre-temps, et leur autre version dépasserait 100 000 "
            "caractères : votre texte n’est pas enregistré. Copiez-le, puis réunissez ou écartez "
            "l’autre version."
        )
    return rival


def settle(seat: Seat, kind: str, *, merge: bool, seen: str) -> None:
    """End a conflict: append the other text, or put it aside. `seen` is its length on screen."""
    note = _load(seat, kind)
    if not merge and note.rival and seen != str(len(note.rival)):
        raise Refusal("L’autre version vient de changer : relisez-la avant de l’écarter.")
    if merge and note.rival:
        if len(note.text) + len(note.rival) + 2 > MAX_NOTES:
            raise Refusal("Réunis, les deux textes dépasseraient 100 000 caractères.")
        note.text, note.writer = f"{note.text}\n\n{note.rival}", ""
    note.rival = ""
    _store(seat, note)


def _store(seat: Seat, note: Note) -> None:
    note.version += 1
    note.save()
    if note.kind == Note.PRIVATE:
        readers = [f"{seat.scope}:{seat.user.pk}"]
    else:
        readers = topics(seat.scope, "gm" if note.kind == Note.GM else "sheet", seat.character)
    tell(readers, note.character_id or seat.scope)
