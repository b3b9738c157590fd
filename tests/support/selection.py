"""A pytest plugin: which tests belong to which run, and no silent skips in CI."""

import os

import pytest
from django.db import connection


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked `full`")


def pytest_collection_modifyitems(config, items):
    unwanted = {"postgresql"} if connection.vendor == "sqlite" else {"sqlite"}
    if config.getoption("quick"):
        unwanted.add("full")
    kept, left_out = [], []
    for item in items:
        if unwanted & {marker.name for marker in item.iter_markers()}:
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
