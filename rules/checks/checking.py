"""All the faults of a definition. One that has any cannot be published, imported or played."""

from rules import registry
from rules.blocks.hooks import WithBlocks
from rules.checks import structure
from rules.checks.faults import Fault
from rules.checks.probing import Probing
from rules.definitions.definition import Definition
from rules.errors import Refusal
from rules.text import count

_TOLD = 20


def game_of(definition: Definition) -> WithBlocks:
    game = registry.playing(definition)
    assert isinstance(game, WithBlocks)
    return game


def faults(game: WithBlocks) -> list[Fault]:
    return [*structure.faults(game), *Probing(game).faults]


def checked(definition: Definition, *, even_shipped: bool = False) -> WithBlocks:
    """Its game, or a refusal that has one line for each fault."""
    game = game_of(definition)
    trusted = registry.is_shipped(definition) and not even_shipped
    found = [] if trusted else faults(game)
    if found:
        lines = [f"« {definition.name} » a {count(len(found), 'erreur')}."]
        lines += [fault.told(game.definition) for fault in found[:_TOLD]]
        raise Refusal("\n".join(lines))
    return game
