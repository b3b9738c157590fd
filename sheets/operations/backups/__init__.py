"""A whole instance in one file, which either database can be restored from."""
