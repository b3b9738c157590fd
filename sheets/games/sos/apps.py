from dataclasses import replace

from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig, Tab

MARKET = Tab("marche", "Marché", "bag")
ARCHETYPES = Tab("archetypes", "Archétypes", "book")


class SosConfig(GameConfig):
    default = True
    name = "sheets.games.sos"
    tabs = (replace(PLAY, icon="d6"), SHEET, MARKET, ADVANCEMENT)
    table_pages = (ARCHETYPES, MARKET)
    tap_fields = frozenset({"richesse", "maitrise", "xp", "equipement", "afflictions"})
