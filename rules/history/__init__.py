"""Undo: working out the state that a table would have had without an entry."""
