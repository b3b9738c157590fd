"""Horreurs: using one, helping with one, and the unofficial pack of their effects."""
