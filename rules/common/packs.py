"""Taking in a pack or a spreadsheet, whole or not at all."""

from collections.abc import Container
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.catalogue import Catalogue, Entry, HouseEntry, IndexedCatalogue
from rules.common.house import MAX_ENTRIES, AnyScene, named, save_entries
from rules.common.rulings import store_rulings
from rules.state import Json
from rules.text import count, listing

actions = Actions()
_MOST_WORDS = 40  # In an id, which has 80 characters at most.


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
        renaming = _Renaming(_namesakes(args.entrees, IndexedCatalogue(scene.book.catalogue)))
        save_entries(scene, [(item.kind, renaming.applied(item.data)) for item in args.entrees])
        brought.append(count(len(args.entrees), "entrée maison", "entrées maison"))
    return f"Le MJ importe {listing(brought) or 'un pack vide'}"


def replaced(item: HouseEntry, catalogue: Catalogue) -> Entry | None:
    """The entry of the same id, or else of the same name."""
    kind = catalogue.kind(item.kind)
    return catalogue.find(kind, item.key[1]) or named(catalogue, kind, item.data.get("name", ""))


def without(
    items: tuple[HouseEntry, ...], dropped: Container[int], catalogue: Catalogue
) -> tuple[HouseEntry, ...]:
    """The items at other places. What named a dropped one names the table's namesake instead."""
    renaming = _Renaming(_namesakes(items, catalogue))
    return tuple(
        HouseEntry(kind=item.kind, data=renaming.applied(item.data))
        for place, item in enumerate(items)
        if place not in dropped
    )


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


class _Renaming:
    """Replaces ids wherever an entry's data holds them."""

    def __init__(self, ids: dict[str, str]) -> None:
        self.ids = ids
        self.ranks = {old: rank for rank, old in enumerate(ids)}

    def applied(self, value: Any, key: str = "") -> Any:
        if not self.ids:
            return value
        if isinstance(value, dict):
            return {self.ids.get(k, k): self.applied(item, k) for k, item in value.items()}
        if isinstance(value, list):
            return [self.applied(item, key) for item in value]
        if not isinstance(value, str) or key in ("name", "text"):
            return value
        if key == "target":
            return self._target(value)
        return self.ids.get(value, value)

    def _target(self, target: str) -> str:
        """A modifier's target may end with an id, after a prefix of the game's."""
        words = target.rsplit("_", _MOST_WORDS)
        endings = ["_".join(words[start:]) for start in range(len(words))]
        known = [ending for ending in endings if ending in self.ids]
        if not known:
            return target
        old = min(known, key=lambda ending: self.ranks[ending])
        return target.removesuffix(old) + self.ids[old]
