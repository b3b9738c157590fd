"""All of a table's data, or of an account's, as a ZIP of files that Tablée can import again."""

import io
import zipfile
from collections.abc import Iterator

from django.utils import timezone

from rules.actions import TOPICS
from rules.cast import whole_cast
from rules.definitions import files as definition_files
from rules.files import character, csv_text, json_text, pack
from rules.files.names import file_name
from rules.records import House, Npc, Sheet, TableState
from rules.rolls import Prompt, Roll
from rules.state import Json
from sheets.access.seats import Seat, load_table
from sheets.accounts.models import User
from sheets.characters.faces import own_colour
from sheets.characters.models import Character
from sheets.exchange.characters import file_of, seat_of
from sheets.journal.reading import Reader
from sheets.play import notes
from sheets.tables.models import NpcPortrait

Files = Iterator[tuple[str, bytes]]
_VERSION = 1
_PAGE = 500
_NOT_RECORDS = (Sheet, House, TableState, Roll, Prompt)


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


def _folder(parent: str, number: int, name: str) -> str:
    """Numbered, since names need not differ."""
    return f"{parent}/{file_name(f'{number:02} {name}', 'zip').removesuffix('.zip')}/"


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
        folder = _folder("corbeille" if one.deleted else "personnages", number, one.name)
        seat = Seat(user, one.table, one)
        yield from _within(folder, _character(seat, private=True))
        yield f"{folder}journal.csv", _journal(seat, one.pk)
    yield from _projects(user)
    for number, seat in enumerate(seats, start=1):
        files = _table(seat) if seat.is_gm else iter([("journal.csv", _journal(seat))])
        yield from _within(_folder("tables", number, seat.place.name), files)


def _projects(user: User) -> Files:
    """Those in the bin too."""
    for number, project in enumerate(user.projects.order_by("created"), start=1):
        folder = _folder("atelier", number, project.name)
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
    table, game = seat.place, seat.app.rules
    members = table.memberships.select_related("user").order_by("joined")
    data: Json = {"format": "tablee.table", "version": _VERSION, "game": game.id}
    data |= {"name": table.name, "seance": table.seance}
    data["members"] = [{"name": one.user.name, "gm": one.is_gm} for one in members]
    data["records"] = {
        name: [record.dump() for record in seat.world.all(kind).values()]
        for name, kind in game.record_types.items()
        if not issubclass(kind, _NOT_RECORDS)
    }
    data["cast"] = [
        {"id": id, "name": one.name, "revealed": one.revealed, "casting": one.casting.dump()}
        for id, one in whole_cast(seat.scene).items()
    ]
    players = [one for one in seat.world.characters().values() if not one.npc]
    data["colours"] = [{"name": one.name, "colour": own_colour(one)} for one in players]
    state = seat.scene.table.dump()
    data |= {"trackers": state["block_trackers"], "clocks": state["clocks"]}
    yield "table.json", json_text.dumps(data)
    if game.definition:
        yield "jeu.toml", definition_files.write(game.definition)
    tags = [npc.casting.portrait for npc in seat.scene.all(Npc).values()]
    for stored in NpcPortrait.objects.filter(table=table, pk__in=tags).order_by("pk"):
        yield f"portraits/{stored.pk}.jpg", bytes(stored.image)
    yield "pack.json", pack.write(game, seat.scene.book, table.name)
    yield "journal.csv", _journal(seat)
    yield from _notes(seat)
    for number, one in enumerate(seat.world.characters().values(), start=1):
        folder = _folder("pnj" if one.npc else "personnages", number, one.name)
        yield from _within(folder, _character(seat_of(seat, one), private=False))
    for number, note in enumerate(notes.about_absent(seat), start=1):
        folder = _folder("absents", number, note.subject)
        yield f"{folder}notes-du-mj.txt", note.text.encode()
        if note.rival:
            yield folder + file_name("Notes du MJ, autre version", "txt"), note.rival.encode()


def _character(seat: Seat, *, private: bool) -> Files:
    yield "fiche.json", character.write(file_of(seat, private=private))
    yield from _notes(seat, private=private)


def _notes(seat: Seat, *, private: bool = False) -> Files:
    """What the character file has no place for: the GM's notes, and texts left in conflict."""
    for kind, shown in notes.shown(seat).items():
        if kind == shown.note.GM and shown.note.text:
            yield file_name(shown.label, "txt"), shown.note.text.encode()
        if shown.note.rival and (private or kind != shown.note.PRIVATE):
            yield file_name(f"{shown.label}, autre version", "txt"), shown.note.rival.encode()


def _journal(seat: Seat, character_id: str = "") -> bytes:
    reader, before, rows = Reader(seat), "", []
    while True:
        page = reader.page(character=character_id, before=before, size=_PAGE)
        for line in page.lines:
            moment = f"{timezone.localtime(line.at):%Y-%m-%d %H:%M:%S}"
            state = "annulée" if line.undone else "secrète" if line.secret else ""
            topic, details = TOPICS.get(line.topic, ""), " ; ".join(line.details)
            rows.append([moment, line.author, topic, line.sentence, details, state])
        if not (before := page.older):
            return csv_text.write(
                [["Date", "Par", "Type", "Entrée", "Détail", "État"], *rows[::-1]]
            )
