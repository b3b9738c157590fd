"""SQLite is given no more pages, and PostgreSQL raises its own error at each write."""

import errno
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.utils import timezone

from rules.errors import Refusal
from sheets.characters.models import Note
from sheets.common import disk
from sheets.operations import database
from tests.support.party import Party, client_of, send, text_of

_NO_ROOM = "DO $$ BEGIN RAISE EXCEPTION 'No space left' USING ERRCODE = 'disk_full'; END $$"


@contextmanager
def full_disk():
    def fail(execute, sql, params, many, context):
        if not sql.startswith(("INSERT", "UPDATE")):
            return execute(sql, params, many, context)
        if connection.vendor == "postgresql":
            return execute(_NO_ROOM, None, False, context)
        connection.connection.execute("PRAGMA max_page_count=1")  # As many as it has now.
        try:
            return execute("CREATE TABLE filler AS SELECT zeroblob(99000000)", None, False, context)
        finally:
            connection.connection.execute("PRAGMA max_page_count=1073741823")

    with connection.execute_wrapper(fail):
        yield


def test_a_full_disk_is_named_and_stops_only_the_writes(transactional_db):
    party = Party("orpheus")
    gm, hero = client_of(party.gm), party.hero.get_absolute_url()
    gm.raise_request_exception = False
    Session.objects.update(expire_date=timezone.now() + timedelta(days=9))
    with full_disk():
        note = send(gm, f"{hero}notes/fiche/", texte="À garder", _key="once-only")
        assert (note.status_code, note.has_header("X-Tablee-Ack")) == (507, False)
        form = gm.post("/tables/nouvelle/", {"jeu": "sos"})
        assert "Le disque du serveur est plein" in text_of(form)
        for path in (party.url, hero, f"{party.url}fichiers/table.zip"):
            assert gm.get(path).status_code == 200
    send(gm, f"{hero}notes/fiche/", texte="À garder", _key="once-only")
    assert Note.objects.get().text == "À garder"


@pytest.mark.sqlite
def test_a_command_names_it_too(transactional_db):
    with pytest.raises(Refusal, match="est plein"), database.maintenance(), full_disk():
        Note.objects.update(text="")


def test_other_failures_are_not_taken_for_it():
    assert disk.is_full(OSError(errno.ENOSPC, ""))
    assert not disk.is_full(OSError(errno.EACCES, ""))
    assert not disk.is_full(OperationalError("database is locked"))
