import argparse
from pathlib import Path
from typing import Any

import django

from config.environment import prepare_data_dir


def register(commands: Any) -> None:
    for name, run, help in (
        ("backup", _backup, "save the whole instance in one file, even while it is served"),
        ("restore", _restore, "fill an empty instance from a backup"),
    ):
        parser = commands.add_parser(name, help=help)
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.set_defaults(run=run)


def _backup(args: argparse.Namespace) -> int:
    django.setup()
    from sheets.operations.backups.saving import save

    print(f"Sauvegarde écrite dans {args.file} : {save(args.file).summary()}.")
    return 0


def _restore(args: argparse.Namespace) -> int:
    prepare_data_dir()
    django.setup()
    from sheets.discord.pruning import after_restoring
    from sheets.operations import database
    from sheets.operations.backups.copies import as_backup
    from sheets.operations.backups.restoring import restore, restore_key

    with as_backup(args.file) as file:
        manifest = restore(file)
    print(f"Sauvegarde restaurée : {manifest.summary()}.")
    with database.maintenance():
        dropped = after_restoring()
    if dropped:
        print(f"Messages qui attendaient pour Discord, et ne seront pas renvoyés : {dropped}.")
    if notice := restore_key(manifest):
        print(notice)
    return 0
