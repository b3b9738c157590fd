"""Renaming a row, and with it the player's own formulas that name it."""

from collections.abc import Iterator
from typing import Any

from rules.blocks import writing
from rules.blocks.fields import Filled, RowNames
from rules.blocks.reader import Reader
from rules.blocks.rows import Row
from rules.formulas.errors import FormulaError
from rules.formulas.syntax import Name, walk
from rules.scene import Scene
from rules.text import slug


def rename(scene: Scene[Any, Any], row: Row, name: str) -> None:
    reader, key = Reader.of(scene), slug(row.label)
    meant = RowNames(reader).find(key)
    followers = []
    if key != slug(name) and isinstance(meant, Row) and meant.id == row.id:
        followers = [one for one in _formulas(reader) if one.outer.find(key) is None]
    rows = [one.but(name=name) if one.ref == row.id else one for one in scene.sheet.block_rows]
    scene.update(block_rows=rows)
    for cell in followers:
        text = _rewritten(reader, cell.text(), key, name)
        if text != cell.text():
            writing.store(scene, cell, text)


def _formulas(reader: Reader) -> Iterator[Filled]:
    cells = [reader.thing(field) for field in reader.definition.fields]
    for plan in reader.definition.lists:
        cells += [cell for row in reader.thing(plan).members() for cell in row.columns()]
    return (cell for cell in cells if cell.field.kind == "formula" and cell.text())


def _rewritten(reader: Reader, text: str, key: str, name: str) -> str:
    try:
        nodes = list(walk(reader.evaluator.parse(text)))
    except FormulaError:
        return text
    plain = all(word.isalpha() for word in name.split()) and _is_a_name(reader, name)
    word = name if plain else "[" + name.replace("[", "(").replace("]", ")") + "]"
    for node in reversed(nodes):
        if isinstance(node, Name) and node.key == key:
            text = text[: node.start] + word + text[node.end :]
    return text


def _is_a_name(reader: Reader, name: str) -> bool:
    try:
        return isinstance(reader.evaluator.parse(name), Name)
    except FormulaError:
        return False
