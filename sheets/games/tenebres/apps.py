from sheets.common.games import GameConfig


class TenebresConfig(GameConfig):
    default = True
    name = "sheets.games.tenebres"
    tap_fields = frozenset(
        {"volonte_depensee", "contondant", "letal", "aggrave", "attaques_subies", "sursaut"}
    )
