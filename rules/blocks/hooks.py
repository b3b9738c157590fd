"""What a game gains from a definition. It comes before the game's own class among the bases."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from rules.actions import Action, Actions
from rules.askable import Askable
from rules.blocks import (
    acting,
    asking,
    catalogue,
    completing,
    constraints,
    describing,
    editing,
    effects,
    following,
    layout,
    lessons,
    purchases,
    rolling,
    row_editing,
    sentences,
    tracking,
    vitals,
    writing,
)
from rules.blocks.askable import askable
from rules.blocks.bonuses import roll_target
from rules.blocks.catalogue import ListEntry
from rules.blocks.reader import Reader
from rules.blocks.viewing import Viewer
from rules.blocks.views import Item
from rules.book import Book
from rules.catalogue import Catalogue
from rules.content.entry_phrases import modifiers_phrase
from rules.definitions import deeds
from rules.definitions.deeds import Deed, Roll
from rules.definitions.definition import Definition, Profile, find
from rules.definitions.marks import Block
from rules.definitions.sheet import NUMERIC, Section
from rules.formulas.errors import FormulaError
from rules.formulas.parsing import hyphenated, parse
from rules.formulas.syntax import Name, walk
from rules.game import AnyGame, Game
from rules.guide import Guide
from rules.records import Record, Sheet, TableState
from rules.scene import Scene
from rules.state import Origin
from rules.tactics import Vital
from rules.time import Span
from rules.values import Alert, Problem

AnyScene = Scene[Any, Any]


class WithBlocks(Game[Any, Any]):
    definition: Definition
    base: AnyGame | None = None
    """The built-in game that the definition adds to."""

    def _take(self, definition: Definition, base: AnyGame | None) -> None:
        self.definition, self.base = definition, base
        shared = (completing, editing, effects, following, purchases, tracking)
        self.actions = Actions(
            base.actions if base else (),
            *(module.actions for module in shared),
            self._own_actions(),
        )

    def _own_actions(self) -> Iterator[Action]:
        """Of a draft's namesakes, only the first has an action."""
        definition, taken = self.definition, set()
        made = [row_editing.action_for(plan) for plan in definition.lists]
        for deed in (*definition.rolls, *definition.actions):
            made += self._deed_actions(deed)
        for action in made:
            if action.name not in taken:
                taken.add(action.name)
                yield action

    def _deed_actions(self, deed: Deed) -> list[Action]:
        if isinstance(deed, Roll) and deed.hidden:
            return []
        module: Any = rolling if isinstance(deed, Roll) else acting
        run, form = partial(module.run, deed), partial(module.form, deed)
        topic: Any = "jet" if isinstance(deed, Roll) else "action"
        own = Action(
            acting.name_of(deed),
            run,
            asking.args_for(deed),
            form,
            "sheet",
            "player",
            "play",
            topic,
            "",
        )
        found = []
        if any(deed in self.deeds_of(profile) for profile in self.definition.npcs):
            found.append(replace(own, name=acting.name_of(deed, npc=True), on="npc"))
        if deed.by == "table":
            own = replace(own, on="table")
        if deed.by == "gm":
            own = replace(own, who="gm")
        if isinstance(deed, Roll):
            return found if deed.by == "npc" else [own, *found]
        if isinstance(deed, deeds.Action) and deed.on != "button":
            own = replace(own, who="offer", applies=partial(acting.applies, deed))
        elif not any(one.kind in ("member", "members", "target") for one in deed.questions):
            own = replace(own, group=deed.name)
        return found if deed.by == "npc" else [own, *found]

    # For the blocks

    @cached_property
    def blank_sheet(self) -> Sheet:
        sheet: Sheet = self.new_sheet(self.book())
        return sheet

    @cached_property
    def joined(self) -> frozenset[str]:
        """For `parse`, with the hyphens of the built-in game's own names."""
        if self.base is None:
            return self.definition.joined
        names = Reader(self, self.blank_sheet, self.book()).names()
        return self.definition.joined.union(*map(hyphenated, names))

    @property
    def usual_origin(self) -> Origin:
        return "house" if self.base else "text"

    def origin_of(self, block: Block) -> Origin:
        return "assumed" if block.assumed else self.usual_origin

    @cached_property
    def own_catalogue(self) -> Catalogue:
        return catalogue.build(self.definition, self.usual_origin)

    def lists_catalogue(self, book: Book[Any]) -> Catalogue:
        """On a built-in game, the table's own content is the definition itself."""
        return self.own_catalogue if self.base else book.catalogue

    @cached_property
    def block_targets(self) -> dict[str, str]:
        """What a modifier may aim at."""
        definition = self.definition
        numbers = [one for one in definition.fields if one.kind in (*NUMERIC, "die")]
        groups = [one for one in definition.groups if any(field in numbers for field in one.fields)]
        found = {one.id: one.name for one in (*numbers, *groups, *definition.values)}
        found |= {one.id: f"{one.name} (maximum)" for one in definition.trackers if one.max}
        rolls = [one for one in definition.rolls if "modificateurs" in self._keys_in(one)]
        return found | {roll_target(one.id): f"{one.name} (jet)" for one in rolls}

    @cached_property
    def sections(self) -> list[Section]:
        return layout.planned(self.definition)

    @cached_property
    def look_ups(self) -> list[Item]:
        """Its tables, for the reference."""
        viewer = Viewer(Reader(self, self.blank_sheet, self.book()))
        return layout.items(viewer, self.definition.tables)

    def bonus_phrase(self, entry: ListEntry, book: Book[Any]) -> str:
        return modifiers_phrase(entry, self.block_targets)

    def _keys_in(self, deed: Deed) -> set[str]:
        formulas = [value.formula for value in deed.values]
        if isinstance(deed, Roll):
            formulas += [group.formula for group in deed.dice]
            formulas += [deed.result, *(outcome.when for outcome in deed.outcomes)]
        keys = set()
        for formula in filter(None, formulas):
            try:
                keys |= {
                    one.key for one in walk(parse(formula, self.joined)) if isinstance(one, Name)
                }
            except FormulaError:
                continue  # Only in a draft, whose check says so.
        return keys

    def blocks_named_by(self, deed: Deed) -> list[str]:
        """The ids of the sheet's blocks that its dice, values and outcomes name."""
        return [block.id for block in self.definition.named(sorted(self._keys_in(deed)))]

    def deeds_of(self, profile: Profile) -> list[Deed]:
        definition = self.definition
        rolls = (find(definition.rolls, name) for name in (profile.attack, *profile.rolls) if name)
        actions = (find(definition.actions, name) for name in profile.actions)
        found = [deed for deed in (*rolls, *actions) if deed is not None]
        return [deed for place, deed in enumerate(found) if deed not in found[:place]]

    # The core's hooks

    @cached_property
    def askable_rolls(self) -> tuple[Askable, ...]:
        found = list(self.base.askable_rolls if self.base else ())
        for roll in self.definition.rolls:
            name = acting.name_of(roll)
            if roll.by == "player" and not roll.hidden and all(one.roll != name for one in found):
                request = f"demander_jet_{roll.id}" if found else "demander_jet"
                found.append(askable(self.definition, roll, request))
        return tuple(found)

    def unharmed(self, sheet: Sheet) -> Sheet:
        rested: Sheet = super().unharmed(sheet)
        return rested.but(block_trackers={})

    @cached_property
    def guide(self) -> Guide:
        return lessons.guide(
            self.definition, self.base.guide if self.base else Guide(), self.usual_origin
        )

    def block_problems(self, reader: Reader) -> list[Problem]:
        return constraints.problems(reader)

    def problems(self, sheet: Sheet, book: Book[Any]) -> list[Problem]:
        reader = Reader(self, sheet, book)
        own = reader.recall("problems", "", lambda: self.block_problems(reader))
        return [*(self.base.problems(sheet, book) if self.base else ()), *own]

    def open_problems(self, sheet: Sheet, book: Book[Any]) -> list[Problem]:
        """Not remembered over a tap, since a constraint may read a tracker."""
        waived = {waiver.key for waiver in sheet.exceptions}
        reader = Reader(self, sheet, book)
        own = reader.recall("problems", "", lambda: self.block_problems(reader))
        found = self.base.open_problems(sheet, book) if self.base else []
        return found + [problem for problem in own if not problem.keys & waived]

    def alerts(self, scene: AnyScene) -> list[Alert]:
        return [*super().alerts(scene), *self.block_alerts(Reader.of(scene))]

    def block_alerts(self, reader: Reader) -> list[Alert]:
        found = []
        for alert in self.definition.alerts:
            try:
                if reader.evaluator.holds(alert.when, reader):
                    text = sentences.filled(reader.evaluator, alert.text, reader)
                    origin: Origin = "assumed" if alert.assumed else self.usual_origin
                    found.append(Alert(alert.tone, alert.name, text, origin=origin))
            except FormulaError as error:
                found.append(Alert("bad", f"« {alert.name} » ne se calcule pas", error.cause))
        return found

    def added_vitals(self, scene: AnyScene) -> list[Vital]:
        on_sheet = scene.find(self.sheet, scene.id) is not None
        return vitals.of_sheet(Reader.of(scene)) if self.base and on_sheet else []

    def tapped_lists(self, before: Sheet, after: Sheet, book: Book[Any]) -> set[str] | None:
        lists = tracking.tapped_lists(self.definition, before.block_rows, after.block_rows)
        # A tap's reply leaves out the masthead, and a subtitle may read a row's counter.
        if lists and self.subtitle(before, book) != self.subtitle(after, book):
            return None
        return lists

    def describe(self, before: Sheet, after: Sheet, book: Book[Any]) -> list[str]:
        old, new = Reader(self, before, book), Reader(self, after, book)
        own = describing.trackers(old, new, shared=False) if after.stage == "play" else []
        own += describing.fields(old, new) + describing.rows(old, new)
        return [*(self.base.describe(before, after, book) if self.base else ()), *own]

    def describe_record(self, before: Record | None, after: Record, book: Book[Any]) -> list[str]:
        lines = super().describe_record(before, after, book)
        if isinstance(before, TableState) and isinstance(after, TableState):
            old, new = (Reader(self, self.blank_sheet, book, table) for table in (before, after))
            return lines + describing.trackers(old, new, shared=True)
        return lines

    def milestones(self, record: Record, book: Book[Any]) -> dict[str, str]:
        """Purchases, and the gravest of the definition's alerts, such as « Hors-jeu »."""
        found = super().milestones(record, book)
        if not isinstance(record, Sheet):
            return found
        for line in record.block_purchases:
            found[f"achat {line.ref}"] = f"{record.name} progresse : {line.text}"
        reader = Reader(self, record, book)
        for alert in self.definition.alerts:
            with suppress(FormulaError):  # The sheet shows that error.
                if alert.tone == "bad" and reader.evaluator.holds(alert.when, reader):
                    found[f"alerte {alert.id}"] = f"{record.name} passe à l’état « {alert.name} »"
        return found

    def complete(self, scene: AnyScene) -> None:
        if self.base:
            self.base.complete(scene)
        completing.complete(scene)

    def start_play(self, scene: AnyScene) -> None:
        super().start_play(scene)
        if not scene.sheet.block_trackers:  # Or its creation was only reopened.
            acting.on_event(scene, {"start": 1})
        writing.pin_trackers(scene)

    def follow_up(self, scene: AnyScene) -> None:
        super().follow_up(scene)
        acting.on_conditions(scene)

    def _on_sheet(self, scene: AnyScene, events: dict[str, int]) -> None:
        acting.on_event(scene, events)
        purchases.reopen(scene, events)

    def pass_time(self, scene: AnyScene, span: Span) -> None:
        super().pass_time(scene, span)
        self._on_sheet(scene, acting.events_of(span))

    def pass_table_time(self, scene: AnyScene, span: Span) -> None:
        super().pass_table_time(scene, span)
        acting.on_event(scene, acting.events_of(span))

    def new_round(self, scene: AnyScene) -> None:
        super().new_round(scene)
        self._on_sheet(scene, {"round": 1})

    def end_fight(self, scene: AnyScene) -> None:
        super().end_fight(scene)
        self._on_sheet(scene, {"fight": 1})


def extended(base: AnyGame, definition: Definition) -> AnyGame:
    """A built-in game with a table's own blocks on top."""
    game: WithBlocks = _extension_of(type(base))()
    vars(game).update(folder=base.folder, catalogue=base.catalogue, concepts=base.concepts)
    game._take(definition, base)
    return game


@cache
def _extension_of(base: type[AnyGame]) -> Any:
    return type(base.__name__, (WithBlocks, base), {})
