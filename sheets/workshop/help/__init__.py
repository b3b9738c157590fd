"""The workshop's French help. Its pages are TOML files, whose examples are real blocks."""
