from dataclasses import replace

from sheets.common.games import ADVANCEMENT, PLAY, SHEET, GameConfig, Tab


class AtelierConfig(GameConfig):
    """It plays every definition. `GameConfig.playing` gives it one."""

    default = True
    name = "sheets.games.atelier"

    @property
    def tabs(self) -> tuple[Tab, ...]:  # type: ignore[override]
        definition = self.rules.definition
        if definition is not None and definition.purchases:
            return replace(PLAY, icon="d6"), SHEET, ADVANCEMENT
        return replace(PLAY, icon="d6"), SHEET

    def template(self, name: str) -> str:
        """One template draws every step."""
        return super().template("creation" if name.startswith("creation/") else name)
