import pytest

from scripts.harness.site import sibling, stranger


@pytest.fixture
def instance(tmp_path):
    """With an empty database of its own, of this run's kind."""
    with stranger(tmp_path / "stranger") as made:
        yield made


@pytest.fixture
def shared(transactional_db, tmp_path):
    """On the test's own database, so that it serves a `Party`."""
    return sibling(tmp_path / "sibling")
