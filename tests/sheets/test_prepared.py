"""A prepared query gives what the ORM gives, and only the listed queries are prepared."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.db.models import Count, Model
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scripts.harness.instance import ROOT
from sheets.characters.models import Character
from sheets.demo.seeding import Demo
from sheets.journal.models import Entry
from sheets.storage.queries import prepared
from tests.support.party import client_of, fetch

USES = {
    "sheets.access.seats": ["_character", "_membership"],
    "sheets.games.orpheus.models": ["_joined"],
    "sheets.journal.perform": ["_lock_table_of", "_keyed"],
    "sheets.journal.reading": ["_latest", "_changes"],
    "sheets.play.dock": ["_latest", "_making"],
    "sheets.play.notes": ["_stored"],
    "sheets.storage.prompts": ["_open"],
    "sheets.storage.stores": ["_one", "_listed", "_among"],
    "sheets.storage.world": ["_seated"],
}


def test_no_other_query_is_prepared():
    found = {}
    for path in ROOT.glob("sheets/**/*.py"):
        names = re.findall(r"^@prepared\ndef (\w+)", path.read_text(), re.MULTILINE)
        if names:
            found[".".join(path.relative_to(ROOT).with_suffix("").parts)] = names
    assert found == USES


def contents(row, depth=2):
    """A row's columns, and those of the rows that were loaded with it."""
    if isinstance(row, list):
        return [contents(one, depth - 1) for one in row]
    if not isinstance(row, Model):
        return row
    own = {name: value for name, value in vars(row).items() if not name.startswith("_")}
    columns = {name: contents(value, depth) for name, value in own.items()}
    if depth:
        for name, related in row._state.fields_cache.items():
            columns[name] = contents(related, depth - 1)
        for name, rows in getattr(row, "_prefetched_objects_cache", {}).items():
            columns[name] = [contents(one, depth - 1) for one in rows]
    return type(row), row._state.db, row._state.adding, columns


def run(query):
    with CaptureQueriesContext(connection) as queries:
        rows = list(query())
    return rows, [one["sql"] for one in queries]


def test_each_use_sends_the_orm_s_sql_and_builds_its_rows(party, monkeypatch):
    returned_rows = set()

    def compare(module, name):
        fast = getattr(import_module(module), name)

        def both(*args):
            rows, sql = run(lambda: fast(*args))
            expected_rows, expected_sql = run(lambda: fast.__wrapped__(*args))
            assert sql == expected_sql
            assert list(map(contents, rows)) == list(map(contents, expected_rows))
            if rows:
                returned_rows.add((module, name))
            return rows

        monkeypatch.setattr(f"{module}.{name}", both)

    uses = {(module, name) for module, names in USES.items() for name in names}
    for use in uses:
        compare(*use)

    lone = party.add(party.player, "Solitaire", seated=False)
    player, gm = client_of(party.player), client_of(party.gm)
    for character in (party.hero, lone):
        address = character.get_absolute_url()
        for _ in range(2):  # The second time, the key is known.
            reply = player.post(f"{address}actions/vitalite/", {"de": -1, "_key": character.pk})
            assert reply.status_code < 400
        party.act("jet", character, attribut="astuce", trait="empathie")
        notes = {"texte": "La clé est sous le pot.", "version": 0, "_key": f"n{character.pk}"}
        assert player.post(f"{address}notes/fiche/", notes).status_code < 400
        for path in (address, f"{address}fiche/", f"{address}journal/"):
            assert fetch(player, path).status_code == 200
    party.act("murmurer", a=party.hero.pk, texte="Quelqu’un vous suit.")
    party.act("jet", party.hero, by=party.gm, secret=True, attribut="astuce", trait="empathie")
    party.undo(party.act("jet", party.ally, attribut="astuce", trait="empathie"))
    demo = Demo(party.app)  # It has a Crucible.
    party.app.seed(demo)
    assert fetch(client_of(demo.gm), f"/tables/{demo.table}/").status_code == 200
    # A day later, a time that had been frozen into a query would show in its SQL.
    later = timezone.now() + timedelta(days=1)
    for _ in range(2):
        for client in (player, gm):
            for path in (party.url, party.hero.get_absolute_url()):
                assert fetch(client, path).status_code == 200
        monkeypatch.setattr(timezone, "now", lambda: later)

    if not connection.features.has_select_for_update:
        uses.remove(("sheets.journal.perform", "_lock_table_of"))
    assert returned_rows == uses


def test_an_empty_string_takes_its_own_branch(party):
    @prepared
    def names(name):
        found = Character.objects.order_by("created").values_list("name", flat=True)
        if name:
            return found.filter(name=name)
        return found

    assert names(party.ally.name) == [party.ally.name]
    assert names("") == [party.hero.name, party.ally.name]


def test_the_time_is_never_frozen(party):
    @prepared
    def so_far(table):
        return Entry.objects.filter(table=table, at__lte=timezone.now()).order_by("pk")

    before = so_far(party.table.pk)
    entry = party.act("vitalite", party.hero, de=-1)
    assert so_far(party.table.pk) == [*before, entry]


def test_a_prepared_query_reads_anew_with_each_call_s_values(party):
    @prepared
    def names(table, ids, npc):
        found = Character.objects.filter(table=table, pk__in=ids, npc=npc)
        return found.order_by("created").values_list("name", flat=True)

    table, hero, ally = party.table.pk, party.hero, party.ally
    assert names(table, [hero.pk], False) == [hero.name]
    assert names(table, [ally.pk], False) == [ally.name]
    assert names(table, [hero.pk, ally.pk], False) == [hero.name, ally.name]
    assert names(table, [hero.pk], True) == names(table, [], False) == []
    assert names("' OR ''='", [hero.pk], False) == []
    Character.objects.filter(pk=hero.pk).update(name="Maud Lenoir")
    assert names(table, [hero.pk], False) == ["Maud Lenoir"]


def test_a_prepared_query_may_not_alter_its_values(db):
    with pytest.raises(TypeError, match="untouched"):
        prepared(lambda name: Character.objects.filter(name=f"{name}!"))("Maud")


def test_a_prepared_query_builds_the_same_rows_as_the_orm(party):
    def columns(row):
        return row and {name: value for name, value in vars(row).items() if name != "_state"}

    def shown(rows):
        return [
            (columns(row), columns(row.author), row._state.db, row._state.adding) for row in rows
        ]

    def entries(table):
        found = Entry.objects.filter(table=table).select_related("author").defer("sentence")
        return found.annotate(rows=Count("changes")).order_by("pk")

    party.act("vitalite", party.hero, de=-1)
    Entry.objects.filter(author=party.gm).update(author=None)
    found = prepared(entries)(party.table.pk)
    assert {row.author for row in found} >= {None, party.player}
    assert shown(found) == shown(entries(party.table.pk))
    assert "perd 1 Vitalité" in found[-1].sentence
