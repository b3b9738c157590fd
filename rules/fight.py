"""The initiative order: the GM's whole one, and the one that players see.

The players' order is that of the same fight without its hidden NPCs: while one of those acts, the
turn seems to stay where it was.
"""

from itertools import chain

from rules.draft import Draft
from rules.records import Fight, Npc, Place, Record, Sheet, TableState, Turn
from rules.scene import Scene
from rules.text import by_name


def fighter(draft: Draft, id: str) -> Sheet | Npc | None:
    """The character in play, or the short-form NPC, with this id."""
    sheet: Sheet | None = draft.get(draft.game.sheet, id)
    if sheet is None:
        return draft.get(Npc, id)
    return sheet if sheet.stage == "play" and id != draft.leaving else None


def is_hidden(record: Record | None) -> bool:
    return isinstance(record, Sheet | Npc) and record.audience() == "gm" and not record.revealed


def is_down(draft: Draft, id: str) -> bool:
    return bool(draft.game.tactics.fallen(Scene(draft, id)))


def ranked(draft: Draft, fight: Fight) -> list[Place]:
    """Those still at the table, highest first. Players' characters win ties, then NPCs by name."""
    present = [(place, one) for place in fight.order if (one := fighter(draft, place.ref))]
    present.sort(key=lambda pair: (-pair[0].rank, _among_ties(pair[1])))
    return [place for place, _ in present]


def _among_ties(one: Sheet | Npc) -> tuple[bool, str]:
    """The order in which NPCs were made, or joined, would tell that one had been lying in wait."""
    if one.audience() == "gm":
        return True, by_name(one.name)
    return False, ""


def waiting(draft: Draft, fight: Fight) -> list[str]:
    """Who has yet to finish a turn this round, starting with `fight.turn`. Delayers come last."""
    refs = [place.ref for place in ranked(draft, fight) if place.ref not in fight.played]
    return sorted(refs, key=lambda ref: (ref != fight.turn, ref in fight.delayed))


def queue(draft: Draft, fight: Fight) -> list[str]:
    """`waiting` as the GM plays it: first the hidden NPCs that the players have gone past."""
    return [*owed(draft, fight), *waiting(draft, fight)]


def owed(draft: Draft, fight: Fight) -> list[str]:
    present = {place.ref for place in ranked(draft, fight)} if fight.owed else set()
    return [ref for ref in fight.owed if ref in present]


def public_table(draft: Draft) -> TableState:
    """The table's state, with the order as players may see it."""
    table = draft.get(TableState, draft.world.table) or TableState()
    fight = draft.get(Fight, draft.world.table) or Fight()
    names = {place.ref: _known_as(fighter(draft, place.ref)) for place in fight.order}
    shown = [place for place in ranked(draft, fight) if names[place.ref]]
    if not shown:
        return table.but(order=(), round=0, turn="")
    turn = _public_turn(draft, fight, {place.ref for place in shown})
    order = [
        Turn(
            ref=place.ref,
            name=names[place.ref],
            score=place.rank,
            played=place.ref in fight.played and place.ref not in (*fight.skipped, turn),
            delayed=place.ref in fight.delayed and place.ref not in (*fight.played, turn),
        )
        for place in shown
    ]
    return table.but(order=order, round=fight.round, turn=turn or shown[0].ref)


def _public_turn(draft: Draft, fight: Fight, shown: set[str]) -> str:
    """Whoever acts if players see them, or else the last one they saw act, or else the first."""
    to_come = waiting(draft, fight)
    acting = [*owed(draft, fight)[:1], *to_come[:1]]
    past = [ref for ref in reversed(fight.played) if ref not in fight.skipped]
    standing = (ref for ref in to_come if not is_down(draft, ref))
    return next((ref for ref in chain(acting, past, standing) if ref in shown), "")


def publish_order(draft: Draft) -> None:
    """Keep the players' order true to the GM's, after any change that bears on it, or its undo."""
    if draft.world.table and any(
        isinstance(new, Fight)
        or _known_as(None if key[1] == draft.leaving else new) != _known_as(draft.original(key))
        for key, new in draft.edits.items()
    ):
        table = public_table(draft)
        if table != draft.get(TableState, draft.world.table):
            draft.edits[TableState.record_kind, draft.world.table] = table


def _known_as(record: Record | None) -> str:
    """The name under which players could see this record in the order, if any."""
    in_play = isinstance(record, Npc) or (isinstance(record, Sheet) and record.stage == "play")
    return record.title() if record and in_play and not is_hidden(record) else ""
