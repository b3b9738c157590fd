"""A pytest plugin: which tests belong to which run, and no silent skips in CI."""

import os

import pytest
from django.db import connection

from rules import registry


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked `full`")


def _marks(item):
    """The shipped definitions are all stored alike, so PostgreSQL plays only one of them."""
    names = {marker.name for marker in item.iter_markers()}
    game = item.callspec.params.get("game") if hasattr(item, "callspec") else None
    if game in registry.shipped_ids() and game != "compatible_5e":
        names.add("sqlite")
    return names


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
