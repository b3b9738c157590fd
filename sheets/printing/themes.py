"""A defined game's colour and frieze on paper, read from the stylesheet that screens use."""

import re
from urllib.parse import unquote

from config.environment import ROOT
from rules.game import AnyGame
from rules.state import Json

STYLES = ROOT / "static" / "games" / "atelier.css"


def theme_of(game: AnyGame) -> Json | None:
    """As a `theme.toml` holds it. None for a game that has that file."""
    definition = game.definition
    if definition is None or definition.extends:
        return None
    styles = unquote(STYLES.read_text(encoding="utf-8"))
    # The light scheme comes first.
    palette = re.search(rf'palette="{definition.palette}".*?--accent: (#\w+)', styles)
    frieze = re.search(rf"frieze=\"{definition.frieze}\".*? width='(\d+)'.*?>(.*)</svg>", styles)
    assert palette is not None
    assert frieze is not None
    return {"accent": palette[1], "frieze_width": int(frieze[1]), "frieze": frieze[2]}
