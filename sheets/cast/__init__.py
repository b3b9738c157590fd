"""The cast: the GM's NPCs and encounters, the players' « Qui est qui », and everyone's face."""
