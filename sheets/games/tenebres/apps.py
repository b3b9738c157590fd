from sheets.common.games import GameConfig


class TenebresConfig(GameConfig):
    default = True
    name = "sheets.games.tenebres"
