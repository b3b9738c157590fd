from rules.orpheus.state import OrpheusSheet
from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig, Tab


class OrpheusConfig(GameConfig):
    default = True
    name = "sheets.games.orpheus"
    tabs = (PLAY, SHEET, ADVANCEMENT, Tab("crucible", "Crucible", "people"))
    tap_fields = OrpheusSheet.trackers
