from sheets.common.games import GameConfig


class KaneConfig(GameConfig):
    default = True
    name = "sheets.games.kane"
