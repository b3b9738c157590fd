"""Which blocks go where: a sheet's sections, a step of creation, and the GM's card."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from rules.blocks.acting import name_of
from rules.blocks.lessons import lesson_id
from rules.blocks.reader import Reader
from rules.blocks.viewing import Viewer, about, has_button, own_counter
from rules.blocks.views import ButtonsView, Item, ListView, SectionView, TrackerView, ValuesView
from rules.definitions.deeds import Deed
from rules.definitions.definition import Definition, Readable, find, with_id
from rules.definitions.sheet import Field, Group, List, Section, Table, Tracker, Value
from rules.formulas.errors import FormulaError
from rules.text import slug

_ON_A_CARD = 3


def planned(definition: Definition) -> list[Section]:
    """The definition's sections, then one for whatever they leave out."""
    own = definition.sections
    placed = {block.id for section in own for block in definition.named(section.blocks)}
    rolled = {block.id for deed in _deeds(definition) for block in definition.named(about(deed))}

    def left(blocks: Iterable[Any]) -> list[str]:
        return [block.name for block in blocks if block.id not in placed]

    def buttons(deeds: Sequence[Deed], attribute: str) -> list[str]:
        named = {slug(name) for section in own for name in getattr(section, attribute)}
        alone = [one for one in deeds if has_button(one) and one.by != "table" and not about(one)]
        return [deed.name for deed in alone if deed.key not in named]

    found = [*own, _section("compteurs", "Compteurs", "play", left(definition.trackers))]
    for group in definition.groups:
        names = left(group.fields) if group.id not in placed else []
        found.append(
            _section(group.id, group.name, "both" if group.id in rolled else "sheet", names)
        )
    values = left(value for value in definition.values if not value.hidden)
    found.append(_section("valeurs", "Valeurs calculées", "both", values))
    rolls, actions = buttons(definition.rolls, "rolls"), buttons(definition.actions, "actions")
    found.append(_section("jets", "Jets", "play", []).but(rolls=rolls))
    found.append(_section("actions", "Actions", "play", []).but(actions=actions))
    for plan in definition.lists:
        in_play = plan.id in rolled or any(one.kind in ("counter", "clock") for one in plan.columns)
        found.append(_section(plan.id, plan.name, "both" if in_play else "sheet", left([plan])))
    return [section for section in found if section.blocks or section.rolls or section.actions]


def _deeds(definition: Definition) -> list[Deed]:
    return [one for one in (*definition.rolls, *definition.actions) if has_button(one)]


def _section(id: str, name: str, tab: str, blocks: list[str]) -> Section:
    return Section.parse(
        {"id": f"auto_{id}"[:40].rstrip("_"), "name": name, "tab": tab, "blocks": blocks}
    )


def sections(reader: Reader, tab: str = "") -> list[SectionView]:
    """Those of the tab `play` or `sheet`; with no tab, all of them, as for the PDF."""
    viewer, found = Viewer(reader), []
    for place, section in enumerate(reader.game.sections):
        if tab and section.tab not in (tab, "both"):
            continue
        key = ("section", place)
        view = reader.recall(key, "", partial(_view, viewer, section))
        if view.items or view.error:
            found.append(replace(view, steady=reader.lasts(key), follows=reader.follows(key)))
    return found


def on_paper(reader: Reader, *, blank: bool) -> list[SectionView]:
    """Paper outlasts a wound, so it keeps the sections that a tracker may bring up."""
    viewer, found = Viewer(reader), []
    for place, section in enumerate(reader.game.sections):
        key = ("condition", place)
        with suppress(FormulaError):
            reader.recall(key, "", partial(reader.evaluator.holds, section.when, reader))
        if blank or not (reader.lasts(key) or reader.game.base):
            section = section.but(when="")
        found.append(_view(viewer, section))
    return found


def without(sections: Iterable[SectionView], unwanted: Callable[[Item], bool]) -> list[SectionView]:
    found = []
    for section in sections:
        kept = tuple(item for item in section.items if not unwanted(item))
        if kept:
            found.append(replace(section, items=kept))
    return found


def _view(viewer: Viewer, section: Section) -> SectionView:
    reader, definition = viewer.reader, viewer.definition
    lesson = lesson_id(section) if section.help else ""
    view = SectionView(
        section.id, section.name, reader.game.origin_of(section), lesson, tab=section.tab
    )
    try:
        if not reader.evaluator.holds(section.when, reader):
            return view
    except FormulaError as error:
        view = replace(view, error=error.cause)
    found = items(viewer, definition.named(section.blocks))
    deeds: list[Deed | None] = [find(definition.rolls, name) for name in section.rolls]
    deeds += [find(definition.actions, name) for name in section.actions]
    buttons = tuple(
        viewer.button(one) for one in deeds if one and has_button(one) and one.by != "table"
    )
    if buttons:
        found.append(ButtonsView("", "", buttons=buttons))
    for item in found:
        # Its own heading is left out, so the section's stands for it.
        if item.label == view.label and item.shape != "tracker":
            origin = "assumed" if item.origin == "assumed" else view.origin
            view = replace(view, lesson=view.lesson or item.lesson, origin=origin)
    return replace(view, items=tuple(found), help=section.help)


def items(viewer: Viewer, blocks: Iterable[Readable]) -> list[Item]:
    """Values that follow each other are shown together, as are the fields of one group."""
    definition = viewer.definition

    def family(block: Readable) -> str:
        if isinstance(block, Field):
            return f"fields {definition.group_of[block.id].id}"
        return "values" if isinstance(block, Value) else block.id

    found: list[Item] = []
    for _, alike in groupby(blocks, family):
        run: list[Any] = list(alike)
        first = run[0]
        if isinstance(first, Field):
            found.append(viewer.group(definition.group_of[first.id], run))
        elif isinstance(first, Value):
            figures = tuple(viewer.figure(viewer.reader.thing(value)) for value in run)
            found.append(ValuesView(first.id, "", figures=figures))
        elif isinstance(first, Group):
            found.append(viewer.group(first, first.fields))
        elif isinstance(first, Tracker):
            found.append(viewer.tracker(first))
        elif isinstance(first, List):
            found.append(viewer.listed(first))
        elif isinstance(first, Table):
            found.append(viewer.table(first))
    return found


def step(reader: Reader, names: Iterable[str]) -> list[Item]:
    """The blocks of a step of creation, where each list comes with its catalogue."""
    viewer, found = Viewer(reader), []
    for item in items(viewer, reader.definition.named(names)):
        plan = with_id(reader.definition.lists, item.id)
        if plan is not None and isinstance(item, ListView):
            item = replace(item, entries=viewer.entries(plan))
        found.append(item)
    return found


def card(reader: Reader) -> list[Item]:
    """What the GM's card shows of a character."""
    definition = reader.definition
    trackers = [one for one in definition.trackers if one.main and not one.shared]
    viewer, values = Viewer(reader), [one for one in definition.values if one.main]
    return [*items(viewer, trackers), *row_counters(reader), *items(viewer, values)]


def row_counters(reader: Reader) -> list[TrackerView]:
    """The first few counters that a player has written as rows, in the lists that the GM sees."""
    viewer, found = Viewer(reader), []
    for plan in reader.definition.lists:
        column = own_counter(plan) if plan.main else None
        if column is not None:
            rows = reader.thing(plan).members()[:_ON_A_CARD]
            found += [viewer.row_counter(row, column) for row in rows]
    return found


def card_actions(definition: Definition) -> list[tuple[str, str]]:
    """The GM's own actions, then those that sit beside the card's first tracker."""
    main = [one for one in definition.trackers if one.main and not one.shared][:1]
    beside = {
        slug(name)
        for section in definition.sections
        if not section.when and main and main[0] in definition.named(section.blocks)
        for name in section.actions
    }
    actions = [one for one in definition.actions if has_button(one)]
    found = [one for one in actions if one.by == "gm"]
    found += [one for one in actions if one.by == "player" and one.key in beside]
    return [(name_of(one), one.name) for one in found[:_ON_A_CARD]]


def table_panel(reader: Reader) -> list[Item]:
    """The shared trackers, and the buttons that the GM has for the whole table."""
    viewer, definition = Viewer(reader), reader.definition
    found = items(viewer, [one for one in definition.trackers if one.shared])
    buttons = tuple(viewer.button(one) for one in _deeds(definition) if one.by == "table")
    return [*found, ButtonsView("", "", buttons=buttons)] if buttons else found
