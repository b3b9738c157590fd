"""The database fails at the first write of an action, then at the second, and so on."""

import pytest
from django.apps import apps
from django.db import OperationalError, connection

from sheets.common.intents import ACK
from sheets.journal.models import Entry
from sheets.live.hub import hub
from tests.support.party import Party, client_of, send

WRITES = ("INSERT", "UPDATE", "DELETE", "SELECT pg_notify")


def gift(party):
    path = f"{party.hero.get_absolute_url()}actions/donner/"
    return path, {"cible": party.ally.pk, "points": 2}


def beats_for_all(party):
    return f"{party.url}actions/groupe_beat/", {"de": 2}


def undone_gift(party):
    entry = party.act("donner", party.hero, cible=party.ally.pk, points=2)
    return f"/journal/{entry.ref}/annuler/", {}


def everything():
    return {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


class FailAfter:
    def __init__(self, writes):
        self.left = writes

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        self.left -= sql.startswith(WRITES)
        if self.left == 0:
            self.left = -1
            raise OperationalError("injected")
        return result


@pytest.mark.parametrize("prepare", [gift, beats_for_all, undone_gift])
def test_a_failure_at_any_write_leaves_nothing_behind(transactional_db, monkeypatch, prepare):
    party = Party("orpheus")
    path, data = prepare(party)
    gm = client_of(party.gm)
    gm.raise_request_exception = False
    before, told = everything(), []
    monkeypatch.setattr(hub, "deliver_from_thread", told.append)

    for write in range(1, 30):
        with connection.execute_wrapper(failure := FailAfter(write)):
            response = send(gm, path, _key="always-the-same", **data)
        if failure.left > 0:
            break
        # With no acknowledgement, the page keeps the intent and sends it again.
        assert (response.status_code, ACK in response) == (503, False)
        assert (everything(), told) == (before, [])

    assert write > 4, "two sheets, the entry and its changes"
    assert response.status_code == 200
    changed = Entry.objects.get(key="always-the-same").changes.values_list("record", flat=True)
    assert set(changed) == {party.hero.pk, party.ally.pk}
