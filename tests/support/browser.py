"""Driving Chromium as the people at a table would."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from tests.support.party import client_of

HOST = "tablee.test"
"""Mapped to loopback, and so not a secure context: just like a table's Wi-Fi."""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
SETTLED = """() => !document.querySelector(
    "body.busy, .status:not([data-state=ok]), html:not([data-connected]) #live[data-stream]"
)"""


@contextmanager
def chromium():
    # The headless shell opens a window's worth of pages much faster than the whole browser.
    first = os.environ.get("TABLEE_CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-quic"]
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="true"), sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*flags, "--disable-gpu"])


class Site:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.url = f"http://{HOST}:{server.port}"
        self.contexts, self.errors = [], []

    def open(self, user=None, path="/", device=PHONE, **options):
        """A page in a browser of its own, signed in as `user`."""
        # A click waits for its target to stop moving.
        options = device | {"reduced_motion": "reduce"} | options
        context = self.browser.new_context(base_url=self.url, locale="fr-FR", **options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda failure: self.errors.append(failure.error))
        context.on("console", self._note_policy_breach)
        self.contexts.append(context)
        if user:
            session = client_of(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": self.url}])
        page = context.new_page()
        page.goto(path)
        return settle(page)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def settle(page):
    """Wait until the page has sent everything, and is following its stream if it has one."""
    page.wait_for_function(SETTLED)
    return page


def press(scope, name, *, exact=True):
    """Tap the visible button or link of that name in a page or a locator, and let it finish."""
    roles = (scope.get_by_role(role, name=name, exact=exact) for role in ("button", "link"))
    page = getattr(scope, "page", scope)
    # A term that opens its help may bear the same word as the control.
    controls = page.locator(":not(.term), .mark")
    next(roles).or_(next(roles)).and_(controls).first.click()
    return settle(page)


@contextmanager
def stopped_clock(page):
    """For the page, time passes only when told to, on any machine. Yields `advance(ms)`."""
    page.evaluate("() => { const now = Date.now(); window.clock = Date.now; Date.now = () => now }")
    yield lambda ms: page.evaluate(
        "ms => { const now = Date.now() + ms; Date.now = () => now }", ms
    )
    page.evaluate("() => { Date.now = window.clock }")


def double_tap(target, gap=300, *, touch=True):
    """Two taps on one spot, `gap` ms apart, the second once the first has had its effect."""
    page = target.page
    target.click(trial=True)
    box = target.bounding_box()
    tap = page.touchscreen.tap if touch else page.mouse.click
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with stopped_clock(page) as advance:
        tap(x, y)
        settle(page)
        advance(gap)
        tap(x + 2, y + 2)
    return settle(page)


def pick(page, menu, name):
    """Open the menu with this id, and tap one of its lines."""
    page.locator(f"#{menu} > summary").click()
    return press(page.locator(f"#{menu}"), name)


def undo_from_rail(page, sentence):
    """Open the line of the journal's rail that holds this entry, and undo it."""
    page.locator(".rail details", has_text=sentence).first.locator("summary").click()
    return press(page, f"Annuler : {sentence}")


def dialog(page):
    found = page.get_by_role("dialog")
    expect(found).to_be_visible()
    return found


def figure(scope, label):
    """The number that a tracker shows."""
    return scope.locator(f".track:has(:is(h2, h2 .term):text-is('{label}')) .fig").first


def roll_real_dice(page, faces):
    press(dialog(page), "J’ai lancé mes dés")
    page.get_by_label("Vos dés").fill(faces)
    press(page, "Valider mes dés")


def download_pdf(page):
    """The sheet's PDF, reached through its menu."""
    page.locator("#sheet-menu summary").click()
    press(page, "Imprimer")
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger le PDF").click()
    return download.value.path().read_bytes()
