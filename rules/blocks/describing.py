"""What changed among the blocks, in the journal's words."""

from rules.blocks.constraints import written
from rules.blocks.fields import Filled
from rules.blocks.reader import Reader
from rules.blocks.state import ListRow
from rules.blocks.trackers import Tracked
from rules.formulas.errors import FormulaError
from rules.formulas.values import shown
from rules.text import figure, shorten


def trackers(before: Reader, after: Reader, *, shared: bool) -> list[str]:
    lines = []
    for tracker in after.definition.trackers:
        old, new = before.thing(tracker), after.thing(tracker)
        if new.on_table == shared:
            lines += _tracker(old, new)
    return lines


def _tracker(old: Tracked, new: Tracked) -> list[str]:
    if not new.counted:
        return [
            f"{new.label}, {slot.label} : {slot.text or ('cochée' if slot.filled else 'libre')}"
            for was, slot in zip(old.slots(), new.slots(), strict=True)
            if (was.filled, was.text) != (slot.filled, slot.text)
        ]
    try:
        if old.points() != new.points():
            return [f"{new.label} de {figure(old.points())} à {figure(new.points())}"]
    except FormulaError:
        pass  # The sheet shows that error in the tracker's place.
    return []


def fields(before: Reader, after: Reader) -> list[str]:
    if before.sheet.block_fields == after.sheet.block_fields:
        return []
    lines = (_field(before.thing(one), after.thing(one)) for one in after.definition.fields)
    return [line for line in lines if line]


def _field(old: Filled, new: Filled) -> str:
    if old.stored == new.stored:
        return ""
    try:
        if new.field.kind == "tick":
            return f"{new.label} : {shown(bool(new.points()))}"
        if new.steps:
            was, now = written(old, old.points()), written(new, new.points())
            points = " (points)" if new.field.base else ""
            return f"{new.label}{points} de {was} à {now}" if was != now else ""
    except FormulaError:
        return f"{new.label} change"
    text = shown(new.value()) if new.field.kind == "choice" else new.text()
    return f"{new.label} : {shorten(' '.join(text.split())) or 'vide'}"


def rows(before: Reader, after: Reader) -> list[str]:
    if before.sheet.block_rows == after.sheet.block_rows:
        return []
    lines = []
    for plan in after.definition.lists:
        if _stored(before, plan.id) == _stored(after, plan.id):
            continue
        old = {row.id: row for row in before.thing(plan).members()}
        for row in after.thing(plan).members():
            was = old.pop(row.id, None)
            if was is None:
                lines.append(f"{plan.name} : + {row.label}")
                continue
            if was.label != row.label:
                lines.append(f"{was.label} devient {row.label}")
            cells = map(_field, was.columns(), row.columns())
            lines += [f"{row.label}, {cell}" for cell in cells if cell]
        lines += [f"{plan.name} : − {row.label}" for row in old.values()]
    return lines


def _stored(reader: Reader, list_id: str) -> list[ListRow]:
    return [row for row in reader.sheet.block_rows if row.list == list_id]
