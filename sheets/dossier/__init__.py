"""A table's pages: writing, showing and reading them."""
