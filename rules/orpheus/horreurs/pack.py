"""The unofficial effects of the 14 Horreurs, which the ruling `horreurs_exemple` switches on."""

from pathlib import Path

from rules.catalogue import Catalogue
from rules.orpheus.entries import HORREURS, Horreur
from rules.orpheus.state import OrpheusBook

_UNOFFICIAL = "Effets d’exemple, non officiels."
_DESCRIPTION = {"id", "name", "text", "origin", "aliases", "hidden"}


def with_examples(plain: Catalogue, folder: Path) -> Catalogue:
    kinds = plain.kinds.values()
    entries = {kind.id: {one.id: one for one in plain.all(kind, hidden=True)} for kind in kinds}
    for example in Catalogue.load(folder, [HORREURS]).all(HORREURS):
        text = f"{plain.get(HORREURS, example.id).text} {_UNOFFICIAL}"
        entries[HORREURS.id][example.id] = example.but(text=text, origin="assumed")
    return Catalogue(kinds, entries)


def is_blank(entry: Horreur) -> bool:
    """Nobody has written what it does."""
    return entry == Horreur(**entry.model_dump(include=_DESCRIPTION))


def is_worth_offering(book: OrpheusBook) -> bool:
    """While the pack is off, and the GM has not begun to write the Horreurs."""
    if book.rulings.horreurs_exemple:
        return False
    return all(one.origin != "house" for one in book.all(HORREURS))
