"""All of a table's data, or of an account's, as a ZIP of files that Tablée can import again."""

import io
import zipfile
from collections.abc import Iterator

from rules.definitions import files as definition_files
from rules.files import character, csv_text, json_text
from rules.files.archive import journal, layout, writing
from rules.files.names import file_name
from rules.state import Json
from sheets.access.pages import binned_pages, readable_pages
from sheets.access.seats import Seat, load_table
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.exchange.characters import file_of
from sheets.exchange.describing import describe, whole_journal
from sheets.play import notes

Files = Iterator[tuple[str, bytes]]
_VERSION = 1


def of_table(seat: Seat) -> bytes:
    """For its GM. Players' private notes are not in it."""
    return _zipped(_table(seat))


def of_account(user: User) -> bytes:
    return _zipped(_account(user))


def _zipped(files: Files) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return output.getvalue()


def _within(folder: str, files: Files) -> Files:
    return ((folder + name, content) for name, content in files)


def _account(user: User) -> Files:
    seats = [load_table(user, one.table_id) for one in user.memberships.order_by("joined")]
    data: Json = {"format": "tablee.account", "version": _VERSION, "name": user.name}
    data |= {"email": user.email, "joined": user.date_joined.isoformat()}
    data["tables"] = [{"name": s.place.name, "game": s.place.game, "gm": s.is_gm} for s in seats]
    yield "compte.json", json_text.dumps(data)
    owned = Character.with_deleted.filter(owner=user).select_related("table").order_by("created")
    for number, one in enumerate(owned, start=1):
        folder = layout.folder("corbeille" if one.deleted else "personnages", number, one.name)
        seat = Seat(user, one.table, one)
        yield from _within(folder, _character(seat))
        yield f"{folder}journal.csv", _journal(seat, one.pk)
    yield from _projects(user)
    for number, seat in enumerate(seats, start=1):
        files = _table(seat) if seat.is_gm else _as_a_player(seat)
        yield from _within(layout.folder("tables", number, seat.place.name), files)


def _projects(user: User) -> Files:
    """Those in the bin too."""
    for number, project in enumerate(user.projects.order_by("created"), start=1):
        folder = layout.folder("atelier", number, project.name)
        yield f"{folder}brouillon.toml", _definition(project.draft)
        if project.replaced:
            yield f"{folder}brouillon-mis-de-cote.toml", _definition(project.replaced)
        rows = [["Version", "Date", "Note"]]
        for version in project.versions.order_by("number"):
            yield f"{folder}version-{version.number}.toml", _definition(version.definition.data)
            rows.append([str(version.number), version.created.isoformat(), version.note])
        yield f"{folder}versions.csv", csv_text.write(rows)


def _definition(data: Json) -> bytes:
    return definition_files.write(definition_files.parse(data))


def _table(seat: Seat) -> Files:
    table = describe(seat)
    table.journal = whole_journal(seat)
    seated = seat.place.memberships.select_related("user").order_by("joined")
    members = [layout.Member(name=one.user.name, gm=one.is_gm) for one in seated]
    return writing.files(table, members)


def _as_a_player(seat: Seat) -> Files:
    """A group page has no secret and no record of who wrote what, so each goes whole."""
    yield "journal.csv", _journal(seat)
    pages = readable_pages(seat).filter(of_group=True) | binned_pages(seat)
    for number, page in enumerate(pages.order_by("created", "pk"), start=1):
        folder = layout.folder("pages-du-groupe", number, page.title)
        yield f"{folder}page.md", page.text.encode()
        if page.rival:
            yield f"{folder}autre-version.md", page.rival.encode()
        for picture in page.pictures.all():
            yield f"{folder}{picture.pk}.jpg", bytes(picture.image)


def _character(seat: Seat) -> Files:
    yield "fiche.json", character.write(file_of(seat, private=True))
    yield from _notes(seat)


def _notes(seat: Seat) -> Files:
    """What the character file has no place for: the GM's notes, and texts left in conflict."""
    for kind, shown in notes.shown(seat).items():
        if kind == shown.note.GM and shown.note.text:
            yield file_name(shown.label, "txt"), shown.note.text.encode()
        if shown.note.rival:
            yield file_name(f"{shown.label}, autre version", "txt"), shown.note.rival.encode()


def _journal(seat: Seat, character_id: str = "") -> bytes:
    return journal.write(whole_journal(seat, character_id), readers=False)
