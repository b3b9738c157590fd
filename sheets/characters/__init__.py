"""The rows of a character, of its notes and of its portrait."""
