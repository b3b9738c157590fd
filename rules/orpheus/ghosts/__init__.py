"""Ghosts as NPCs: their nature and their Entraves, and the abilities that reach them."""
