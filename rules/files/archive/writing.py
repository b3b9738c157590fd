"""From a table's description to the files of its archive."""

from collections.abc import Iterator, Sequence

from rules.cast import whole_cast
from rules.definitions import files as definition_files
from rules.draft import Key
from rules.files import character, json_text, pack, portrait
from rules.files.archive import journal, layout, sheets
from rules.files.archive.description import Description, Text
from rules.files.character import CharacterFile
from rules.moves.leaving import as_it_would_leave
from rules.records import House, Record, Sheet, TableState
from rules.state import Json

Files = Iterator[tuple[str, bytes]]


def files(table: Description, members: Sequence[layout.Member]) -> Files:
    yield layout.TABLE, json_text.dumps(_index(table, members))
    if table.game.definition:
        yield layout.GAME, definition_files.write(table.game.definition)
    for tag, image in table.portraits.items():
        yield layout.portrait(tag), image
    yield layout.PACK, pack.write(table.game, table.scene().book, table.table.name)
    yield layout.JOURNAL, journal.write(table.journal, readers=True)
    yield from _gm_notes("", table.notes)
    yield from _sheets(table)
    for number, (name, notes) in enumerate(table.absent, start=1):
        yield from _gm_notes(layout.folder(layout.ABSENT, number, name), notes)
    for number, page in enumerate(table.pages, start=1):
        folder = layout.folder(layout.DOSSIER, number, page.heading.title)
        yield folder + layout.PAGE, page.text.text.encode()
        yield from _text(folder + layout.PAGE_RIVAL, page.text.rival)
        for id, image in page.pictures.items():
            yield f"{folder}{id}.jpg", image
    for seance in table.seances:
        folder = layout.folder(layout.SEANCES, seance.heading.number, seance.heading.title)
        yield from _text(folder + layout.SUMMARY, seance.summary.text)
        yield from _text(folder + layout.SUMMARY_RIVAL, seance.summary.rival)


def _text(path: str, text: str) -> Files:
    if text:
        yield path, text.encode()


def _gm_notes(folder: str, notes: Text) -> Files:
    yield from _text(folder + layout.GM_NOTES, notes.text)
    yield from _text(folder + layout.GM_RIVAL, notes.rival)


def _sheets(table: Description) -> Files:
    scene = table.scene()
    for number, person in enumerate(table.people, start=1):
        sheet = table.sheet(person)
        folder = layout.folder(layout.NPCS if sheet.npc else layout.PLAYERS, number, sheet.name)
        leaving = as_it_would_leave(scene.of(person.standing.id))
        face = portrait.to_text(person.portrait)
        file = character.dump(CharacterFile(table.game, leaving, person.notes.text, "", face))
        yield folder + layout.SHEET, json_text.dumps(file)
        at_table = sheets.differences(sheet, file, table.game, scene.book)
        yield folder + layout.AT_TABLE, json_text.dumps(at_table)
        yield from _text(folder + layout.SHEET_RIVAL, person.notes.rival)
        yield from _gm_notes(folder, person.gm_notes)


def _index(table: Description, members: Sequence[layout.Member]) -> Json:
    scene, state = table.scene(), table.table.dump()
    data: Json = {"format": layout.FORMAT, "version": layout.VERSION, "game": table.game.id}
    data |= {"id": table.id, "name": state.pop("name"), "seance": state.pop("seance")}
    data["members"] = [member.dump() for member in members]
    data["records"] = {
        name: [{"id": id} | record.dump() for id, record in table.all(kind).items()]
        for name, kind in table.game.record_types.items()
        if not issubclass(kind, Sheet | House | TableState)
    }
    data["cast"] = [
        {"id": id, "name": one.name, "revealed": one.revealed, "casting": one.casting.dump()}
        for id, one in whole_cast(scene).items()
    ]
    data["colours"] = [
        {"name": table.sheet(person).name, "colour": person.standing.colour}
        for person in table.people
        if not table.sheet(person).npc
    ]
    data |= {"trackers": state.pop("block_trackers"), "clocks": state.pop("clocks")}
    if state["rulings"] == scene.book.rulings.changed():
        del state["rulings"]  # The pack has them.
    data["state"] = state
    entries = [record.entry for record in table.all(House).values()]
    data["dormant"] = [one.dump() for one in entries if one.key not in scene.book.catalogue.house]
    data["prepared"] = [_prepared(table, key, one) for key, one in table.prepared.items()]
    data["players"] = [player.dump() for player in table.players]
    data["sheets"] = [person.standing.dump() for person in table.people]
    data["absent"] = [name for name, _ in table.absent]
    data["pages"] = [one.heading.dump() | {"pictures": list(one.pictures)} for one in table.pages]
    data["seances"] = [one.heading.dump() for one in table.seances]
    data["ready_mades"] = [one.dump() for one in table.offered]
    return data


def _prepared(table: Description, key: Key, record: Record) -> Json:
    """Only the fields that play has changed."""
    now = table.records[key].dump() if key in table.records else {}
    fields = {name: value for name, value in record.dump().items() if value != now.get(name)}
    return {"kind": key[0], "id": key[1], "fields": fields}
