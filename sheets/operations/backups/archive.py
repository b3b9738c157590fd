"""The backup file: a ZIP of `manifest.json` and, for each model, one JSON row per line.

Rows are read and written through the models of the migrations that the manifest lists, so a backup
can be made before an upgrade has run, and restored by any later release.
"""

from base64 import b64encode
from typing import Any, Literal
from zipfile import ZipFile

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.crypto import salted_hmac
from pydantic import BaseModel

from rules.text import count, listing
from sheets.operations.database import Version

MANIFEST = "manifest.json"


class Contents(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["tablee.backup"]
    version: int = 1
    migrations: list[tuple[str, str]]
    models: dict[str, Contents] = {}
    secret_key: str = ""
    """The data folder's. A key from the environment is the operator's to keep."""
    key_print: str

    @classmethod
    def of(cls, archive: ZipFile) -> "Manifest":
        return cls.model_validate_json(archive.read(MANIFEST))

    def summary(self) -> str:
        nouns = {
            "accounts.user": "compte",
            "tables.table": "table",
            "characters.character": "personnage",
        }
        present = nouns.keys() & self.models.keys()
        return listing(count(self.models[one].rows, nouns[one]) for one in nouns if one in present)


def key_print() -> str:
    """Tells whether two instances share a secret key, without showing it."""
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()


def member(label: str) -> str:
    return f"{label}.jsonl"


def models_at(version: Version) -> dict[str, type[Model]]:
    """Every model that has a table of its own, link tables included."""
    apps = MigrationLoader(None).project_state(sorted(version)).apps
    found = apps.get_models(include_auto_created=True)
    return {
        one._meta.label_lower: one for one in found if one._meta.managed and not one._meta.proxy
    }


def as_text(value: Any) -> str:
    """For what JSON lacks, in the form that a field's `to_python` reads back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
