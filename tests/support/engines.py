"""Driving WebKit and Firefox through WebDriver. Playwright only drives its own builds of them.

Each browser takes the test's server for its proxy. It can then reach nothing else, and it sees the
site under `HOST`, which is not a secure context: just like a table's Wi-Fi.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import HOST, PHONE, SETTLED
from tests.support.party import client_of

WIDTH, HEIGHT = PHONE["viewport"]["width"], PHONE["viewport"]["height"]
_FIREFOX_STAYS_HOME = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,  # No DNS over HTTPS.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
_WATCH = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


def _program(*names):
    """`ensure_engines` puts geckodriver beside the environment's Python."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for name in names:
        found = shutil.which(name, path=path)
        if found:
            return found
    return pytest.skip(f"{names[0]} is not installed.")


def _through(server):
    address = f"127.0.0.1:{server.port}"
    return Proxy({"proxyType": ProxyType.MANUAL, "httpProxy": address, "sslProxy": address})


def _environment(home):
    """Without the user's own settings, and without their desktop."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}


@contextmanager
def _started(browser, options, service):
    # Selenium would otherwise download any driver that it misses, and report its use.
    offline = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "localhost,127.0.0.1"}
    with patch.dict(os.environ, offline):
        driver = browser(options=options, service=service)
    try:
        yield driver
    finally:
        driver.quit()


@contextmanager
def _screen():
    """Yields the name of an X display that nobody sees."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(server, home):
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.proxy = _through(server)
    # At its usual size, the toolbar keeps the window wider than a phone.
    theme = home / ".config" / "gtk-3.0" / "gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 1px; }")
    with _screen() as display:
        environment = _environment(home) | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(program, env=environment)
        with _started(webdriver.WebKitGTK, options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield driver


@contextmanager
def firefox(server, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = _through(server)
    for name, value in _FIREFOX_STAYS_HOME.items():
        options.set_preference(name, value)
    options.set_preference("ui.useOverlayScrollbars", 1)  # As on a phone.
    # Without this variable, a released Firefox ignores `services.settings.server`.
    environment = _environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(_program("geckodriver"), env=environment)
    with _started(webdriver.Firefox, options, service) as driver:
        # The window itself is never narrower than 500 px.
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport=PHONE["viewport"]
        )
        yield driver


class Phone:
    """A narrow window on the site. Everything is found by a CSS selector, and waited for."""

    def __init__(self, driver):
        self.driver = driver

    def sign_in(self, user):
        self.open("/aide/")  # A cookie can only be set from a page of its site.
        self.driver.delete_all_cookies()
        session = client_of(user).cookies["sessionid"].value
        self.driver.add_cookie({"name": "sessionid", "value": session, "path": "/"})

    def open(self, path):
        self.driver.get(f"http://{HOST}{path}")
        self.driver.execute_script(_WATCH)
        self.settle()

    @property
    def errors(self):
        """The page's script errors and breaches of the content policy, since it was loaded."""
        return self.driver.execute_script("return errors")

    @property
    def overflow(self):
        """How far the page scrolls sideways, in pixels."""
        script = "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        return self.driver.execute_script(script)

    def until(self, condition, failure):
        # An update may replace an element, and for a moment a tap's shield covers its spot.
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        wait = WebDriverWait(self.driver, 30, poll_frequency=0.05, ignored_exceptions=passing)
        return wait.until(lambda _: condition(), failure)

    def settle(self):
        self.until(lambda: self.driver.execute_script(f"return ({SETTLED})()"), "Never settles.")

    def find(self, selector):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if one.is_displayed()), None)

        return self.until(shown, f"Nothing shows as {selector}")

    def tap(self, selector):
        def tapped():
            control = self.find(selector)
            # WebDriver would scroll it to the bottom edge, under the tabs.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            return True

        self.until(tapped, f"Something covers {selector}")
        self.settle()

    def type(self, selector, text):
        self.tap(selector)
        self.find(selector).send_keys(text)

    def reads(self, selector, text):
        def matches():
            # WebKit's driver gives no `text` for an element that clips its overflow.
            return self.find(selector).get_property("innerText") == text

        self.until(matches, f"{selector} never reads {text}")
