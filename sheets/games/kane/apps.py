from dataclasses import replace

from rules.kane.state import KaneSheet
from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig


class KaneConfig(GameConfig):
    default = True
    name = "sheets.games.kane"
    tabs = (replace(PLAY, icon="d6"), SHEET, ADVANCEMENT)
    tap_fields = KaneSheet.trackers | {"blessures"}
