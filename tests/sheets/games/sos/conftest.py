import pytest

from tests.support.party import Party


@pytest.fixture
def party(db):
    """`hero` is Aubin, who owes +2 to a Ysolde that is not at the table; `ally` is Idris."""
    return Party("sos")
