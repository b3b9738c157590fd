"""The form for a catalogue entry of any kind: a tree of controls over its flat cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from rules.catalogue import Entry, Kind
from rules.content.entry_cells import Cells, grouped
from rules.content.entry_fields import EntryField, fields_of
from rules.content.entry_phrases import LINKS
from rules.forms import Option
from rules.text import fold
from sheets.access.seats import Seat

_MOST_ROWS = 500
_CONDITION = (
    EntryField("link", "Lien", "choice", default="et", choices=LINKS),
    EntryField("trait", "Trait requis", "requirement", required=True),
    EntryField("min", "Au moins", "number", default=1, low=0, high=20),
)


@dataclass(frozen=True)
class Control:
    """`widget` names a partial of `screen/_controls.html`."""

    widget: str
    field: EntryField
    path: str
    value: str = ""
    options: Sequence[Option] = ()
    children: Sequence["Control"] = ()
    hint: str = ""

    @property
    def groups(self) -> list[tuple[str, list[Option]]]:
        return [(name, list(found)) for name, found in groupby(self.options, lambda o: o.group)]

    @property
    def can_grow(self) -> bool:
        return len(self.children) < (self.field.high or _MOST_ROWS)

    @property
    def next_path(self) -> str:
        taken = [int(child.path.rpartition(".")[2]) for child in self.children]
        return f"{self.path}.{max(taken, default=-1) + 1}"


class EntryForm:
    def __init__(self, seat: Seat, kind: Kind[Entry], cells: Cells) -> None:
        self.game, self.book = seat.app.rules, seat.scene.book
        fields = [one for one in fields_of(kind.entry) if kind.house or one.wording]
        fields.sort(key=lambda one: (one.name not in ("name", "text"), one.shape == "switch"))
        self.controls = self._state(fields, "", cells)

    @cached_property
    def _traits(self) -> list[Option]:
        facts = self.game.facts(self.game.new_sheet(self.book), self.book)
        options = [
            Option(id, fact.label, group=fact.group or "Autres") for id, fact in facts.items()
        ]
        groups = list(dict.fromkeys(option.group for option in options))
        return sorted(options, key=lambda option: groups.index(option.group))

    @cached_property
    def _targets(self) -> list[Option]:
        targets = [Option(id, label) for id, label in self.game.targets(self.book).items()]
        return sorted(targets, key=lambda option: fold(option.label))

    def _state(self, fields: Sequence[EntryField], path: str, cells: Cells) -> list[Control]:
        own = grouped(cells)
        return [self._control(one, path + one.name, own.get(one.name, {})) for one in fields]

    def _control(self, field: EntryField, path: str, cells: Cells) -> Control:
        value = cells.get("", "")
        plain = Control(field.shape, field, path, value, hint=field.help)
        if field.shape in ("state", "modifier"):
            return replace(
                plain, widget="state", children=self._state(field.parts, f"{path}.", cells)
            )
        if field.shape == "list" and field.item.shape == "number":
            return replace(plain, widget="text", hint=field.help or "Séparés par des virgules.")
        if field.shape == "requirement" and field not in _CONDITION:
            if value:
                return replace(plain, widget="text", hint="Avec et, ou, sans, et des parenthèses.")
            return self._rows(plain, replace(field, shape="state", parts=_CONDITION), cells)
        if field.shape in ("list", "mapping"):
            row = field.item if field.shape == "list" else replace(field, shape="state")
            return self._rows(plain, row, cells)
        if field.shape == "switch":
            return plain if "" in cells else replace(plain, value="oui" if field.default else "non")
        if field.shape in ("text", "prose", "number", "hidden"):
            return plain
        value = value or field.default or ""
        return replace(plain, widget="menu", value=value, options=self._options(field, value))

    def _rows(self, control: Control, row: EntryField, cells: Cells) -> Control:
        rows = {int(n): own for n, own in grouped(cells).items() if _is_number(n)}
        for number in range(control.field.low or 0):
            if len(rows) < (control.field.low or 0):
                rows.setdefault(number, {})
        children = [
            self._control(row, f"{control.path}.{number}", rows[number])
            for number in sorted(rows)[:_MOST_ROWS]
        ]
        return replace(control, widget="rows", children=children)

    def _options(self, field: EntryField, value: str) -> list[Option]:
        if field.shape == "choice":
            options = [Option(id, label) for id, label in field.choices.items()]
        elif field.shape == "reference":
            entries = self.book.catalogue.all(self.book.catalogue.kind(field.kind), hidden=True)
            options = [Option(e.id, e.name) for e in entries if not e.hidden or e.id == value]
        else:
            options = self._targets if field.shape == "target" else self._traits
        values = [option.value for option in options]
        blank = [] if "" in values or field.default else [Option("", "—")]
        # A value that the lists no longer hold must survive a save.
        kept = [Option(value, "Entrée absente du catalogue")] if value else []
        return [*blank, *options, *(kept if value not in values else [])]


def without_row(cells: Cells, path: str) -> dict[str, str]:
    return {key: text for key, text in cells.items() if not f"{key}.".startswith(f"{path}.")}


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 5
