"""Games of release 1 import this path. The code is in `sheets.storage.stores`."""

from sheets.storage.stores import *  # noqa: F403
