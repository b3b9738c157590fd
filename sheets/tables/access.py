"""Games of release 1 import this path. The code is in `sheets.access.seats`."""

from sheets.access.seats import *  # noqa: F403
