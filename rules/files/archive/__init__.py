"""A table's archive: a `Description` of the table, written to a ZIP and read back from one."""
