from contextlib import suppress
from functools import cached_property
from typing import Any

from rules.atelier import steps
from rules.atelier.tactics import DefinedTactics
from rules.atelier.troupe import DefinedTroupe
from rules.blocks import budgeting, layout, purchases, sentences
from rules.blocks.acting import name_of
from rules.blocks.catalogue import ListEntry, cell_name
from rules.blocks.hooks import WithBlocks
from rules.blocks.reader import Reader
from rules.blocks.slips import source, sum_of
from rules.blocks.vitals import shape_of
from rules.book import Book
from rules.budgets import Budget
from rules.catalogue import Catalogue, Entry, Kind
from rules.definitions.definition import Definition, with_id
from rules.definitions.sheet import NUMERIC
from rules.errors import Refusal
from rules.formulas import explaining
from rules.formulas.chance import Chance
from rules.formulas.errors import FormulaError
from rules.formulas.throwing import throw
from rules.formulas.values import number, shown
from rules.modifiers import Effect
from rules.npcs import Profile, Stat
from rules.odds import Odds
from rules.records import Sheet
from rules.rulings import Rulings
from rules.scene import Scene
from rules.text import of, slug
from rules.values import Fact, Facts, Gauge, Problem, Term, Value

AnyScene = Scene[Any, Any]
AnyBook = Book[Any]


class DefinedSheet(Sheet):
    """All that it holds is in the fields that every sheet has for blocks."""

    trackers = frozenset({"block_trackers"})


class DefinedRulings(Rulings):
    """A table changes its game's rules in the workshop."""


class DefinedGame(WithBlocks):
    sheet = DefinedSheet
    rulings = DefinedRulings
    odds_options = ()
    concepts = ()
    troupe = DefinedTroupe()
    adjustment_range = (-99_999, 99_999)

    def __init__(self, definition: Definition) -> None:
        self.id, self.name, self.tagline = definition.id, definition.name, definition.tagline
        licence = " ".join(filter(None, (definition.licence, definition.licence_url)))
        self.credit = " ".join(filter(None, (definition.credit, licence and f"Licence {licence}")))
        self.has_initiative = bool(definition.initiative)
        self.tactics = DefinedTactics(definition)
        self.steps = steps.steps(definition)
        self._take(definition, None)
        self.kinds = tuple(self.own_catalogue.kinds.values())
        self.npc_profiles = self._profiles()
        rolls = (name_of(roll) for roll in definition.rolls if roll.by == "player")
        self.usual_roll = next((name for name in rolls if name in self.actions), "des_libres")

    @property
    def package(self) -> str:
        return "atelier"

    def _profiles(self) -> tuple[Profile, ...]:
        found = tuple(
            Profile(
                profile.id,
                profile.name,
                tuple(
                    Stat(one.id, one.name, one.start, one.min, one.max, one.tracker)
                    for one in profile.stats
                ),
                profile.help,
                tuple(
                    (name_of(deed, npc=True), deed.name)
                    for deed in self.deeds_of(profile)
                    if name_of(deed, npc=True) in self.actions
                ),
            )
            for profile in self.definition.npcs
        )
        return found or (Profile("pnj", "PNJ", ()),)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.own_catalogue

    # Reading a sheet

    def subtitle(self, sheet: Sheet, book: AnyBook) -> str:
        reader = Reader(self, sheet, book)

        def work() -> str:
            text = sentences.filled(reader.evaluator, self.definition.subtitle, reader)
            return text.strip(" ,·-—:")  # Which an empty field leaves behind.

        return reader.recall("subtitle", "", work)

    def block_problems(self, reader: Reader) -> list[Problem]:
        found = super().block_problems(reader)
        if reader.sheet.stage == "creation":
            return found + budgeting.problems(reader)
        return found

    def budgets(self, sheet: Sheet, book: AnyBook) -> list[Budget]:
        return budgeting.tallies(Reader(self, sheet, book))

    def derived(self, sheet: Sheet, book: AnyBook) -> dict[str, Value]:
        return _derived(Reader(self, sheet, book))

    def derived_at_table(self, scene: AnyScene) -> dict[str, Value]:
        return _derived(Reader.of(scene))

    def gauges(self, sheet: Sheet, book: AnyBook) -> list[Gauge]:
        reader, found = Reader(self, sheet, book), []
        for tracker in self.definition.trackers:
            tracked = reader.thing(tracker)
            with suppress(FormulaError):
                if tracker.main and not tracker.shared:
                    top = tracked.high() if tracked.limited else 0
                    found.append(
                        Gauge(tracker.id, tracker.name, tracked.points(), top, shape_of(tracker))
                    )
        for row in layout.row_counters(reader):
            if row.row and not row.error:
                found.append(Gauge(row.row, row.label, row.value, row.high or 0, "disc"))
        return found

    def facts(self, sheet: Sheet, book: AnyBook) -> Facts:
        reader, found = Reader(self, sheet, book), {}
        for field in map(reader.thing, self.definition.fields):
            kind = field.field.kind
            with suppress(FormulaError):
                if kind in (*NUMERIC, "tick"):
                    amount = int(number(field.value()))
                    found[field.id] = Fact(field.label, amount, field.group.name, kind == "tick")
        for plan in self.definition.lists:
            for row in reader.thing(plan).members() if plan.total else ():
                with suppress(FormulaError):
                    value = row.value()
                    if type(value) is int:
                        found[f"{plan.id}.{slug(row.label)}"] = Fact(row.label, value, plan.name)
        return found

    def prices(self, sheet: Sheet, book: AnyBook) -> dict[str, int]:
        reader = Reader(self, sheet, book)
        quotes = [
            one
            for purchase in self.definition.purchases
            for one in purchases.quotes(reader, purchase)
        ]
        return {one.id: one.price for one in reversed(quotes) if one.then or one.adds_to}

    def targets(self, book: AnyBook) -> dict[str, str]:
        return self.block_targets

    def effects(self, sheet: Sheet, book: AnyBook) -> list[Effect]:
        try:
            return Reader(self, sheet, book).bonuses.all()
        except FormulaError:
            return []

    def check_entry(self, kind: Kind[Entry], entry: Entry, book: AnyBook) -> None:
        assert isinstance(entry, ListEntry)
        plan = with_id(self.definition.lists, kind.id)
        assert plan is not None
        reader = Reader(self, self.blank_sheet, book)
        row = reader.thing(plan).trial(entry)
        for cell in row.columns():
            given = getattr(entry, cell_name(cell.field))
            if cell.field.kind in ("choice", "die") and given and cell.chosen.option is None:
                raise Refusal(f"{cell.label} : « {given} » n’est pas un des choix.")
        reads = [cell.value for cell in row.columns() if cell.field.kind == "formula"]
        for read in (*reads, lambda: reader.evaluator.holds(entry.requires, reader)):
            try:
                read()
            except FormulaError as error:
                if error.kind != "value":
                    raise

    def odds(self, **options: int) -> Odds:
        raise Refusal(f"Les chances {of(self.name)} se demandent à « tablee dice ».")

    # Within the core's actions

    def initiative(self, scene: AnyScene) -> Value:
        reader = Reader.of(scene)
        formula = (reader.stats and reader.stats.profile.initiative) or self.definition.initiative
        try:
            result = reader.evaluator.run(formula, reader)
            if not isinstance(result, Chance):
                number(result)
                return Value.of("Initiative", explaining.terms(reader.evaluator, formula, reader))
        except FormulaError as error:  # One sheet's formula must not hold up everyone's fight.
            scene.note(f"Son initiative ne se calcule pas, et vaut 0 : {error.cause}")
            return Value.of("Initiative", [Term("", 0)])
        thrown = throw(result, source(scene.dice))
        text = f"{shown(result)} : {sum_of(thrown)}"
        return Value.of("Initiative", [Term("", int(number(thrown.total) // 1), text=text)])

    def npc_initiative(self, scene: AnyScene) -> Value:
        return self.initiative(scene)

    def initiative_options(self, scene: AnyScene) -> list[Effect]:
        return []


def _derived(reader: Reader) -> dict[str, Value]:
    """Those that are whole numbers. The sheet's own layout also shows texts, dice and errors."""

    def work() -> dict[str, Value]:
        found = {}
        for recipe in reader.definition.values:
            with suppress(FormulaError):
                value = None if recipe.hidden else reader.thing(recipe).breakdown()
                if value is not None:
                    found[recipe.id] = value
        return found

    return reader.recall("derived", "", work)


GAME = DefinedGame(Definition(id="atelier", name="Jeu de l’atelier"))
"""Stands for the package. Each definition has a game of its own, from `registry.playing`."""
