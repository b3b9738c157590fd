"""A sheet as formulas see it. Each value is worked out on demand, and once."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from rules.blocks.bonuses import Bonuses
from rules.blocks.built_in import BuiltIn
from rules.blocks.fields import FieldGroup, Filled
from rules.blocks.figures import Computed
from rules.blocks.lookups import Lookup
from rules.blocks.rows import Listed
from rules.blocks.stats import Stats
from rules.blocks.trackers import Tracked
from rules.book import Book
from rules.definitions.definition import Definition, Readable
from rules.definitions.sheet import Field, Group, List, Tracker, Value
from rules.formulas.chance import Mix
from rules.formulas.errors import FormulaError
from rules.formulas.evaluation import Evaluator
from rules.formulas.parsing import hyphenated
from rules.formulas.values import Known, Thing
from rules.memory import steady
from rules.records import Npc, Sheet, TableState
from rules.scene import Scene

if TYPE_CHECKING:
    from rules.blocks.hooks import WithBlocks

T = TypeVar("T")


class Cycle(FormulaError):
    def __init__(self, loop: list[str]) -> None:
        path = " → ".join(dict.fromkeys(loop))
        super().__init__(f"Ce calcul tourne en rond : {path} → {loop[0]}.", "cycle")
        self.loop = loop


Lasting = dict[Hashable, tuple[Any, frozenset[str]]]


@steady
def _lasting(sheet: Sheet, game: object, catalogue: object) -> Lasting:
    """Each result that reads no tracker, with the lists whose rows' counters it reads."""
    return {}


def carry_over(before: Sheet, scene: Scene[Any, Any], list_id: str) -> None:
    """Once a counter has moved in a row of this list, keep the results that read none of those."""
    old = _lasting(before, scene.game, scene.book.catalogue).copy()  # Other threads add to it.
    kept = {key: (result, lists) for key, (result, lists) in old.items() if list_id not in lists}
    _lasting(scene.sheet, scene.game, scene.book.catalogue).update(kept)


def definition_of(scene: Scene[Any, Any]) -> Definition:
    assert scene.game.definition is not None
    return scene.game.definition


class Reader:
    """It serves one page or one step of an action, and only reads."""

    sampling = False
    """In a check, every choice is made and every list has a row, so that all formulas are tried."""

    def __init__(
        self,
        game: "WithBlocks",
        sheet: Sheet,
        book: Book[Any],
        table: TableState | None = None,
        *,
        subject: str = "",
        npc: Npc | None = None,
        ticked: frozenset[str] = frozenset(),
    ) -> None:
        self.game, self.definition = game, game.definition
        self.sheet, self.book, self.table = sheet, book, table
        self.subject, self.npc = subject, npc
        self.ticked = ticked
        """The keys of the conditional modifiers that count."""
        self.unsteady = False
        """Whether the value being worked out has read something that a tap may change."""
        self.counted: frozenset[str] = frozenset()
        """The lists whose rows' counters it has read. Only a tap on such a row changes those."""
        apart = ticked or npc or self.sampling
        self._lasting = {} if apart else _lasting(sheet, game, book.catalogue)
        self._passing: dict[Hashable, Any] = {}
        self._working: dict[Hashable, str] = {}
        self._things: dict[int, Thing] = {}
        self.allotments: list[Any] | None = None
        """The budgets in force, once `budgeting` has looked for them."""

    @classmethod
    def of(cls, scene: Scene[Any, Any], ticked: Iterable[str] = ()) -> Self:
        """For the scene's subject. A short-form NPC, or the table, reads a blank sheet."""
        game: Any = scene.game
        sheet = scene.find(game.sheet, scene.id) if scene.id else None
        npc = scene.find(Npc, scene.id) if scene.id and sheet is None else None
        return cls(
            game,
            sheet or game.blank_sheet,
            scene.book,
            scene.table if scene.at_table else None,
            subject=scene.id,
            npc=npc,
            ticked=frozenset(ticked),
        )

    @cached_property
    def evaluator(self) -> Evaluator:
        joined = self.game.joined
        for row in self.sheet.block_rows:
            if "-" in row.name:
                joined |= hyphenated(row.name)
        return Evaluator(joined)

    @property
    def overrides(self) -> dict[str, int]:
        """On a built-in game's sheet, they are those of its own values."""
        return {} if self.game.base else self.sheet.overrides

    @cached_property
    def bonuses(self) -> Bonuses:
        return Bonuses(self)

    @cached_property
    def stats(self) -> Stats | None:
        return Stats(self, self.npc) if self.npc else None

    @cached_property
    def _built_in(self) -> BuiltIn | None:
        return BuiltIn(self.game.base, self.sheet, self.book) if self.game.base else None

    # As a scope

    def find(self, key: str) -> Thing | None:
        stat = self.stats.find(key) if self.stats else None
        if stat is not None:
            return stat
        block = self.definition.by_key.get(key)
        if block is not None:
            thing: Thing = self.thing(block)
            return thing
        if key == "nom":
            return Known("Nom", (self.npc or self.sheet).name)
        if self._built_in is None:
            return None
        self.unsteady = True
        return self._built_in.find(key)

    def names(self) -> Iterable[str]:
        for block in self.definition.readable:
            yield block.name
            if isinstance(block, Field | Value | Tracker) and block.short:
                yield block.short
        for scope in (self.stats, self._built_in):
            yield from scope.names() if scope else ()

    def thing(self, block: Readable) -> Any:
        if id(block) not in self._things:
            self._things[id(block)] = self._make(block)
        return self._things[id(block)]

    def _make(self, block: Readable) -> Thing:
        if isinstance(block, Field):
            return Filled(self, block)
        if isinstance(block, Value):
            return Computed(self, block, self, block.id)
        if isinstance(block, Tracker):
            return Tracked(self, block)
        if isinstance(block, Group):
            return FieldGroup(self, block)
        if isinstance(block, List):
            return Listed(self, block)
        return Lookup(self, block)

    def members(self, names: Iterable[str]) -> list[Any]:
        """The fields and the rows of these groups, fields and lists."""
        found: list[Thing] = []
        for block in self.definition.named(names):
            if isinstance(block, Group | List):
                found += self.thing(block).members()
            elif isinstance(block, Field):
                found.append(self.thing(block))
        return found

    # Working out once

    @property
    def depth(self) -> int:
        return len(self._working)

    def guarded(self, key: Hashable, label: str, work: Callable[[], T]) -> T:
        """Run `work` unless it is already under way, and name `label` in what goes wrong."""
        if key in self._working:
            first = list(self._working).index(key)
            raise Cycle([name for name in list(self._working.values())[first:] if name] or ["?"])
        self._working[key] = label
        try:
            return work()
        except FormulaError as error:
            error.within = error.within or label
            raise
        finally:
            del self._working[key]

    def recall(self, key: Hashable, label: str, work: Callable[[], T]) -> T:
        """The same, once. A result that read no tracker also serves after a tap on one."""
        if key in self._lasting:
            lasting: T
            lasting, lists = self._lasting[key]
            self.counted |= lists
            return lasting
        if key not in self._passing:
            was_unsteady, had_counted = self.unsteady, self.counted
            self.unsteady, self.counted = False, frozenset()
            try:
                result = self.guarded(key, label, work)
                if not self.unsteady and _settled(result):
                    self._lasting[key] = result, self.counted
                    self.unsteady = was_unsteady
                    self.counted |= had_counted
                    return result
                self._passing[key] = result
            except FormulaError as error:
                self._passing[key] = error
        self.unsteady = True
        if isinstance(self._passing[key], FormulaError):
            raise self._passing[key].with_traceback(None)
        passing: T = self._passing[key]
        return passing

    def lasts(self, key: Hashable) -> bool:
        """Whether what was recalled under this key is the same after any tap on a tracker."""
        return key in self._lasting

    def follows(self, key: Hashable) -> tuple[str, ...]:
        """For what `lasts`, the lists in which a tap on a row's counter may still change it."""
        return tuple(self._lasting[key][1]) if self.lasts(key) else ()


def _settled(result: object) -> bool:
    """Other than in a sum, dice may still have to read the sheet once they are thrown."""
    if not isinstance(result, Mix):
        return True
    return bool(result.signs) and all(map(_settled, result.operands))
