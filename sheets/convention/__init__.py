"""Ready-made characters that a stranger takes, and playing a table again."""
