"""The character file that a command is given."""

import argparse
import sys
from pathlib import Path

from rules import registry
from rules.errors import Refusal
from rules.files import character, imports, pdf
from rules.files.limits import MAX_BINARY_BYTES
from rules.text import listing


def add_game_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="the game of a stat block in plain text")


def read_file(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            return source.read(MAX_BINARY_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Impossible de lire {name} : {cause(error)}.") from None


def read_character(name: str, game: str | None) -> imports.Found:
    content = read_file(name)
    found = imports.characters(content, registry.game(game) if game else None)
    if len(found) > 1 and not pdf.is_pdf(content):
        names = listing(one.file.sheet.name for one in found)
        raise Refusal(f"Ce texte décrit {len(found)} personnages, {names} : il en faut un seul.")
    return character.only(found)


def cause(error: OSError) -> str:
    causes = {
        FileNotFoundError: "ce chemin n’existe pas",
        IsADirectoryError: "c’est un dossier",
        PermissionError: "l’accès est refusé",
    }
    return causes.get(type(error), error.strerror or "erreur du système")
