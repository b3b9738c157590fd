"""Between a stored character and its file."""

from django.db import transaction

from rules.draft import new_id
from rules.files import portrait
from rules.files.character import CharacterFile
from rules.moves.leaving import as_it_would_leave
from rules.records import Sheet
from sheets.access.audience import topics
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.characters.models import Character, Note, Portrait
from sheets.journal.arrivals import add_character
from sheets.live.publishing import tell
from sheets.play import notes
from sheets.tables import definitions


def file_of(seat: Seat, *, private: bool = False) -> CharacterFile:
    """What this user may read of the seat's character. Private notes also need asking for."""
    texts = {kind: shown.note.text for kind, shown in notes.shown(seat).items()}
    image = image_of(seat.subject)
    return CharacterFile(
        seat.app.rules,
        as_it_would_leave(seat.scene),
        texts[Note.SHEET],
        texts.get(Note.PRIVATE, "") if private else "",
        portrait.to_text(image),
    )


def seat_of(table: Seat, character: Character) -> Seat:
    """The same user before one of the table's characters, without loading the table again."""
    seat = Seat(table.user, table.table, character, table.is_gm)
    seat.world = table.world
    return seat


@transaction.atomic
def create(user: User, file: CharacterFile, table: str, role: str, key: str) -> Character:
    """A new character, once per key. With a `role`, it is the table's own."""
    sheet = cast_as(file.sheet, role)
    sentence = f"Import de la fiche : {sheet.name}"
    app = definitions.keep(file.game)
    made = add_character(user, app, sheet, table=table, owned=not role, sentence=sentence, key=key)
    private = file.private_notes if keeps_private_notes(user, role) else ""
    for kind, text in ((Note.SHEET, file.notes), (Note.PRIVATE, private)):
        note = notes.blank(kind, made.pk)
        if text and not Note.objects.filter(slot=note.slot).exists():
            note.text = text
            note.save()
    if file.portrait and not made.portrait_tag:
        set_portrait(made, portrait.from_text(file.portrait))
    return made


def cast_as(sheet: Sheet, role: str) -> Sheet:
    sheet = sheet.but(npc=role in ("pnj", "reserve"))
    if role == "reserve":
        return sheet.but(casting=sheet.casting.but(away=True))
    return sheet


def keeps_private_notes(user: User, role: str) -> bool:
    """They would pass to whoever takes a guest's seat or the table's character."""
    return not role and not user.is_guest


def image_of(character: Character) -> bytes:
    stored = (
        Portrait.objects.filter(character=character).first() if character.portrait_tag else None
    )
    return bytes(stored.image) if stored else b""


def set_portrait(character: Character, image: bytes) -> None:
    """Empty bytes remove it. Call it under the character's lock."""
    Portrait.objects.filter(character=character).delete()
    if image:
        Portrait.objects.create(character=character, image=image)
    Character.objects.filter(pk=character.pk).update(portrait_tag=new_id() if image else "")
    scope = character.table_id or character.pk
    tell(topics(scope, "table" if character.is_known else "gm", character), character.pk)
