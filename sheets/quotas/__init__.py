"""Refusing what would pass the operator's limits, which `config/limits.py` lists.

Only what adds something is checked. Whatever is already over a limit opens, plays and exports.
"""
