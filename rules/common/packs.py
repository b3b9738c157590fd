"""Taking in a pack or a spreadsheet, whole or not at all."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.catalogue import Catalogue, HouseEntry
from rules.common.house import MAX_ENTRIES, AnyScene, named, save_entries
from rules.common.rulings import store_rulings
from rules.state import Json
from rules.text import count, listing

actions = Actions()


class Import(Args):
    reglages: Json | None = None
    """Every ruling that is not given goes back to its default."""
    entrees: Annotated[tuple[HouseEntry, ...], Field(max_length=MAX_ENTRIES)] = ()


@actions.add("maison_importer", on="table", topic="table")
def take_in(scene: AnyScene, args: Import) -> str:
    brought = []
    if args.reglages is not None:
        store_rulings(scene, scene.game.rulings.parse(args.reglages).dump())
        brought.append("des règles de table")
    if args.entrees:
        ids = _namesakes(args.entrees, scene.book.catalogue)
        save_entries(scene, [(item.kind, _renamed(item.data, ids)) for item in args.entrees])
        brought.append(count(len(args.entrees), "entrée maison", "entrées maison"))
    return f"Le MJ importe {listing(brought) or 'un pack vide'}"


def _namesakes(items: tuple[HouseEntry, ...], catalogue: Catalogue) -> dict[str, str]:
    """A new entry with the name of one of the table's replaces it, and so takes its id."""
    ids, keys = {}, {item.key for item in items}
    for item in items:
        kind, id = catalogue.kind(item.kind), item.key[1]
        if id and not catalogue.find(kind, id):
            old = named(catalogue, kind, str(item.data.get("name", "")))
            if old and (kind.id, old.id) not in keys:
                ids[id] = old.id
    return ids


def _renamed(value: Any, ids: dict[str, str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {ids.get(k, k): _renamed(item, ids, k) for k, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, ids, key) for item in value]
    if not isinstance(value, str) or key in ("name", "text"):
        return value
    for old, new in ids.items():
        if value == old or (key == "target" and value.endswith(f"_{old}")):
            return value.removesuffix(old) + new
    return value
