"""What release 1 stored, loaded into the test database by today's code.

    def test_something(db):
        with release1.loaded():
            table = release1.OldTable("kane")
            client_of(table.player).get(table.hero.get_absolute_url())

`MANIFEST` holds the ids, and the values that release 1 showed. The scripts that made the data, in
`tests/fixtures/release1/making/`, tell what was played.
"""

import gzip
import json
import tempfile
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.db import connection, models, transaction
from django.test import override_settings
from django.utils import timezone

from scripts.harness.instance import Instance
from scripts.harness.site import stranger
from sheets.access.seats import load_character, load_table
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.operations.backups import restoring
from sheets.operations.backups.archive import Manifest
from sheets.tables.models import Table

FOLDER = Path(__file__).parent.parent / "fixtures" / "release1"
MANIFEST = json.loads(gzip.decompress((FOLDER / "manifest.json.gz").read_bytes()))
GAMES = list(MANIFEST["tables"])
SOURCES = ("database", "backup")
_WRITTEN_BY_VISITS = ("accounts.User", "operations.Tally")
_scratch = tempfile.TemporaryDirectory(prefix="tablee-release1-")


@contextmanager
def loaded(source="backup"):
    """Fills the empty test database as if play had just stopped, and empties it afterwards."""
    with (
        ZipFile(_upgraded(source)) as archive,
        override_settings(SECRET_KEY=MANIFEST["secret_key"]),
        rolled_back(),
    ):
        restoring.fill(archive, Manifest.of(archive))
        _bring_dates_forward()
        yield


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@cache
def _upgraded(source):
    """Upgrades as an operator would, on this run's kind of database, and backs the result up.

    It takes other processes, since the test database must keep its schema.
    """
    folder = Path(tempfile.mkdtemp(dir=_scratch.name))
    with stranger(folder / "new") as instance:
        if source == "backup":
            instance.check("manage", "migrate")  # A new instance has often been started once.
            instance.check("restore", FOLDER / "backup.zip")
        elif connection.vendor == "sqlite":
            copy_database(instance)
            instance.check("manage", "migrate")
        else:
            laptop = Instance(folder / "laptop")
            copy_database(laptop)
            laptop.check("backup", folder / "moved.zip")
            instance.check("restore", folder / "moved.zip")
        instance.check("backup", folder / "upgraded.zip")
    return folder / "upgraded.zip"


def copy_database(instance):
    """Gives an instance the data folder of release 1, not yet migrated."""
    instance.data.mkdir(exist_ok=True)
    content = gzip.decompress((FOLDER / "tablee.sqlite3.gz").read_bytes())
    (instance.data / "tablee.sqlite3").write_bytes(content)
    (instance.data / "secret_key").write_text(MANIFEST["secret_key"])


def _bring_dates_forward():
    """Or sign-ins, seat links, the bin and the latest rolls would all have expired."""
    started, ended = (datetime.fromisoformat(MANIFEST[name]) for name in ("started", "ended"))
    elapsed = timezone.now() - ended
    for model in apps.get_models():
        for field in model._meta.local_concrete_fields:
            if isinstance(field, models.DateTimeField):
                rows = model._base_manager.all()
                if field.name != "expire_date":
                    # Not the dates that a migration has just written.
                    rows = rows.filter(**{f"{field.name}__range": (started, ended)})
                rows.update(**{field.name: models.F(field.name) + elapsed})


def user(name):
    """Camille is the GM; Léa, Max, Inès and Tom play at every table, and Zoé at none."""
    return User.objects.get(pk=MANIFEST["users"][name])


def scene_of(character):
    return load_character(character.owner or user("Camille"), character.pk).scene


class OldTable:
    """A game's table, with the names of `Party`. `then` is its part of the manifest.

    With `spoiled`, it is the table of the sheets that release 1's undo left impossible.
    """

    def __init__(self, game, *, spoiled=False):
        self.then = MANIFEST["spoiled" if spoiled else "tables"][game]
        self.table = Table.objects.get(pk=self.then["id"])
        self.app, self.url = self.table.app, self.table.get_absolute_url()
        self.gm, self.player = user("Camille"), user("Léa")
        self.fellow, self.outsider = user("Max"), user("Zoé")
        self.characters = {one.name: one for one in Character.objects.filter(table=self.table)}
        if not spoiled:
            self.guest = User.objects.get(pk=self.then["guest"])
            self.hero = Character.objects.get(pk=self.then["hero"])
            self.ally = Character.objects.get(pk=self.then["ally"])

    def scene(self):
        return load_table(self.gm, self.table.pk).scene


def cut_to(old, new):
    """`new` without the fields added since `old` was stored, so that the two can be compared."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(one, other) for one, other in zip(old, new, strict=True)]
    return new


def stored_rows():
    """All that play may write, to show that a refusal changed nothing."""
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models():
            label = model._meta.label
            if label in ("journal.Entry", "journal.Change"):
                found[label] = model._base_manager.count()
            elif model.__module__.startswith("sheets.") and label not in _WRITTEN_BY_VISITS:
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(model._meta.db_table)}")
                found[label] = sorted(map(repr, cursor.fetchall()))
    return found
