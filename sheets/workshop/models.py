from django.conf import settings
from django.db import models
from django.utils import timezone

from rules import registry
from sheets.common.games import GameConfig
from sheets.common.models import PublicId
from sheets.tables.definitions import Definition
from sheets.tables.models import Table


class Project(PublicId):
    """A game that someone is writing, or their additions to a built-in one. Only they open it."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="projects")
    name = models.CharField(max_length=120)
    """The draft's, for lists."""
    draft = models.JSONField()
    """A definition, as in its file. It always has the right form, but may fail its check."""
    revision = models.PositiveIntegerField(default=0)
    """Goes up with each change of the draft."""
    trial = models.JSONField(default=dict)
    """The trial character: its sheet, its table and its latest roll."""
    recent = models.JSONField(default=list)
    """The editor's latest intents, so that each applies once and a removal can be undone."""
    replaced = models.JSONField(null=True)
    """The draft that a version last replaced, so that this can be undone."""
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    """The table from which it was started, and to which publishing first offers it."""
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return f"/atelier/{self.pk}/"

    def is_for(self, app: GameConfig) -> bool:
        """Whether a table of that game could play it."""
        if self.draft.get("extends"):
            return bool(self.draft["extends"] == app.label)
        return app.label == registry.DEFINED and self.draft["id"] == app.rules.id


class Version(models.Model):
    """A published draft. It never changes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    definition = models.ForeignKey(Definition, models.PROTECT, related_name="versions")
    note = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_version_each")
        ]
