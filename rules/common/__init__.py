"""The actions that every game has."""

from rules.actions import Actions
from rules.common import lifecycle, prompts, rulings


def common_actions() -> Actions:
    return Actions(lifecycle.actions, prompts.actions, rulings.actions)
