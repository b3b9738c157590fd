"""Two requests at once, each in its thread with its own connection.

On PostgreSQL, `overlap` stops one request just before a given write until the other has ended or
waits for a lock, so that each race is run the bad way every time.
"""

from threading import Event

import pytest
from django.db import connection
from django.test import Client

from rules.draft import new_id
from sheets.accounts.models import User
from sheets.characters.models import Character, Note
from sheets.journal.arrivals import open_table
from sheets.journal.models import Entry
from sheets.tables.models import Membership, SeatLink, Table
from tests.support.exchange import confirm, upload
from tests.support.files import as_bytes, orpheus
from tests.support.party import PASSWORD, Party, client_of, send
from tests.support.seating import invitation, manage, row, seat_guest
from tests.support.threads import at_once

pytestmark = pytest.mark.postgresql


@pytest.fixture
def party(transactional_db):
    return Party("orpheus")


def someone_waits():
    with connection.connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted "
            "AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone() is not None


def overlap(first, second, *, before):
    """Start `second` as `first` is about to run SQL that holds `before`. Returns both replies."""
    reached, ended = Event(), Event()

    def pause(execute, sql, params, many, context):
        if before in sql and not reached.is_set():
            reached.set()
            for _ in range(2000):
                if ended.wait(0.01) or someone_waits():
                    break
        return execute(sql, params, many, context)

    def run(index):
        if index == 0:
            with connection.execute_wrapper(pause):
                return first()
        assert reached.wait(20), f"The first request never ran {before}."
        try:
            return second()
        finally:
            ended.set()

    return at_once(run, 2)


def statuses(replies):
    return [reply.status_code for reply in replies]


def closing(party):
    gm = client_of(party.gm)
    return lambda: gm.post(f"{party.url}fermer/", {"certain": "on"})


def deleting(user):
    client = client_of(user)
    return lambda: client.post("/compte/supprimer/", {"sure": "on", "current": PASSWORD})


def joining(party, client, name="Paul", **data):
    url = invitation(party)
    return lambda: client.post(url, {"name": name, **data})


def tapping(user, url, **data):
    client = client_of(user)
    return lambda: send(client, url, **data)


@pytest.mark.parametrize("guest", [True, False])
def test_joining_while_the_table_closes(party, guest):
    join = joining(party, Client() if guest else client_of(party.outsider))
    replies = overlap(closing(party), join, before='DELETE FROM "tables_table"')
    assert statuses(replies) == [302, 404]
    assert not User.objects.filter(name="Paul").exists()


def test_closing_while_someone_joins(party):
    join = joining(party, client_of(party.outsider))
    replies = overlap(join, closing(party), before='INSERT INTO "tables_membership"')
    assert statuses(replies) == [302, 302]
    assert (Table.objects.count(), Membership.objects.count()) == (0, 0)


def test_joining_while_a_removal_renews_the_invitation(party):
    remove = tapping(party.gm, f"{party.url}membres/{party.player.pk}/retirer/")
    replies = overlap(remove, joining(party, Client()), before='INSERT INTO "tables_invitation"')
    assert statuses(replies) == [200, 404]


@pytest.mark.parametrize(("same_form", "second"), [(True, 302), (False, 422)])
def test_two_pauls_at_once_make_one_guest(party, same_form, second):
    keys = [new_id()] * 2 if same_form else [new_id(), new_id()]
    both = [joining(party, Client(), _key=key) for key in keys]
    assert statuses(overlap(*both, before='INSERT INTO "tables_membership"')) == [302, second]
    assert User.objects.filter(name="Paul").count() == 1


@pytest.mark.parametrize("by", ["player", "gm"])
def test_copying_twice_at_once_makes_one_copy(party, by):
    url, key = party.hero.get_absolute_url(), new_id()
    send(client_of(party.player), f"{url}notes/fiche/", texte="Chambre douze")
    both = [tapping(getattr(party, by), f"{url}copier/", _key=key) for _ in range(2)]
    assert statuses(overlap(*both, before='INSERT INTO "journal_entry"')) == [200, 200]
    assert Note.objects.filter(character=Character.objects.get(name__endswith="(copie)")).exists()


@pytest.mark.parametrize("url", ["/personnages/nouveau/", "/tables/nouvelle/", "/importer/"])
def test_a_form_sent_twice_at_once_makes_one_thing(party, url):
    client, key, entries = client_of(party.outsider), new_id(), Entry.objects.count()
    preview = upload(client, "/importer/", as_bytes(orpheus(notes="Chambre douze")))

    def submit(client):
        if url == "/importer/":
            return lambda: confirm(client, preview)
        return lambda: client.post(url, {"jeu": "orpheus", "_key": key})

    both = submit(client), submit(client_of(party.outsider))
    first, second = overlap(*both, before='INSERT INTO "journal_entry"')
    assert first["Location"] == second["Location"]
    assert Entry.objects.count() == entries + 1


def test_restoring_twice_at_once_stakes_once(party):
    party.act("donner_xp", party.hero, by=party.gm, xp=20)
    party.act("miser", party.hero, xp=5)
    url = party.hero.get_absolute_url()
    send(client_of(party.player), f"{url}supprimer/")
    both = [tapping(party.player, f"{url}restaurer/") for _ in range(2)]
    assert statuses(overlap(*both, before='INSERT INTO "journal_entry"')) == [200, 200]
    assert party.sheet(party.hero).xp == 15


def test_restoring_while_the_table_closes(party):
    url = party.hero.get_absolute_url()
    send(client_of(party.player), f"{url}supprimer/")
    restore = tapping(party.player, f"{url}restaurer/")
    replies = overlap(closing(party), restore, before='DELETE FROM "tables_table"')
    assert statuses(replies) == [302, 200]
    assert (row(party.hero).deleted, row(party.hero).table) == (None, None)


def test_two_characters_sent_to_each_others_table(party):
    other = open_table(party.player, party.app, "Ailleurs")
    second = party.add(party.player, "Nora", seated=False)
    send(client_of(party.player), f"{second.get_absolute_url()}gerer/table/", table=other.pk)
    both = [
        tapping(party.player, f"{character.get_absolute_url()}gerer/table/", table=table.pk)
        for character, table in ((party.hero, other), (second, party.table))
    ]
    assert statuses(overlap(*both, before='FROM "characters_character"')) == [422, 422]


def test_one_character_sent_to_two_tables(party):
    other = open_table(party.player, party.app, "Ailleurs")
    lone = party.add(party.player, "Nora", seated=False)
    url = f"{lone.get_absolute_url()}gerer/table/"
    both = [tapping(party.player, url, table=table.pk) for table in (other, party.table)]
    assert statuses(overlap(*both, before='UPDATE "characters_character"')) == [200, 422]
    assert row(lone).table == other


@pytest.mark.parametrize("what", ["join", "character", "table", "account"])
def test_nothing_is_made_for_an_account_that_is_being_deleted(party, what):
    client = client_of(party.outsider)
    url, data = {
        "join": (invitation(party), {}),
        "character": ("/personnages/nouveau/", {"jeu": "orpheus"}),
        "table": ("/tables/nouvelle/", {"jeu": "orpheus"}),
        "account": ("/compte/", {"name": "Zoé", "current": PASSWORD}),
    }[what]
    replies = overlap(
        deleting(party.outsider),
        lambda: client.post(url, data),
        before='DELETE FROM "accounts_user" ',
    )
    assert statuses(replies) == [302, 404]
    assert not User.objects.filter(pk=party.outsider.pk).exists()


def test_an_account_deleted_while_it_opens_a_table_leaves_no_table_without_a_gm(party):
    client = client_of(party.outsider)
    replies = overlap(
        lambda: client.post("/tables/nouvelle/", {"jeu": "orpheus"}),
        deleting(party.outsider),
        before='INSERT INTO "journal_entry"',
    )
    assert statuses(replies) == [302, 302]
    assert list(Table.objects.all()) == [party.table]


def test_two_gms_who_leave_at_once_leave_one(party):
    manage(party, party.fellow, "mj")
    both = [tapping(user, f"{party.url}quitter/") for user in (party.gm, party.fellow)]
    assert statuses(overlap(*both, before='DELETE FROM "tables_membership"')) == [200, 422]


def test_a_seat_link_used_while_the_gm_replaces_it(party):
    paul = seat_guest(party).user
    manage(party, paul, "lien")
    url = SeatLink.objects.get().get_absolute_url()
    issue = tapping(party.gm, f"{party.url}membres/{paul.pk}/lien/")
    replies = overlap(issue, lambda: Client().post(url), before='DELETE FROM "tables_seatlink"')
    assert statuses(replies) == [200, 404]


def test_a_lost_phone_cannot_take_a_password_while_the_gm_signs_it_out(party):
    phone = seat_guest(party)
    issue = tapping(party.gm, f"{party.url}membres/{phone.user.pk}/lien/")
    overlap(
        issue,
        lambda: phone.post("/compte/", {"name": "Paul", "password": PASSWORD}),
        before='INSERT INTO "tables_seatlink"',
    )
    assert User.objects.get(pk=phone.user.pk).is_guest
