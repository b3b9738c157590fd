"""What a change brings about that a séance's summary should tell. See `Game.milestones`."""

from typing import TYPE_CHECKING, Any

from rules.book import Book
from rules.cast import is_known, is_npc
from rules.draft import Draft, Key
from rules.fates import RETIRES
from rules.records import Npc, Record, Sheet
from rules.state import Json

if TYPE_CHECKING:
    from rules.game import AnyGame

MET, RETIRED = "met", "retired"
PUBLIC = (MET, RETIRED)
"""Every player knows these, even of a record that they may not read."""


def meeting(name: str) -> str:
    return f"Les personnages rencontrent {name}"


def usual(game: "AnyGame", record: Record, book: Book[Any]) -> dict[str, str]:
    """Deaths and their like, a character's retirement, and an NPC that the players have met."""
    if not isinstance(record, Sheet | Npc):
        return {}
    found = {}
    if is_npc(record) and is_known(record):
        found[MET] = meeting(record.name)
    fate = game.npc_fate(record) if isinstance(record, Npc) else game.fate(record, book)
    if fate:
        found[f"fate {fate}"] = f"{record.name} {fate}"
    if isinstance(record, Sheet) and not record.npc and record.stage == "retired":
        found[RETIRED] = f"{record.name} {RETIRES}"
    return found


def between(game: "AnyGame", old: Record | None, new: Record, book: Book[Any]) -> Json | None:
    """By key, the sentence of each milestone reached, and None for each one that is lost."""
    if any(isinstance(one, Sheet) and one.stage == "creation" for one in (old, new)):
        return None
    after = game.milestones(new, book)
    if old is None:  # What it arrives with did not happen here.
        return {MET: after[MET]} if MET in after else None
    before = game.milestones(old, book)
    reached: Json = {key: sentence for key, sentence in after.items() if key not in before}
    return reached | {key: None for key in before if key not in after} or None


def of_edit(draft: Draft, key: Key, new: Record | None) -> Json | None:
    """The same for one of a draft's records."""
    if new is None or not isinstance(new, (Sheet, Npc, *draft.game.records)):
        return None
    old = draft.original(key)
    if old == new:
        return None
    book = draft.book(key[1], new if isinstance(new, Sheet) else None)
    return between(draft.game, old, new, book)
