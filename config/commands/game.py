import argparse
import json
from typing import Any

from config.commands.reading import read_file
from rules.text import count


def register(commands: Any) -> None:
    parser = commands.add_parser("game", help="work with a game's definition")
    own = parser.add_subparsers(required=True, metavar="COMMAND")
    check = own.add_parser(
        "check",
        help="check a definition's names and formulas",
        epilog="Exit status: 0, even with warnings, or 2 with each fault and its place.",
    )
    check.add_argument("file", help="a definition, in TOML; - reads stdin")
    check.set_defaults(run=run_check)
    schema = own.add_parser("schema", help="print the JSON Schema of a definition")
    schema.set_defaults(run=run_schema)


def run_check(args: argparse.Namespace) -> int:
    # The other commands need not load the blocks.
    from rules.checks.checking import checked
    from rules.checks.leaks import leaks
    from rules.definitions import files

    game = checked(files.read(read_file(args.file)), even_shipped=True)
    definition = game.definition
    parts = (
        count(len(definition.fields), "champ"),
        count(len(definition.trackers), "compteur"),
        count(len(definition.lists), "liste"),
        count(len(definition.rolls), "jet"),
    )
    print(f"{definition.name} : aucune erreur ({', '.join(parts)}).")
    for leak in leaks(game):
        print(f"Attention. {leak.told(definition)}")
    return 0


def run_schema(args: argparse.Namespace) -> int:
    from rules.definitions import files

    print(json.dumps(files.schema(), indent=2))
    return 0
