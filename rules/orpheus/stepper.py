"""The Volonté stepper, whose « − » takes back exactly what its « + » gave.

A point may go to another member of a pool, or wipe out what was spent beyond a fallen niveau. The
points alone cannot tell that afterwards, so the sheet remembers such a step for the scene.
"""

from rules.orpheus.parts import STEPS_KEPT, Step
from rules.orpheus.reserves import VOLONTE
from rules.orpheus.state import OrpheusScene, set_clocks, set_moment


def move_volonte(scene: OrpheusScene, amount: int) -> None:
    for _ in range(abs(amount)):
        if amount > 0:
            _step_up(scene)
        elif not _step_back(scene):
            VOLONTE.lose(scene, 1)


def _step_up(scene: OrpheusScene) -> None:
    holders = [(one, one.sheet) for one in VOLONTE.holders(scene)]
    VOLONTE.refill(scene, 1)
    for holder, before in holders:
        fall = before.volonte_depensee - holder.sheet.volonte_depensee
        if fall > 1 or (fall and holder.id != scene.id):
            step = Step(
                membre="" if holder.id == scene.id else holder.id,
                avant=before.volonte_depensee,
                apres=holder.sheet.volonte_depensee,
                surplus=before.horloges.surplus_volonte,
            )
            set_moment(scene, pas=(*scene.sheet.scene.pas, step)[-STEPS_KEPT:])


def _step_back(scene: OrpheusScene) -> bool:
    """Take back the last remembered step, unless its points or their niveau have moved since."""
    if not scene.sheet.scene.pas:
        return False
    *earlier, step = scene.sheet.scene.pas
    holder = {one.id: one for one in VOLONTE.holders(scene)}.get(step.membre or scene.id)
    if holder is None or holder.sheet.volonte_depensee != step.apres:
        return False
    points, niveau = VOLONTE.own(holder)
    if max(0, niveau - step.avant) != points - 1:
        return False
    holder.update(volonte_depensee=step.avant)
    set_clocks(holder, surplus_volonte=step.surplus)
    set_moment(scene, pas=earlier)
    return True
