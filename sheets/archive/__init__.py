"""Rebuilding a table from its description: importing an archive, and playing a table again."""
