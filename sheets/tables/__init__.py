"""The rows of a table, of its members and of its records."""
