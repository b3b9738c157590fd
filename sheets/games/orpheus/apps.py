from sheets.common.games import GameConfig


class OrpheusConfig(GameConfig):
    default = True
    name = "sheets.games.orpheus"
