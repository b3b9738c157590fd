"""A pytest plugin: which tests belong to which run, and no silent skips in CI."""

import os
from zlib import crc32

import pytest
from django.db import connection

from rules import registry

_PLAYED_IN_TURNS = {
    "test_any_undo.py",
    "test_dashboard.py",
    "test_demo_round_trip.py",
    "test_leaving.py",
    "test_long_lists.py",
    "test_old_pages.py",
    "test_old_play.py",
    "test_query_counts.py",
    "test_replay.py",
    "test_round_trip.py",
    "test_secrecy.py",
    "test_usual_faults.py",
}
"""The slowest files that play every game, and that both databases run."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked `full`")
    parser.addoption(
        "--alternate",
        action="store_true",
        help="in the slowest files, leave every other game to the run on the other database",
    )


def _marks(item):
    """The shipped definitions are all stored alike, so PostgreSQL plays only one of them."""
    names = {marker.name for marker in item.iter_markers()}
    game = item.callspec.params.get("game") if hasattr(item, "callspec") else None
    if game in registry.shipped_ids() and game != "compatible_5e":
        names.add("sqlite")
    built_in = sorted(registry.game_ids())
    if _alternates(item) and game in built_in and not names & {"sqlite", "postgresql"}:
        turn = crc32(item.originalname.encode()) + built_in.index(game)
        names.add(("sqlite", "postgresql")[turn % 2])
    return names


def _alternates(item):
    on_both = not {"browser", "rules"} & set(item.nodeid.split("/"))
    return item.config.getoption("alternate") and on_both and item.path.name in _PLAYED_IN_TURNS


def pytest_collection_modifyitems(config, items):
    unwanted = {"postgresql"} if connection.vendor == "sqlite" else {"sqlite"}
    if config.getoption("quick"):
        unwanted.add("full")
    kept, left_out = [], []
    for item in items:
        if unwanted & _marks(item):
            left_out.append(item)
        else:
            kept.append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def _forbid_skip(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
