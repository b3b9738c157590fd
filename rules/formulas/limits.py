"""What keeps any formula quick. The workshop's reference quotes these figures."""

LENGTH = 500
"""Characters in one formula."""
NESTING = 120
"""Operations within operations, counted through the values that a formula reads."""
STEPS = 200_000
"""Operations for one sheet's page, or for one action."""
MAGNITUDE = 10**12
"""For a number, and for the denominator of a fraction."""
TEXT = 2_000
DICE = 100
"""In one expression, rerolls apart."""
SIDES = 1_000
EXPLOSIONS = 10
"""Rerolls of one die. Real rolls stop there too, so the odds are exact."""
THROWS = 300
"""Dice in one roll, rerolls included."""
