"""A definition's lists as kinds of the catalogue, which gives them house content and packs."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import ConfigDict, create_model
from pydantic import Field as Titled

from rules.blocks.bonuses import roll_target
from rules.blocks.fields import is_yes
from rules.blocks.lookups import option_named, worth
from rules.blocks.state import Cell
from rules.catalogue import Catalogue, Entry, Kind
from rules.definitions.definition import Definition, find
from rules.definitions.marks import Written
from rules.definitions.sheet import NUMERIC, Bonus, Field, Item, List
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.state import Int, Json, Labels, Line, Origin, Prose, Short
from rules.text import listing


class ListEntry(Entry):
    # A table's entry may have been written for a version that had more columns.
    model_config = ConfigDict(extra="ignore")

    requires: Annotated[
        Line, Titled(title="Prérequis", description="Une formule, comme Force ≥ 3.")
    ] = ""
    modifiers: Annotated[tuple[Modifier, ...], Short, Titled(title="Modificateurs")] = ()

    def cell(self, column: Field) -> Cell | None:
        found: Cell | None = getattr(self, cell_name(column), None)
        return None if found == "" else found


def cell_name(column: Field) -> str:
    return f"col_{column.id}"


def build(definition: Definition, origin: Origin) -> Catalogue:
    """An entry of a draft that does not hold together is left out; the check names it."""
    kinds, entries = [], {}
    for plan in reversed(definition.lists):
        columns: dict[str, Any] = {
            cell_name(column): _column(definition, column) for column in plan.columns
        }
        model = create_model("Entree", __base__=ListEntry, **columns)
        singular = plan.singular or "entrée"
        kinds.append(Kind(plan.id, plan.name, singular, model, sorted=False, changeable=True))
        found: dict[str, Entry] = {}
        for item in plan.entries:
            with suppress(Refusal):
                found[item.id] = model.parse(entry_data(definition, plan, item, origin))
        entries[plan.id] = found
    return Catalogue(reversed(kinds), entries)


def _column(definition: Definition, column: Field) -> tuple[Any, Any]:
    title = Titled(title=column.name, description=column.help or None)
    if column.kind in NUMERIC:
        return Annotated[Int | None, title], None
    if column.kind == "tick":
        return Annotated[bool, title], is_yes(column.start)
    if column.kind in ("choice", "die"):
        options = definition.options(column.table, column.own_options)
        labels = Labels({"": "—"} | {option.id: option.name for option in options})
        return Annotated[str, labels, title], ""
    if column.kind == "long_text":
        return Annotated[Prose, title], ""
    return Annotated[Line, title], ""


def entry_data(definition: Definition, plan: List, item: Item, origin: Origin) -> Json:
    """Raises `Refusal` for a cell or a modifier that names what the definition lacks."""
    data: Json = {"id": item.id, "name": item.name, "text": item.help, "requires": item.requires}
    data["origin"] = "assumed" if item.assumed else origin
    data["modifiers"] = [_modifier(definition, bonus) for bonus in item.modifiers]
    for name, text in item.cells.items():
        column = find(plan.columns, name)
        if column is None:
            known = listing(one.name for one in plan.columns) or "aucune"
            raise Refusal(f"« {name} » n’est pas une colonne de la liste. Elle a : {known}.")
        if text:
            data[cell_name(column)] = _cell(definition, column, text)
    return data


def _cell(definition: Definition, column: Field, text: Written) -> Cell:
    if column.kind in NUMERIC:
        amount = worth(text)
        if not isinstance(amount, int):
            raise Refusal(f"{column.name} : un nombre entier est attendu, pas « {text} ».")
        return amount
    if column.kind == "tick":
        if not is_yes(text) and text.lower() not in ("faux", "non", "0"):
            raise Refusal(f"{column.name} : oui ou non est attendu, pas « {text} ».")
        return is_yes(text)
    if column.kind not in ("choice", "die"):
        return text
    options = definition.options(column.table, column.own_options)
    option = option_named(options, text)
    if option is None:
        known = listing((one.name for one in options), "ou")
        raise Refusal(f"{column.name} : « {text} » n’est pas un des choix ({known}).")
    return option.id


def target_of(definition: Definition, name: str) -> str:
    """The sheet's block of that name comes before a roll."""
    blocks, roll = definition.named([name]), find(definition.rolls, name)
    if blocks:
        return blocks[0].id
    return roll_target(roll.id) if roll else ""


def _modifier(definition: Definition, bonus: Bonus) -> Modifier:
    target = target_of(definition, bonus.target)
    if not target:
        raise Refusal(f"Le modificateur vise « {bonus.target} », que ce jeu n’a pas.")
    return Modifier(target=target, amount=bonus.amount, per_level=bonus.per_level, when=bonus.when)
