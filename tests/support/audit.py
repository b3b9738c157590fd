"""What every screen must satisfy, whatever it shows."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script
_LOAD, _RUN, _LAYOUT, _COVERED, _LEGIBLE = (
    Path(__file__).with_name(name).read_text("utf-8")
    for name in ("axe-load.js", "axe.js", "layout.js", "covered.js", "legible.js")
)


def faults(page, *, axe=True):
    """What axe finds, plus sideways scrolling, raw ids, and small or covered touch targets."""
    found = []
    if axe:
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(_LOAD, _AXE)
        found = page.evaluate(_RUN)
    return found + page.evaluate(_LAYOUT)[:6] + page.evaluate(_COVERED)[:6]


def illegible(page):
    """Lists that scroll with no sign of it, and words that break once the text is doubled."""
    return page.evaluate(_LEGIBLE)[:6]
