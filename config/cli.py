"""The `tablee` command."""

import argparse
import codecs
import gc
import io
import os
import sys
from collections.abc import Sequence

from rules.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    gc.set_threshold(20_000)  # Loading makes many objects, and frees next to none.
    codecs.register_error("tablee", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tablee")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """cp850 has no typographic apostrophe, and an ASCII terminal has no accents either."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].replace("’", "'").replace("\u202f", " ")
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["manage"]:
        return _manage(arguments[1:])
    from config.commands import backup, check, dice, game, odds, pdf, schema, serve

    parser = argparse.ArgumentParser(prog="tablee", description="Tablée's server and tools.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (serve, check, pdf, schema, odds, dice, game, backup):
        module.register(commands)
    commands.add_parser("manage", help="run one of Django's commands")
    args = parser.parse_args(arguments)
    return int(args.run(args))


def _manage(arguments: list[str]) -> int:
    from django.core.management import execute_from_command_line

    from config.environment import prepare_data_dir

    prepare_data_dir()
    execute_from_command_line(["tablee manage", *arguments])
    return 0
