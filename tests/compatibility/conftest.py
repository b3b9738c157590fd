import pytest
from django.db import connection

from tests.support import release1


@pytest.fixture(scope="module", params=release1.SOURCES)
def each_source(request, django_db_setup, django_db_blocker):
    """Loaded once for a module, whose tests are each rolled back to it."""
    with django_db_blocker.unblock(), release1.loaded(request.param):
        yield


@pytest.fixture(scope="module")
def one_source(django_db_setup, django_db_blocker):
    """For the long tests: the SQLite file on SQLite, and the backup on PostgreSQL."""
    source = "database" if connection.vendor == "sqlite" else "backup"
    with django_db_blocker.unblock(), release1.loaded(source):
        yield
