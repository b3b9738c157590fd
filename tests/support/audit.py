"""What every screen must satisfy, whatever it shows."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_RUN, _LAYOUT = (
    Path(__file__).with_name(name).read_text("utf-8") for name in ("axe.js", "layout.js")
)


def faults(page, *, every_line=False):
    """What axe finds, plus sideways scrolling, raw ids and touch targets under 44 px."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(_AXE)
    return page.evaluate(_RUN, every_line) + page.evaluate(_LAYOUT)[:6]
