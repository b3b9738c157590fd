"""A definition's main trackers, as the screens of a fight show them."""

from contextlib import suppress
from dataclasses import replace

from rules.blocks import layout
from rules.blocks.reader import Reader
from rules.definitions.sheet import Tracker
from rules.formulas.errors import FormulaError
from rules.tactics import Vital
from rules.text import slug
from rules.values import Shape


def of_sheet(reader: Reader) -> list[Vital]:
    found = []
    for tracker in reader.definition.trackers:
        if not tracker.main or tracker.shared:
            continue
        tracked = reader.thing(tracker)
        with suppress(FormulaError):
            top = tracked.high() if tracked.limited else 0
            vital = Vital(tracker.id, tracker.name, tracked.points(), top, shape_of(tracker))
            if tracked.counted:
                vital = replace(vital, action="bloc_compteur", args=(("id", tracker.id),))
            found.append(vital)
    for one in layout.row_counters(reader):
        # By name, so that everyone's « Santé » is in one column.
        vital = Vital(f"ligne_{slug(one.label)}", one.label, one.value, one.high or 0, "disc")
        if not one.error and all(other.id != vital.id for other in found):
            args = (("id", one.id), ("ligne", one.row))
            found.append(replace(vital, action="bloc_champ", args=args))
    return found


def shape_of(tracker: Tracker) -> Shape:
    shapes: dict[str, Shape] = {"counter": tracker.shape, "clock": "disc"}
    return shapes.get(tracker.kind, "square")
