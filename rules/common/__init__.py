"""The actions that every game has."""

from typing import TYPE_CHECKING

from rules.actions import Actions
from rules.common import (
    casting,
    clocks,
    dating,
    encounters,
    free_dice,
    house,
    initiative,
    lifecycle,
    mending,
    noting,
    npc_attacks,
    npcs,
    packs,
    prompts,
    relay,
    rulings,
    secrets,
    time,
    turns,
)
from rules.common.asked_rolls import asking_actions
from rules.common.group import group_actions
from rules.common.npc_forms import npc_form_actions

if TYPE_CHECKING:
    from rules.game import AnyGame


def common_actions(game: "AnyGame") -> Actions:
    return Actions(
        *(
            module.actions
            for module in (house, lifecycle, packs, npcs, prompts, relay, rulings, secrets, time)
        ),
        mending.actions,
        casting.actions,
        encounters.actions,
        clocks.actions,
        dating.actions,
        noting.actions,
        free_dice.actions,
        initiative.actions if game.has_initiative else (),
        turns.actions if game.has_initiative else (),
        npc_attacks.actions if game.tactics.attack_fields else (),
        npc_form_actions(game.npc_profiles),
        group_actions(game.actions),
        asking_actions(game),
    )
