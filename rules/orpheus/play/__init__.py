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
    knockout,
    named_rolls,
    powers,
    projection,
    rancoeur,
    resistance,
    rolling,
    soak,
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
    knockout.actions,
    powers.actions,
    projection.actions,
    rancoeur.actions,
    resistance.actions,
    rolling.actions,
    soak.actions,
    souillures.actions,
    volonte.actions,
)
