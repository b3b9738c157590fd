"""What a character does in play."""

from rules.actions import Actions
from rules.orpheus.play import (
    atouts,
    attacks,
    care,
    damage,
    defense,
    gear,
    gifts,
    named_rolls,
    powers,
    projection,
    rancoeur,
    rolling,
    souillures,
    volonte,
)

actions = Actions(
    atouts.actions,
    attacks.actions,
    care.actions,
    damage.actions,
    defense.actions,
    gear.actions,
    gifts.actions,
    named_rolls.actions,
    powers.actions,
    projection.actions,
    rancoeur.actions,
    rolling.actions,
    souillures.actions,
    volonte.actions,
)
