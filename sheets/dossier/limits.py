"""The size of a Dossier's parts. How many a table may have is in `config/limits.py`."""

from rules.files.limits import MEGABYTE

MAX_TITLE = 120
MAX_MARKS = 15_000
"""Lines, table cells and signs of formatting in one page."""
PICTURE_SIDE = 2400
"""In pixels: enough to read a map's small print when a phone zooms on it."""
PICTURE_BYTES = 3 * MEGABYTE
MAX_RESULTS = 40
