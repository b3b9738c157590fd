from rules.tenebres.state import TenebresSheet
from sheets.common.games import GameConfig


class TenebresConfig(GameConfig):
    default = True
    name = "sheets.games.tenebres"
    tap_fields = TenebresSheet.trackers
