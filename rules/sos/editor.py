"""The GM's booklet: an archetype and its actions, written or removed as one entry."""

from collections.abc import Mapping
from typing import Any

from rules.actions import Actions, Args
from rules.common.house import named, new_entry_id, save_entries
from rules.content.entry_cells import grouped, numbered, read_cells
from rules.errors import Refusal
from rules.records import House
from rules.sos.booklets import booklet_moves
from rules.sos.entries import ARCHETYPES, MOVES, Archetype, Move
from rules.sos.state import SosScene
from rules.state import Id, Json

actions = Actions()


class Booklet(Args):
    id: Id = ""
    cells: dict[str, str] = {}
    """`champ.<path>` for the archetype; `action.<row>.<path>`, with `id` and `imposee`."""

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> Args:
        last = {name: v[-1] if isinstance(v, list) and v else v for name, v in raw.items()}
        return cls.parse({"id": last.pop("id", ""), "cells": last})


def _move(scene: SosScene, archetype: str, cells: dict[str, str]) -> Json | None:
    """A row's action; None for a row left empty, or whose name was erased."""
    catalogue, name = scene.book.catalogue, cells.get("name", "").strip()
    old = catalogue.find(MOVES, cells.pop("id", ""))
    if not name:
        if not old and any(text.strip() for key, text in cells.items() if key.endswith("text")):
            raise Refusal("Une action est décrite, mais n’a pas de nom.")
        return None
    if old is None or old.archetype != archetype:
        # A name that the book or a hidden example already has: the GM's text takes its place.
        twin = named(catalogue, MOVES, name)
        old = (
            twin
            if isinstance(twin, Move) and (twin.archetype == archetype or twin.hidden)
            else None
        )
        base = {"id": old.id if old else new_entry_id(name)}
    else:
        base = old.dump()
    try:
        data = read_cells(Move, cells, base) | {"archetype": archetype}
        Move.parse(data)
    except Refusal as refusal:
        raise Refusal(f"« {name} ». {refusal}") from None
    return data


def _kept(kit: object) -> bool:
    """Erasing the name of a piece of gear removes its row."""
    return not isinstance(kit, dict) or "nom" in kit


@actions.add("ecrire_livret", on="table", topic="table")
def write(scene: SosScene, args: Booklet) -> str:
    sections = grouped(args.cells)
    base = scene.book.get(ARCHETYPES, args.id).dump() if args.id else {}
    data = read_cells(Archetype, sections.get("champ", {}), base)
    data["equipement"] = [kit for kit in data.get("equipement", ()) if _kept(kit)]
    id = data.setdefault("id", new_entry_id(data.get("name", "")))
    moves, imposed = [], []
    for cells in numbered(sections.get("action", {})):
        given = cells.pop("imposee", "non") != "non"
        if move := _move(scene, id, cells):
            moves.append(move)
            imposed += [move["id"]] * given
    kept = [move["id"] for move in moves]
    if len(set(kept)) < len(kept):
        raise Refusal("Deux actions de ce livret portent le même nom.")
    dropped = [one.id for one in booklet_moves(id, scene.book) if one.id not in kept]
    _forget(scene, [(MOVES.id, one) for one in dropped])
    data |= {"actions": kept, "actions_imposees": imposed}
    entry, *_ = save_entries(scene, [(ARCHETYPES.id, data), *((MOVES.id, one) for one in moves)])
    return f"Le MJ écrit le livret « {entry.name} »"


def _forget(scene: SosScene, keys: list[tuple[str, str]]) -> bool:
    records = [id for id, record in scene.all(House).items() if record.entry.key in keys]
    for id in records:
        scene.remove(House, id)
    return bool(records)


class Which(Args):
    id: Id


@actions.add("retirer_livret", on="table", topic="table")
def remove(scene: SosScene, args: Which) -> str:
    """Sheets keep their copy of a table's own archetype; a built-in one goes back to blank."""
    archetype = scene.book.get(ARCHETYPES, args.id)
    moves = scene.book.catalogue.all(MOVES, hidden=True)
    keys = [(MOVES.id, move.id) for move in moves if move.archetype == archetype.id]
    if not _forget(scene, [(ARCHETYPES.id, archetype.id), *keys]):
        raise Refusal(f"La table n’a rien saisi dans le livret « {archetype.name} ».")
    return f"Le MJ retire sa saisie du livret « {archetype.name} »"
