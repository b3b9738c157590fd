"""A pytest plugin: spares the interpreter work that checks nothing."""

import gc
import threading

import pytest


def _leave_room_above(function):
    """Gives the calls that this function makes half a megabyte of stack, allocated once.

    CPython keeps frames in chunks of 16 kB, and hands a chunk back to the system as soon as it is
    empty. A template's depth crosses their edges hundreds of times a page. A frame too large for a
    chunk gets one of the next power of two, and the frames above it use the rest.
    """
    function.__code__ = function.__code__.replace(co_stacksize=2**16)


def pytest_configure():
    _leave_room_above(pytest.CallInfo.from_call.__func__)  # Each set-up, test and tear-down.
    _leave_room_above(threading.Thread.run)  # The threads of `tests.support.server`.


def pytest_collection_finish():
    """The modules and the tests live until the end, so the collector need not go through them."""
    gc.freeze()
