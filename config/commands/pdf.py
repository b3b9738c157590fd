import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from config.commands.reading import add_game_option, cause, read_character
from rules import registry
from rules.errors import Refusal
from sheets.printing.options import Options


def register(commands: Any) -> None:
    parser = commands.add_parser("pdf", help="print a character's sheet, or a blank one")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", help="a character file, its PDF or a stat block")
    source.add_argument("--blank", metavar="GAME", help="print this game's blank sheet")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4", type=str.lower)
    parser.add_argument("--trackers", choices=("current", "empty"), default="current")
    parser.add_argument("--private-notes", action="store_true", help="include the private notes")
    add_game_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from sheets.printing import documents  # The other commands need not load typst.

    options = Options(args.paper, args.trackers)
    if args.file is None:
        content = documents.blank(registry.game(args.blank), options)
    else:
        file = read_character(args.file, args.game).file
        if args.output.resolve() == Path(args.file).resolve():
            raise Refusal(f"{args.output} est le fichier lu : choisissez un autre nom pour le PDF.")
        file = file if args.private_notes else replace(file, private_notes="")
        content = documents.sheet(documents.Subject.of(file), options)
    try:
        args.output.write_bytes(content)
    except OSError as error:
        raise Refusal(f"Impossible d’écrire {args.output} : {cause(error)}.") from None
    return 0
