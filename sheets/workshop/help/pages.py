"""A page of the help, read from its file.

A chapter has a `text`, then any of: `examples` of formulas, a `table` drawn from the code, the
`settings` of some pieces, and `game`, blocks that are shown as their forms would be. `after` closes
it. In a text, **this** is a word of the screen and `this` is typed; a line may start with a dash.
"""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.definitions import files
from rules.definitions.definition import Definition
from rules.state import Json

PAGES = {
    "tutoriel": "Premier jeu",
    "recettes": "Recettes",
    "blocs": "Les blocs",
    "formules": "Formules et dés",
    "partage": "Publier et partager",
}
_MARKED = re.compile(r"(\*\*.+?\*\*|`.+?`)")
Run = tuple[str, str]
"""Its mark (`label`, `code` or nothing) and its text."""


@dataclass(frozen=True)
class Paragraph:
    lines: list[list[Run]]
    listed: bool


def read(id: str) -> Json:
    return tomllib.loads(Path(__file__).with_name(f"{id}.toml").read_text("utf-8"))


def game_of(*parts: Json) -> Definition:
    """The game that these chapters' blocks make together."""
    data: dict[str, Any] = {"format": files.FORMAT, "version": files.VERSION, "name": "Exemple"}
    for part in parts:
        for key, value in part.items():
            data[key] = [*data.get(key, ()), *value] if isinstance(value, list) else value
    return files.parse(data)


def runs(text: str) -> list[Run]:
    found = []
    for piece in filter(None, _MARKED.split(text)):
        if piece.startswith("**"):
            found.append(("label", piece[2:-2]))
        elif piece.startswith("`"):
            found.append(("code", piece[1:-1]))
        else:
            found.append(("", piece))
    return found


def paragraphs(text: str) -> list[Paragraph]:
    return [
        Paragraph([runs(line.removeprefix("- ")) for line in block.splitlines()], block[0] == "-")
        for block in text.strip().split("\n\n")
        if block
    ]
