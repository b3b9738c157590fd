"""The game that a definition makes, whether it is shipped or comes from the workshop."""
