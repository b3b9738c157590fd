"""Games of release 1 import this path. The code is in `sheets.storage.world`."""

from sheets.storage.world import *  # noqa: F403
