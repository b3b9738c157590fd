from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from rules.orpheus.game import GAME


@dataclass(frozen=True)
class Control:
    """A button, or with `asks` a link to a dialog. `path` follows the sheet's `actions_url`."""

    label: str
    path: str
    asks: bool


@lru_cache(maxsize=1024)
def control_for(label: str, action: str, /, **args: str) -> Control:
    path = f"{action}/" + (f"?{urlencode(args)}" if args else "")
    return Control(label, path, GAME.all_actions[action].form is not None)
