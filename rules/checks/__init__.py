"""Checking a definition before anyone plays it, and renaming within one."""
