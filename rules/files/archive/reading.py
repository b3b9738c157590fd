"""From a ZIP to a table's description. What is damaged is refused, or set aside in a sentence."""

from collections.abc import Callable
from typing import IO

from rules import registry
from rules.catalogue import HouseEntry
from rules.draft import new_id
from rules.errors import Refusal
from rules.files import json_text, pack, portrait
from rules.files.archive import checking, journal, layout, release1, sheets
from rules.files.archive.description import (
    Description,
    Heading,
    Page,
    Person,
    RecordId,
    Seance,
    Standing,
    Text,
)
from rules.files.archive.layout import Index
from rules.files.archive.limits import MAX_SHEETS
from rules.files.archive.members import Members, about
from rules.files.limits import MAX_NOTES, MEGABYTE
from rules.files.spelling import respelled
from rules.game import AnyGame
from rules.records import House, Npc, Sheet, TableState
from rules.state import Frozen, Json
from rules.text import count, listing, shorten

Prepare = Callable[[bytes], bytes]


class _Identified(Frozen):
    id: RecordId


class _Prepared(_Identified):
    kind: str
    fields: Json


def read(file: IO[bytes], prepare_picture: Prepare, max_pages: int) -> Description:
    """`prepare_picture` checks an image of the Dossier, as an upload is checked."""
    members = Members(file)
    data = members.json(layout.TABLE)
    with about(layout.TABLE):
        data = json_text.opened(data, layout.FORMAT, layout.VERSION)
        index = Index.parse(respelled(data, Index), titles=False)
        checking.at_most(len(index.pages), max_pages, "pages")
    table = Description(_game(members, index), index.id or new_id())
    table.players, table.offered = list(index.players), list(index.ready_mades)
    _rules(members, index, table)
    _sheets(members, index, table)
    with about(layout.TABLE):
        _records(index, table)
    _portraits(members, table)
    table.notes = _gm_notes(members, "")
    for number, name in enumerate(index.absent, start=1):
        table.absent.append((name, _gm_notes(members, layout.folder(layout.ABSENT, number, name))))
    _pages(members, index, table, prepare_picture)
    for heading in index.seances:
        folder = layout.folder(layout.SEANCES, heading.number, heading.title)
        summary = _text(members, folder + layout.SUMMARY, folder + layout.SUMMARY_RIVAL)
        table.seances.append(Seance(heading, summary))
    journal.read(members, table)
    if index.id is None:
        release1.complete(index, table)
    _name_unread(members, table)
    checking.check(table)
    return table


def _game(members: Members, index: Index) -> AnyGame:
    if layout.GAME not in members:
        with about(layout.TABLE):
            return registry.game(index.game)
    # Imported here, since most tables have no definition.
    from rules.checks.checking import checked
    from rules.definitions import files

    content = members.read(layout.GAME)
    with about(layout.GAME):
        game = checked(files.read(content))
        if game.id != index.game:
            raise Refusal(f"Ce jeu est « {game.id} », et la table joue à « {index.game} ».")
    return game


def _rules(members: Members, index: Index, table: Description) -> None:
    data = members.json(layout.PACK)
    with about(layout.PACK):
        rulings, entries = pack.of_a_table(data, table.game)
    with about(layout.TABLE):
        state = {"rulings": rulings, "name": index.name, "seance": index.seance}
        state |= {"block_trackers": index.trackers, "clocks": index.clocks}
        table.put(table.id, TableState.parse(state | index.state, titles=False))
        entries += [HouseEntry.parse(one, titles=False) for one in index.dormant]
    with about(layout.PACK):
        for entry in checking.house(entries, table):
            table.put(new_id(), House(entry=entry))


def _sheets(members: Members, index: Index, table: Description) -> None:
    folders = sorted([*members.folders(layout.PLAYERS), *members.folders(layout.NPCS)])
    checking.at_most(len(folders), MAX_SHEETS, "fiches")
    if index.id is None:
        seated = [(Standing(id=new_id()), folder) for _, folder in folders]
    else:
        numbered = dict(folders)
        seated = [
            (standing, numbered.get(number, f"{layout.PLAYERS}/{number:02}/"))
            for number, standing in enumerate(index.sheets, start=1)
        ]
    book = table.scene().book
    for standing, folder in seated:
        data = members.json(folder + layout.SHEET)
        at_table: object = {"npc": folder.lower().startswith(f"{layout.NPCS}/"), "rulings": {}}
        if index.id:
            at_table = members.json(folder + layout.AT_TABLE)
        with about(folder + layout.SHEET):
            file = sheets.opened(data)
            sheet = sheets.read(file, json_text.checked_object(at_table), table.game, book)
            table.put(standing.id, sheet.but(house=checking.house(sheet.house, table)))
        face = b""
        try:
            face = portrait.from_text(file.portrait) if file.portrait else b""
        except Refusal as refusal:
            table.aside.append(f"{sheet.name}, {refusal}")
        notes = Text(file.notes, _optional(members, folder + layout.SHEET_RIVAL))
        table.people.append(Person(standing, face, notes, _gm_notes(members, folder)))


def _records(index: Index, table: Description) -> None:
    kinds = table.game.record_types
    for name, listed in index.records.items():
        kind = kinds.get(name)
        if kind is None or issubclass(kind, Sheet | House | TableState):
            if listed:
                table.aside.append(f"{table.game.name} n’a pas de données « {shorten(name)} ».")
            continue
        for fields in listed:
            id = _Identified.parse({"id": fields.pop("id", None) or new_id()}, titles=False).id
            if kind.one_per_table:
                id = table.id
            if (name, id) in table.records:
                raise Refusal(f"« records.{name} » contient deux fois le même élément.")
            try:
                table.put(id, kind.parse(kind.upgrade(fields), titles=False))
            except Refusal as refusal:
                raise Refusal(f"records.{name}, {refusal}") from None
    for data in index.prepared:
        one = _Prepared.parse(data, titles=False)
        now = table.records.get((one.kind, one.id))
        if one.kind != Npc.record_kind and not isinstance(now, Sheet):
            raise Refusal("« prepared » ne décrit que des PNJ.")
        fields = (now.dump() if now else {}) | kinds[one.kind].upgrade(one.fields)
        table.prepared[one.kind, one.id] = kinds[one.kind].parse(fields, titles=False)


def _portraits(members: Members, table: Description) -> None:
    for npc in (*table.records.values(), *table.prepared.values()):
        tag = npc.casting.portrait if isinstance(npc, Npc) else ""
        if tag and tag not in table.portraits:
            content = _image(members, layout.portrait(tag), portrait.prepare, table)
            if content:
                table.portraits[tag] = content


def _image(members: Members, path: str, prepare: Prepare, table: Description) -> bytes:
    if path not in members:
        table.aside.append(f"Il manque l’image « {path} ».")
        return b""
    content = members.read(path)
    try:
        return prepare(content)
    except Refusal as refusal:
        table.aside.append(f"« {path} » n’est pas repris. {refusal}")
        return b""


def _pages(members: Members, index: Index, table: Description, prepare: Prepare) -> None:
    for number, entry in enumerate(index.pages, start=1):
        folder = layout.folder(layout.DOSSIER, number, entry.title)
        if folder + layout.PAGE not in members:
            table.aside.append(f"Il manque le texte de la page « {entry.title} » : elle est vide.")
        text = _text(members, folder + layout.PAGE, folder + layout.PAGE_RIVAL)
        pictures = {}
        for id in dict.fromkeys(entry.pictures):
            content = _image(members, f"{folder}{id}.jpg", prepare, table)
            if content:
                pictures[id] = content
        heading = Heading.parse(entry.model_dump(exclude={"pictures"}))
        table.pages.append(Page(heading, text, pictures))


def _optional(members: Members, path: str) -> str:
    if path not in members:
        return ""
    text = members.text(path, MEGABYTE)
    if len(text) > MAX_NOTES:
        raise Refusal(f"« {path} » fait {len(text)} caractères : la limite est de 100 000.")
    return text


def _text(members: Members, path: str, rival: str) -> Text:
    return Text(_optional(members, path), _optional(members, rival))


def _gm_notes(members: Members, folder: str) -> Text:
    return _text(members, folder + layout.GM_NOTES, folder + layout.GM_RIVAL)


def _name_unread(members: Members, table: Description) -> None:
    unread = members.unread()
    names = [f"« {path} »" for path in unread[:10]]
    if len(unread) > 10:
        names.append(count(len(unread) - 10, "autre"))
    if unread:
        table.aside.append(f"Ne fait pas partie de la table : {listing(names)}.")
