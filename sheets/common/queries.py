"""Games of release 1 import this path. The code is in `sheets.storage.queries`."""

from sheets.storage.queries import *  # noqa: F403
