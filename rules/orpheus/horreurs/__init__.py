"""Horreurs: helping with one, wording one, and the unofficial pack of their effects."""
