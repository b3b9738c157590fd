"""How much a table's Dossier may hold. docs/dossier.md lists these figures."""

from rules.files.limits import MEGABYTE

MAX_PAGES = 300
"""Those in the bin count, here and below."""
MAX_TITLE = 120
MAX_CHARACTERS = 2_000_000
"""All of a table's pages together. One page has the limit of any shared text."""
MAX_PICTURES = 200
MAX_PICTURES_BYTES = 60 * MEGABYTE
"""All of a table's pictures together, as they are stored."""
PICTURE_SIDE = 2400
"""In pixels: enough to read a map's small print when a phone zooms on it."""
PICTURE_BYTES = 3 * MEGABYTE
MAX_RESULTS = 40
