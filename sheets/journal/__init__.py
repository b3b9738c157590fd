"""The one path that writes game state, and the reading of what it wrote."""
