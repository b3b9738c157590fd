"""How much a table's archive may hold. docs/file-format.md lists these figures."""

from rules.files.limits import MEGABYTE

MAX_BYTES = 300 * MEGABYTE
MAX_MEMBERS = 20_000
MAX_DIRECTORY_BYTES = 8 * MEGABYTE
MAX_UNPACKED_BYTES = 400 * MEGABYTE
"""All the files that are read, together."""
MAX_MEMBER_BYTES = 32 * MEGABYTE
MAX_CONTAINERS = 1_000_000
"""The lists and objects of one JSON file, which weigh twenty times more in memory than in it."""
MAX_SHEETS = 1000
MAX_LINES = 100_000
MAX_LINE = 20_000
MAX_JOURNAL_BYTES = 64 * MEGABYTE
