"""Games of release 1 import this path. The code is in `sheets.screen.pages`."""

from sheets.screen.pages import *  # noqa: F403
