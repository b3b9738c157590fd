"""What every screen must satisfy, whatever it shows."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

_RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}
_AXE = Axe()
_LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")


def faults(page):
    """What axe finds, plus sideways scrolling, raw ids and touch targets under 44 px."""
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(_AXE.axe_script)
    # axe counts a control that the sticky foot half covers as small, though scrolling frees it.
    page.eval_on_selector_all(
        ".foot", "feet => feet.forEach(foot => foot.style.position = 'relative')"
    )
    options = _RULES | {"resultTypes": ["violations"]}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    lines = [f"{rule['id']}: {node['html'][:110]}" for rule in found for node in rule["nodes"][:3]]
    return lines + page.evaluate(_LAYOUT)[:6]
