"""Taps on a definition's trackers."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.blocks import writing
from rules.blocks.editing import Whole
from rules.blocks.reader import Reader
from rules.blocks.state import ListRow
from rules.blocks.trackers import Slot, Tracked
from rules.definitions.definition import Definition
from rules.definitions.sheet import PER_ROW, List
from rules.errors import Refusal
from rules.forms import Button, Form, Hidden, Number, Text
from rules.scene import Scene
from rules.state import Id, Json, Line
from rules.text import figure, signed

actions = Actions()
AnyScene = Scene[Any, Any]
_MOST = 999_999


class Count(Args):
    """`de` moves it, and `niveau` sets it. The form gives a `nombre`, and its buttons a `sens`."""

    id: Id
    de: Annotated[Whole, Field(title="Variation")] | None = None
    niveau: Annotated[Whole, Field(title="Valeur")] | None = None
    nombre: Annotated[Whole, Field(title="Combien", ge=0)] = 1
    sens: Annotated[int, Field(ge=-1, le=1)] | None = None

    def tracked(self, scene: AnyScene) -> Tracked:
        tracked = writing.tracker_at(Reader.of(scene), self.id)
        if not tracked.counted:
            raise Refusal(f"{tracked.label} se remplit case par case.")
        return tracked


def _count_form(scene: AnyScene, args: Count) -> Form:
    tracked = args.tracked(scene)
    title = f"{tracked.label} : {figure(tracked.points())}"
    if tracked.limited:
        title += f" sur {figure(tracked.high())}"
    buttons = [
        Button("Retirer", {"sens": -1}),
        Button("Ajouter", {"sens": 1}),
        Button("Mettre à", {"sens": 0}),
    ]
    return Form(title, [Hidden("id"), Number("nombre", "Combien", high=_MOST)], buttons=buttons)


@actions.add("bloc_compteur_table", form=_count_form, on="table", topic="compteur")
@actions.add("bloc_compteur", form=_count_form, topic="compteur")
def count(scene: AnyScene, args: Count) -> str:
    tracked = args.tracked(scene)
    now, low, high = tracked.points(), tracked.low(), tracked.high()
    if args.de is not None:
        wanted = now + args.de
    elif args.niveau is not None:
        wanted = args.niveau
    elif args.sens is None:
        raise Refusal(f"{tracked.label} : il manque sa variation.")
    elif args.sens:
        # A blow of 12 on 9 points is meant, and leaves none.
        wanted = max(low, min(high, now + args.sens * args.nombre))
    else:
        wanted = args.nombre
    if wanted < low:
        raise Refusal(f"{tracked.label} ne descend pas sous {figure(low)}.")
    if wanted > high:
        raise Refusal(f"{tracked.label} ne dépasse pas {figure(high)}.")
    if wanted != now:
        writing.track(scene, tracked, {tracked.id: wanted})
    return f"{scene.name} : {tracked.label} {signed(wanted - now)}"


class Mark(Args):
    id: Id
    case: Id
    coche: bool = True
    texte: Annotated[Line, Field(title="Texte")] | None = None

    def slot(self, scene: AnyScene) -> Slot:
        return writing.slot_at(Reader.of(scene), self.id, self.case)


def _mark_form(scene: AnyScene, args: Mark) -> Form:
    slot = args.slot(scene)
    parts = [Hidden("id"), Hidden("case"), Text("texte", slot.label, slot.option.help)]
    buttons = (
        [Button("Enregistrer", {}), Button("Effacer", {"coche": False})] if slot.filled else []
    )
    start = {"texte": slot.text}
    return Form(
        slot.tracked.label, parts, "Enregistrer", buttons=buttons, preview=False, start=start
    )


@actions.add("bloc_case_table", form=_mark_form, on="table", topic="compteur")
@actions.add("bloc_case", form=_mark_form, topic="compteur")
def mark(scene: AnyScene, args: Mark) -> str:
    slot = args.slot(scene)
    cell: str | bool = args.coche
    if slot.tracked.tracker.kind == "slots":
        cell = (args.texte or "") if args.coche else ""
    if cell or slot.filled:
        writing.track(scene, slot.tracked, {slot.key: cell})
    return f"{scene.name} : {slot.tracked.label}, {slot.label}"


def tapped_lists(
    definition: Definition, before: Sequence[ListRow], after: Sequence[ListRow]
) -> set[str] | None:
    """Those in which a row's counter has moved. None if the rows differ by anything else."""
    if len(before) != len(after):
        return None
    found = set()
    for old, new in zip(before, after, strict=True):
        if old is new:
            continue
        if _uncounted(definition, old) != _uncounted(definition, new):
            return None
        found.add(new.list)
    return found


def _uncounted(definition: Definition, row: ListRow) -> Json:
    plan = definition.by_id.get(row.list)
    columns = plan.columns if isinstance(plan, List) else ()
    counters = {column.id for column in columns if column.kind in PER_ROW}
    cells = {id: cell for id, cell in row.cells.items() if id not in counters}
    return row.dump() | {"cells": cells}
