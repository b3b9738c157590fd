import pytest
from playwright.sync_api import expect

from tests.support.browser import Site, chromium
from tests.support.server import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    """Closed on leaving this folder: its event loop would be in the way of the other tests'."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def site(transactional_db, browser):
    """The running site. A script error or a breach of the content policy fails the test."""
    server = Server()
    site = Site(browser, server)
    yield site
    site.close()
    server.stop()
    assert site.errors == []
