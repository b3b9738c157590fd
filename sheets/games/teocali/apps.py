from dataclasses import replace

from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig


class TeocaliConfig(GameConfig):
    default = True
    name = "sheets.games.teocali"
    tabs = (replace(PLAY, icon="d6"), SHEET, ADVANCEMENT)
    tap_fields = frozenset({"pertes", "crises", "oa_depense"})
