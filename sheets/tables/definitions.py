"""The definitions that tables and characters play, stored once and never changed."""

from django.db import models
from django.utils import timezone

from rules import registry
from rules.game import AnyGame
from rules.memory import Recent
from sheets.common.games import GameConfig, packages, shipped

_apps: Recent[GameConfig] = Recent(200)
"""By digest, which names one content for good."""


class Definition(models.Model):
    """No route gives one by its digest alone: a table, a character or a draft leads to it."""

    digest = models.CharField(max_length=64, primary_key=True)
    data = models.JSONField()
    created = models.DateTimeField(default=timezone.now)


def app_of(game: str, definition: str) -> GameConfig:
    """For the two columns that a table and a character have."""
    if not definition:
        return packages()[game]
    return app_playing(definition)


def app_playing(key: str) -> GameConfig:
    if key in registry.shipped_ids():
        return shipped(key)
    # Imported here, since a server that has only built-in games need not load definitions.
    from rules.definitions import files

    app = _apps.get(key)
    if app is None:
        rules = registry.playing(files.parse(Definition.objects.get(pk=key).data))
        app = _apps.put(key, packages()[rules.package].playing(key, rules))
    return app


def keep(rules: AnyGame) -> GameConfig:
    """The app of a game that has passed its check, whose definition is stored if it is new."""
    definition = rules.definition
    if definition is None:
        return packages()[rules.package]
    if registry.is_shipped(definition):
        return shipped(definition.id)
    return app_playing(stored(rules))


def stored(rules: AnyGame) -> str:
    """Store its definition even if it is a shipped one, which a release may change."""
    from rules.definitions import files

    assert rules.definition is not None
    row = Definition(digest=files.digest(rules.definition), data=files.dump(rules.definition))
    Definition.objects.bulk_create([row], ignore_conflicts=True)
    return row.digest
