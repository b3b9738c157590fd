from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.common.models import PublicId
from sheets.common.texts import SharedText
from sheets.tables.models import Table


class Page(PublicId, SharedText):
    """A page of a table's Dossier. Its text is Markdown, and may hold passages for the GM alone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=120)
    folder = models.CharField(max_length=120, blank=True)
    of_group = models.BooleanField(default=False)
    """Every member reads and writes it. Otherwise it is the GM's, and secret until shown."""
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    on_screen = models.BooleanField(default=False)
    """It is the one that the shared screen shows."""
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)


class Showing(models.Model):
    """A page has been shown to one member, or to all. Taking it back deletes this."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="showings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    """None for the whole table, later members included."""
    seance = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)


class Picture(PublicId):
    """An image that a page's text names by its id."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures")
    image = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)
