from dataclasses import replace

from rules.teocali.state import TeocaliSheet
from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig


class TeocaliConfig(GameConfig):
    default = True
    name = "sheets.games.teocali"
    tabs = (replace(PLAY, icon="d6"), SHEET, ADVANCEMENT)
    tap_fields = TeocaliSheet.trackers
