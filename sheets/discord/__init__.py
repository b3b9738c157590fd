"""Relaying a table's public life to a Discord channel."""
