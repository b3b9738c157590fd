"""A group's fields and a row's cells, as formulas see them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from rules.blocks.figures import Computed, whole
from rules.blocks.lookups import Chosen, option_named, worth
from rules.blocks.places import Place, Placed
from rules.blocks.state import LARGEST, Cell
from rules.definitions.definition import find
from rules.definitions.sheet import NUMERIC, PER_ROW, Field, Group
from rules.formulas import explaining
from rules.formulas.arithmetic import added, parted
from rules.formulas.chance import Result, pools
from rules.formulas.values import Known, Layers, Lazy, Scope, Thing
from rules.modifiers import modified
from rules.text import slug
from rules.values import Term, Value

if TYPE_CHECKING:
    from rules.blocks.reader import Reader
    from rules.blocks.rows import Row

_USUAL_TOP = {"dots": 5, "clock": 4}
_YES = ("vrai", "oui", "1")


def is_yes(text: str) -> bool:
    return slug(text) in _YES


class Filled(Placed):
    """What a version stored under another kind is kept, and the field reads as if it were unset."""

    def __init__(self, reader: "Reader", field: Field, row: "Row | None" = None) -> None:
        self.reader, self.field, self.row = reader, field, row
        self.label, self.block, self.id = field.name, field, field.id
        self.group: Group | None = None if row else reader.definition.group_of[field.id]
        self.outer: Scope = row.scope if row else reader

    @property
    def stored(self) -> Cell | None:
        if self.row is None:
            return self.reader.sheet.block_fields.get(self.id)
        if self.field.kind in PER_ROW:
            self.reader.counted |= {self.row.plan.id}
        return self.row.cell(self.field)

    @property
    def place(self) -> Place:
        row = self.row.id if self.row else ""
        return Place(kind="field", id=self.id, subject=self.reader.subject, part=row)

    @property
    def scope(self) -> Scope:
        return Layers(self, self.outer)

    def _key(self, part: str) -> tuple[str, str, str]:
        return part, self.id, self.row.id if self.row else ""

    def _worked(self, part: str, formula: str, otherwise: int) -> int:
        if not formula:
            return otherwise
        reader = self.reader
        return reader.recall(
            self._key(part), self.label, lambda: whole(reader, formula, self.outer)
        )

    # Numbers

    @property
    def steps(self) -> bool:
        """Whether it has points, which a budget can buy and an effect can add to."""
        return self.field.kind in (*NUMERIC, "die", "tick")

    def low(self) -> int:
        return self._worked("min", self.field.min, 0) if self.field.kind in NUMERIC else 0

    def high(self) -> int:
        if self.field.kind == "die":
            return len(self.field.own_options) - 1
        if self.field.kind == "tick":
            return 1
        return self._worked("max", self.field.max, _USUAL_TOP.get(self.field.kind, LARGEST))

    def first(self) -> int:
        """Its points on a blank sheet."""
        field = self.field
        if field.kind == "tick":
            return int(is_yes(field.start))
        if field.kind == "die":
            start = option_named(field.own_options, field.start)
            return field.own_options.index(start) if start else 0
        if slug(field.start) == "max":
            return self.high()
        if field.start:
            return self._worked("start", field.start, 0)
        return max(0, self.low())

    def points(self) -> int:
        """What the player has put in. For a die, its place among the steps, from 0."""
        if self.field.kind == "die":
            return self.first() if self.chosen.index < 0 else self.chosen.index
        if self.field.kind == "tick":
            return int(self.stored) if isinstance(self.stored, bool) else self.first()
        return self.stored if type(self.stored) is int else self.first()

    def base(self) -> int:
        return self._worked("base", self.field.base, 0)

    def _total(self) -> Result:
        if self.group and self.group.total:
            total = whole(self.reader, self.group.total, self.scope)
        else:
            total = self.base() + self.points()
        return self.reader.bonuses.applied(total, *self._targets)

    @property
    def _targets(self) -> tuple[str, ...]:
        return (self.id, self.group.id) if self.group else ()

    # The other kinds

    @cached_property
    def chosen(self) -> Chosen:
        field, reader = self.field, self.reader
        table = field.table if field.kind == "choice" else ""
        id = self.stored if isinstance(self.stored, str) else None
        if id is None:
            start = option_named(reader.definition.options(table, field.own_options), field.start)
            id = start.id if start else ""
        return Chosen(reader, self.label, table, field.own_options, id)

    def text(self) -> str:
        if self.stored is None or isinstance(self.stored, bool):
            return self.field.start
        return str(self.stored)

    def _die(self) -> Result:
        die = self.reader.evaluator.run(self.field.own_options[self.points()].name, self.reader)
        return added([(1, die), (1, self.reader.bonuses.amount(*self._targets))])

    def _typed(self) -> Result:
        """A player's own formula may also name the rows of their lists."""
        if not self.text():
            return ""
        return self.reader.evaluator.run(self.text(), Layers(self.outer, RowNames(self.reader)))

    # As a thing

    def value(self) -> Result:
        kind = self.field.kind
        if kind == "choice":
            return self.chosen.value()
        if kind == "tick":
            return bool(self.points())
        if kind in ("text", "long_text"):
            return worth(self.text())
        work = {"die": self._die, "formula": self._typed}.get(kind, self._total)
        return self.reader.recall(self._key("field"), self.label, work)

    def choices(self) -> list[str]:
        return self.chosen.choices() if self.field.kind == "choice" else []

    def find(self, key: str) -> Thing | None:
        recipe = find(self.group.values, key) if self.group else None
        if recipe is not None:
            return Computed(self.reader, recipe, self.scope, (self.id, recipe.id))
        if self.field.kind == "choice" and (column := self.chosen.find(key)):
            return column
        if key == "valeur":
            return _Share(self, "Valeur", self.value)
        if key == "nom":
            return Known("Nom", self.label)
        if key == "groupe" and self.group:
            return Known("Groupe", self.group.name)
        if key == "faces" and self.field.kind == "die":
            return Lazy("Faces", lambda: max((one.sides for one in pools(self.value())), default=0))
        if key == "bonus" and self.field.kind == "die":
            return Lazy("Bonus", lambda: parted(self.value())[1])
        numbers = {"points": self.points, "base": self.base, "min": self.low, "max": self.high}
        if key not in numbers or not self.steps:
            return None
        if key == "points":
            return _Share(self, "Points", self.points)
        return Lazy(key.capitalize(), numbers[key])

    def names(self) -> Iterable[str]:
        yield from ("Valeur", "Nom")
        if self.group:
            yield from ("Groupe", *(recipe.name for recipe in self.group.values))
        if self.steps:
            yield from ("Points", "Base", "Min", "Max")
        if self.field.kind == "die":
            yield from ("Faces", "Bonus")
        if self.field.kind == "choice":
            yield from self.chosen.names()

    def breakdown(self) -> Value | None:
        """None for what is not a number."""
        if self.field.kind not in NUMERIC:
            return None
        evaluator, field = self.reader.evaluator, self.field
        if self.group and self.group.total:
            terms = explaining.terms(evaluator, self.group.total, self.scope)
        else:
            terms = [Term("Base", self.base())] if field.base else []
            terms.append(Term("Points" if terms else self.label, self.points()))
        if field.base and terms[0] == Term("Base", self.base()):
            terms[:1] = explaining.terms(evaluator, field.base, self.outer)
        value = Value.of(self.label, terms, self.reader.game.origin_of(field))
        return modified(value, self.reader.bonuses.aimed_at(*self._targets), self.id)


class _Share(Placed):
    """« Force.Points » is read apart, and written like « Force »."""

    def __init__(self, field: Filled, label: str, read: Callable[[], Result]) -> None:
        self.field, self.label, self.read = field, label, read

    @property
    def place(self) -> Place:
        return self.field.place

    def value(self) -> Result:
        return self.read()


class FieldGroup(Thing):
    def __init__(self, reader: "Reader", group: Group) -> None:
        self.reader, self.group = reader, group
        self.label, self.block = group.name, group

    def usage(self) -> str:
        return f" Comptez ses champs avec SOMME({self.label}) ou NB.SI({self.label}; Valeur > 0)."

    def members(self) -> list[Filled]:
        return [self.reader.thing(field) for field in self.group.fields]

    def find(self, key: str) -> Thing | None:
        field = find(self.group.fields, key)
        return self.reader.thing(field) if field else None

    def names(self) -> Iterable[str]:
        return [field.name for field in self.group.fields]


class RowNames:
    """The rows of the lists that give each row a value, by name."""

    def __init__(self, reader: "Reader") -> None:
        lists = [reader.thing(one) for one in reader.definition.lists if one.total]
        self.rows: list[Thing] = [row for one in lists for row in one.members()]

    def find(self, key: str) -> Thing | None:
        return next((row for row in self.rows if slug(row.label) == key), None)

    def names(self) -> Iterable[str]:
        return [row.label for row in self.rows]
