from dataclasses import replace

from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig


class KaneConfig(GameConfig):
    default = True
    name = "sheets.games.kane"
    tabs = (replace(PLAY, icon="d6"), SHEET, ADVANCEMENT)
    tap_fields = frozenset({"destin_depense", "blessures", "blessures_fraiches"})
