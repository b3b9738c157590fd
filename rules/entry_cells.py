"""Games of release 1 import this path. The code is in `rules.content.entry_cells`."""

from rules.content.entry_cells import *  # noqa: F403
