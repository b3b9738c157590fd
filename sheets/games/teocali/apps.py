from sheets.common.games import GameConfig


class TeocaliConfig(GameConfig):
    default = True
    name = "sheets.games.teocali"
