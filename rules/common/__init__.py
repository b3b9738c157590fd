"""The actions that every game has."""

from rules.actions import Actions
from rules.common import house, lifecycle, prompts, rulings


def common_actions() -> Actions:
    return Actions(house.actions, lifecycle.actions, prompts.actions, rulings.actions)
