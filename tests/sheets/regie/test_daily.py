import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from sheets.regie import daily

pytestmark = pytest.mark.sqlite
FRIDAY = date(2026, 1, 2)


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "failure", "")
    with closing(sqlite3.connect(tmp_path / "tablee.sqlite3")) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE accounts_user (name)")
        yield connection


def sign_up(live, name):
    with live:
        live.execute("INSERT INTO accounts_user VALUES (?)", [name])


def names(copy):
    with closing(sqlite3.connect(copy.path)) as connection:
        return [name for (name,) in connection.execute("SELECT name FROM accounts_user")]


def test_one_copy_a_day_of_what_is_committed_even_during_a_write(live, tmp_path):
    source = tmp_path / "tablee.sqlite3"
    daily.make_if_due(source, FRIDAY)
    assert daily.copies(source) == []

    sign_up(live, "Léa")
    live.execute("INSERT INTO accounts_user VALUES ('Max')")
    daily.make_if_due(source, FRIDAY)
    live.commit()
    daily.make_if_due(source, FRIDAY)
    (copy,) = daily.copies(source)
    assert names(copy) == ["Léa"]
    assert copy.path.stat().st_mode & 0o077 == 0


def test_the_last_seven_game_nights_stay_however_old_and_so_do_other_files(live, tmp_path):
    source, nights = tmp_path / "tablee.sqlite3", [FRIDAY + timedelta(30 * n) for n in range(9)]
    sign_up(live, "Léa")
    daily.folder(source).mkdir()
    (kept := daily.folder(source) / "à garder-2020-01-01.sqlite3").touch()
    for night in nights:
        daily.make_if_due(source, night)
    assert [copy.day for copy in daily.copies(source)] == nights[:1:-1]
    assert kept.exists()


def test_a_full_disk_is_named_and_costs_no_earlier_copy(live, tmp_path, monkeypatch):
    source = tmp_path / "tablee.sqlite3"
    sign_up(live, "Léa")
    daily.make_if_due(source, FRIDAY)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
        daily.make_if_due(source, FRIDAY + timedelta(1))
    assert daily.failure == "le disque est presque plein"
    assert [path.name for path in daily.folder(source).iterdir()] == ["tablee-2026-01-02.sqlite3"]
    daily.make_if_due(source, FRIDAY + timedelta(1))
    assert (daily.failure, len(daily.copies(source))) == ("", 2)
