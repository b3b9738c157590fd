import argparse
import json
from typing import Any

from rules import registry
from rules.files.schema import character_schema


def register(commands: Any) -> None:
    parser = commands.add_parser("schema", help="print the JSON Schema of a game's character file")
    parser.add_argument("game", choices=(*registry.game_ids(), *registry.shipped_ids()))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    print(json.dumps(character_schema(registry.game(args.game)), indent=2))
    return 0
