"""A table's pages: the GM's screen, the journal and the house content."""
