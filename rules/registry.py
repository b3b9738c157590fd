"""Finding a game's rules by its id."""

from functools import cache
from importlib import import_module
from pathlib import Path

from rules.errors import Refusal
from rules.game import AnyGame
from rules.text import one_line, shorten, slug, suggestion


@cache
def game_ids() -> tuple[str, ...]:
    """Each package of `rules` that has a `game` module."""
    return tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/game.py")))


def game(id: str) -> AnyGame:
    if slug(id) not in game_ids():
        raise Refusal(f"Jeu inconnu : « {shorten(one_line(id))} ».{suggestion(id, game_ids())}")
    found: AnyGame = import_module(f"rules.{slug(id)}.game").GAME
    return found
