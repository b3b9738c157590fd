import argparse
import json
from typing import Any

from rules import registry
from rules.errors import Refusal
from rules.text import percent

_LABELS = {"success": "Réussite", "critical": "Critique", "botch": "Échec critique"}


def register(commands: Any) -> None:
    games = commands.add_parser("odds", help="print exact odds").add_subparsers(required=True)
    for id in registry.game_ids():
        game = registry.game(id)
        parser = games.add_parser(id, help=game.name)
        for option in game.odds_options:
            parser.add_argument(f"--{option.name}", type=int, required=True, help=option.help)
        parser.add_argument("--json", action="store_true", help="print probabilities from 0 to 1")
        parser.set_defaults(run=run, game=game)


def run(args: argparse.Namespace) -> int:
    options = {option.name: getattr(args, option.name) for option in args.game.odds_options}
    for option in args.game.odds_options:
        if not option.low <= options[option.name] <= option.high:
            raise Refusal(f"--{option.name} va de {option.low} à {option.high}.")
    chances = args.game.odds(**options).as_floats()
    lines = (f"{_LABELS[name]} : {percent(chance)}" for name, chance in chances.items())
    print(json.dumps(chances) if args.json else "\n".join(lines))
    return 0
