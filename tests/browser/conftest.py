import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import Site, launch_options
from tests.support.server import Server

# Playwright keeps an event loop running in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options()


@pytest.fixture
def site(transactional_db, browser):
    """The running site. A script error or a breach of the content policy fails the test."""
    server = Server()
    site = Site(browser, server)
    yield site
    site.close()
    server.stop()
    assert site.errors == []
