"""Finding a game's rules by its id, or making them from a definition."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rules.errors import Refusal
from rules.game import AnyGame
from rules.text import one_line, shorten, slug, suggestion

if TYPE_CHECKING:
    from rules.definitions.definition import Definition

DEFINED = "atelier"
"""The package that plays every definition."""
SHIPPED = Path(__file__).parent / "definitions" / "games"


@cache
def game_ids() -> tuple[str, ...]:
    """The built-in games: each other package of `rules` that has a `game` module."""
    packages = (path.parent.name for path in Path(__file__).parent.glob("*/game.py"))
    return tuple(sorted(name for name in packages if name != DEFINED))


@cache
def shipped_ids() -> tuple[str, ...]:
    """The definitions that come with Tablée. Like built-in games, they follow its releases."""
    return tuple(sorted(path.stem for path in SHIPPED.glob("*.toml")))


def of_package(name: str) -> AnyGame:
    found: AnyGame = import_module(f"rules.{name}.game").GAME
    return found


def game(id: str) -> AnyGame:
    """A built-in game, or a shipped definition's."""
    if slug(id) in shipped_ids():
        return _shipped(slug(id))
    if slug(id) not in game_ids():
        known = (*game_ids(), *shipped_ids())
        raise Refusal(f"Jeu inconnu : « {shorten(one_line(id))} ».{suggestion(id, known)}")
    return of_package(slug(id))


@cache
def _shipped(id: str) -> AnyGame:
    from rules.definitions import files

    return _defined(files.read((SHIPPED / f"{id}.toml").read_bytes()))


def _defined(definition: "Definition") -> AnyGame:
    made: AnyGame = import_module(f"rules.{DEFINED}.game").DefinedGame(definition)
    return made


def is_shipped(definition: "Definition") -> bool:
    return definition.id in shipped_ids() and definition == _shipped(definition.id).definition


def playing(definition: "Definition") -> AnyGame:
    """A new game made of these blocks, or the built-in one that they extend with them on top."""
    # Imported here, since a server that has only built-in games need not load the blocks.
    from rules.blocks.hooks import extended

    if is_shipped(definition):
        return _shipped(definition.id)
    if not definition.extends:
        return _defined(definition)
    if definition.extends not in game_ids():
        known = suggestion(definition.extends, game_ids())
        raise Refusal(f"extends : « {definition.extends} » n’est pas un jeu intégré.{known}")
    return extended(game(definition.extends), definition)
