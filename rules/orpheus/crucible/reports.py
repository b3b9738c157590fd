"""Putting what happens to the Crucible in the journal of each member whom it affects."""

from rules.draft import Draft
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.reserves import VITALITE, VOLONTE, Reserve
from rules.orpheus.state import OrpheusScene
from rules.records import House, Sheet

_BEARING = {Crucible.record_kind, House.record_kind, Sheet.record_kind}


def report(scene: OrpheusScene) -> None:
    """Call it once the action is over."""
    draft = scene.draft
    changed = any(
        key[0] in _BEARING and new != draft.original(key) for key, new in draft.edits.items()
    )
    if not scene.at_table or not changed:
        return
    after = type(scene)(draft)
    before = type(scene)(Draft(draft.game, draft.world, draft.actor))
    _stakes(before, after)
    for reserve in (VITALITE, VOLONTE):
        if reserve.pooled(before) != reserve.pooled(after):
            _pooling(before, after, reserve)
        elif reserve.pooled(after) and reserve.state(before) != reserve.state(after):
            _pool(after, reserve)


def _stakes(before: OrpheusScene, after: OrpheusScene) -> None:
    old, new = before.shared(Crucible).parts, after.shared(Crucible).parts
    for id in old | new:
        was, now = old.get(id, 0), new.get(id, 0)
        if was != now and after.find(after.game.sheet, id):
            after.of(id).note(f"Mise au Crucible de {was} à {now} XP")


def _pooling(before: OrpheusScene, after: OrpheusScene, reserve: Reserve) -> None:
    """The reserve becomes common, or stops being so, which changes the figure on every sheet."""
    how = "désormais commune" if reserve.pooled(after) else "qui n’est plus commune"
    for member in after.party():
        was, now = reserve.points(before.of(member.id)), reserve.points(member)
        member.note(f"{reserve.label} de {was} à {now}, {how}")


def _pool(table: OrpheusScene, reserve: Reserve) -> None:
    """Members cannot read each other's sheets, so a pool's new figure goes on the Crucible."""
    line = f"{reserve.label} commune : {reserve.points(table)}"
    table.note_on(table.draft.world.table, table.shared(Crucible), line)
    for member in table.party():
        # Unchanged, but the entry joins this sheet's history, and the line is told only once.
        table.put(member.id, member.sheet)
