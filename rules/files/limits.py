"""How much a user's file may hold. docs/file-format.md lists these figures."""

from rules.errors import Refusal

MEGABYTE = 1024 * 1024
MAX_TEXT_BYTES = 5 * MEGABYTE
MAX_BINARY_BYTES = 20 * MEGABYTE
MAX_PIXELS = 64_000_000
MAX_DEPTH = 32
MAX_NOTES = 100_000
MAX_HISTORY = 5000
"""The longest list of any format. Each list's own, lower limit is checked with its field."""


def check_size(size: int, limit: int, what: str = "Ce fichier") -> None:
    if size > limit:
        raise Refusal(f"{what} dépasse la taille permise : {limit // MEGABYTE} Mo au plus.")
