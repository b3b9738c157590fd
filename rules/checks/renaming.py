"""Renaming a block, and with it whatever names it. Its id stays, so sheets lose nothing."""

from typing import Any

from rules.blocks.hooks import WithBlocks
from rules.checks.naming import candidates, keys_of, names_in
from rules.checks.probing import Mention, Probing
from rules.definitions.deeds import Outcome, Question
from rules.definitions.definition import Definition, find
from rules.definitions.marks import Named, Naming, Option
from rules.definitions.paths import Path, at, mark, pieces, replaced
from rules.definitions.sheet import Field, Item, TableRow
from rules.formulas.errors import FormulaError
from rules.formulas.parsing import hyphenated, parse
from rules.formulas.syntax import Name
from rules.text import slug


def in_formula(name: str) -> str:
    """Between brackets if it would not be read as one name."""
    try:
        node = parse(name, frozenset(hyphenated(name)))
    except FormulaError:
        node = None
    if isinstance(node, Name) and node.text == name:
        return name
    return "[" + name.replace("[", "(").replace("]", ")") + "]"


def renamed(game: WithBlocks, path: Path, attribute: str, name: str) -> Definition:
    """`attribute` is `name`, or `short`. An abbreviation that goes gives way to the name."""
    definition = game.definition
    block: Named = at(definition, path)
    old = slug(getattr(block, attribute))
    changes: dict[Path, Any] = {(*path, attribute): name}
    if old:
        name = name or block.name
        mentions = [one for one in Probing(game).mentions if one.key == old]
        choices = _choices_with(definition, path, block)
        changes |= _formulas(definition, mentions, block, choices, name)
        changes |= _references(definition, block, old, name)
        changes |= _cells_and_starts(definition, path, block, name) if attribute == "name" else {}
    return replaced(definition, changes)


def users(game: WithBlocks, block: Named, probing: Probing) -> list[Path]:
    """The places that name a block, in a formula or not."""
    named = (_references(game.definition, block, key, "") for key in keys_of(block))
    paths = [one.path for one in probing.mentions if one.block is block]
    return list(dict.fromkeys([*paths, *(path for found in named for path in found)]))


def _choices_with(definition: Definition, path: Path, block: Named) -> tuple[str, ...]:
    if not isinstance(block, Option | Outcome | TableRow):
        return ()
    return tuple(one.name for one in at(definition, path[:-1]))


def _is_it(mention: Mention, block: Named, choices: tuple[str, ...]) -> bool:
    return mention.block is block or (bool(choices) and mention.choices == choices)


def _formulas(
    definition: Definition,
    mentions: list[Mention],
    block: Named,
    choices: tuple[str, ...],
    name: str,
) -> dict[Path, str]:
    found: dict[Path, str] = {}
    places = {
        (one.path, one.start, one.end, bool(one.choices))
        for one in mentions
        if _is_it(one, block, choices)
    }
    for path, start, end, quoted in sorted(places, key=lambda place: -place[1]):
        text = found.get(path, at(definition, path))
        word = '"' + name.replace('"', "'") + '"' if quoted else in_formula(name)
        found[path] = text[:start] + word + text[end:]
    return found


def _references(definition: Definition, block: Named, old: str, name: str) -> dict[Path, str]:
    found = {}
    for path, piece in pieces(definition):
        for attribute, field in type(piece).model_fields.items():
            if not mark(field, Naming):
                continue
            for place, word in names_in((*path, attribute), getattr(piece, attribute)):
                if slug(word) == old:
                    meant = (
                        one
                        for one in candidates(definition, (*path, attribute))
                        if old in keys_of(one)
                    )
                    if next(meant, None) is block:
                        found[place] = name
    return found


def _cells_and_starts(
    definition: Definition, path: Path, block: Named, name: str
) -> dict[Path, Any]:
    """A catalogue's cells go by their column's name, and hold a choice by its name."""
    found: dict[Path, Any] = {}
    holder = at(definition, path[:-2])

    def offers(chooser: Field | Question) -> bool:
        table = definition.table(chooser.table) if chooser.table else None
        return isinstance(block, Option | TableRow) and holder is (table or chooser)

    for place, piece in pieces(definition):
        if isinstance(piece, Field | Question) and offers(piece) and piece.start == block.name:
            found[*place, "start"] = name
        if not isinstance(piece, Item):
            continue
        cells = {}
        for key, cell in piece.cells.items():
            column = find(at(definition, place[:-2]).columns, key)
            chosen = column is not None and offers(column) and slug(cell) == block.key
            cells[name if column is block else key] = name if chosen else cell
        if cells != piece.cells:
            found[*place, "cells"] = cells
    return found
