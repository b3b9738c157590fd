import pytest

from tests.support import engines
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(django_db_setup):
    """It lasts as long as the browsers, whose proxy it is."""
    running = Server()
    yield running
    running.stop()


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def driver(request, server, tmp_path_factory):
    launch = getattr(engines, request.param)
    with launch(server, tmp_path_factory.mktemp(request.param)) as launched:
        yield launched


@pytest.fixture
def phone(transactional_db, driver):
    yield engines.Phone(driver)
    driver.get("about:blank")  # Closes the page's stream before the database is emptied.
