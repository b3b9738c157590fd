"""Running a script once per database, each time on a new one that is removed afterwards."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import django

from scripts.harness import postgres
from scripts.harness.instance import Instance

_DATABASES = ("sqlite", "postgresql")


def on_each_database(
    parser: argparse.ArgumentParser,
    work: Callable[[argparse.Namespace, Path], bool],
    check: Callable[[argparse.Namespace], None] | None = None,
) -> int:
    """`work` gets a scratch folder, with Django set up, and says whether all went well.

    `check` sees the arguments first, before anything is started.
    """
    parser.add_argument("--database", choices=_DATABASES, help="only this one")
    args = parser.parse_args()
    if check is not None:
        check(args)
    if args.database is None:
        # Django's settings are read once per process.
        runs = [subprocess.call([*sys.orig_argv, "--database", name]) for name in _DATABASES]
        return int(any(runs))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-")))
        settings = {"DJANGO_SETTINGS_MODULE": "config.settings"}
        if args.database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(postgres.cluster(durable=True)).url
        instance = Instance(folder, (), **settings)
        instance.check("manage", "migrate")
        os.environ.clear()
        os.environ.update(instance.environment)
        django.setup()
        from sheets.operations.database import disconnect

        stack.callback(disconnect)
        return 0 if work(args, folder) else 1
