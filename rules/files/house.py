"""House entries as files carry them."""

from collections.abc import Iterable

from rules.catalogue import Catalogue, Entry, HouseEntry, IndexedCatalogue
from rules.engine.references import resolved
from rules.errors import Refusal
from rules.files.spelling import respelled
from rules.text import shorten, slug


def parsed(items: Iterable[HouseEntry], built_in: Catalogue) -> list[tuple[str, Entry]]:
    """Each entry with its kind's id. One with no id takes its name's."""
    found: dict[tuple[str, str], Entry] = {}
    for index, item in enumerate(items):
        try:
            kind = built_in.kind(item.kind)
            data = respelled(item.data, kind.entry)
            data["id"] = data.get("id") or slug(str(data.get("name", "")))[:80]
            entry = kind.entry.parse(data, titles=False)
            if not entry.id:
                raise Refusal("Il lui faut un identifiant (id).")
            if found.setdefault((kind.id, entry.id), entry) is not entry:
                raise Refusal(f"« {entry.id} » figure deux fois.")
        except Refusal as refusal:
            raise Refusal(f"Entrée maison n° {index + 1}. {refusal}") from None
    return [(kind_id, entry) for (kind_id, _), entry in found.items()]


def copies(items: Iterable[HouseEntry], built_in: Catalogue) -> tuple[HouseEntry, ...]:
    """A character's own copies: whole, and none of them passing for the book's."""
    entries = parsed(items, built_in)
    catalogue = built_in.with_house(HouseEntry(kind=kind, data=e.dump()) for kind, e in entries)
    catalogue = IndexedCatalogue(catalogue)
    kept = []
    for kind_id, entry in entries:
        kind = built_in.kind(kind_id)
        original = built_in.find(kind, entry.id)
        try:
            if original is None and not kind.house:
                raise Refusal(f"{kind.label} : les règles fixent cette liste.")
            entry = resolved(entry, catalogue)
        except Refusal as refusal:
            raise Refusal(f"Entrée maison « {shorten(entry.name)} ». {refusal}") from None
        written = original is None or entry != original.but(hidden=entry.hidden)
        # An assumed entry, such as one kept from an example pack, is already not the book's.
        if written and entry.origin != "assumed":
            entry = entry.but(origin="house")
        kept.append(HouseEntry(kind=kind_id, data=entry.dump()))
    return tuple(kept)
