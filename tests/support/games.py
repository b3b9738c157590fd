import pytest

from sheets.common.games import installed


def every_game_once():
    """For a long test of the core's queries: every game on SQLite, and one on PostgreSQL too."""
    first, *others = installed()
    return [first, *(pytest.param(game, marks=pytest.mark.sqlite) for game in others)]
