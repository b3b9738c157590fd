"""Keeping an entry from the players: what a secret may change, and what it holds back."""

from dataclasses import asdict

from rules.cast import public_side
from rules.changes import Change
from rules.draft import Draft
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.records import Record
from rules.rolls import Prompt, Roll


def keep_secret(draft: Draft) -> None:
    """A secret roll withholds what it would do to the players' side; any other is refused."""
    rolls = {
        key[1]: record
        for key, record in draft.edits.items()
        if isinstance(record, Roll) and (record.secret or draft.original(key) is None)
    }
    withheld: dict[str, list[Change]] = {id: [] for id in rolls}
    for key, record in list(draft.edits.items()):
        original = draft.original(key)
        if key[1] in rolls or record == original or not _shows(draft, original, record):
            continue
        consequence = not _is_housekeeping(original, record)
        if consequence and not rolls:
            raise Refusal("Un secret ne peut rien changer chez les joueurs : révélez-le d’abord.")
        if consequence:
            holder = (record or original or Record()).holder(key[1])
            own = [id for id, roll in rolls.items() if holder and roll.character == holder]
            change = Change.between(*key, original, record).pared()
            withheld[(own or list(rolls))[-1]].append(change)
        draft.edits[key] = original
        draft.notes.pop(key, None)
    for id, roll in rolls.items():
        _store(draft, id, roll, withheld[id])


def _store(draft: Draft, id: str, roll: Roll, withheld: list[Change]) -> None:
    key = (Roll.record_kind, id)
    if draft.original(key) is None:
        roll = roll.but(secret=True, effects=())
    if withheld:
        roll = roll.but(withheld=[*(roll.withheld or ()), *map(asdict, withheld)])
        draft.notes.setdefault(key, []).append("Rien n’est appliqué tant que le jet reste secret")
    draft.edits[key] = roll


def _is_housekeeping(old: Record | None, new: Record | None) -> bool:
    """An ending on a public slip, or a player's prompt put away: both can simply not happen."""
    if isinstance(old, Prompt) and isinstance(new, Prompt):
        return new.dismissed and new.outcome != "accepted"
    return isinstance(old, Roll)


def _shows(draft: Draft, old: Record | None, new: Record | None) -> bool:
    """Whether players would see this change. An NPC's record is the GM's, but not its unveiling."""
    unveiled = new is not None and is_hidden(old) and not is_hidden(new)
    met = public_side(old) is None and public_side(new) is not None
    return unveiled or met or not _hidden(draft, new or old)


def _hidden(draft: Draft, record: Record | None) -> bool:
    if isinstance(record, Prompt) and record.character:
        # Answering would show the roll's consequences on that sheet.
        record = draft.get(draft.game.sheet, record.character)
    return record is None or record.audience() == "gm"
