"""What a table that was rebuilt from its archive keeps of its former life."""

from django.conf import settings
from django.db import models

from sheets.campaign.models.dossier import Page
from sheets.characters.models import Character
from sheets.common.models import PublicId
from sheets.tables.models import Table


class FormerPlayer(PublicId):
    """Someone whom the archive names. What was theirs waits here until it is handed back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="former_players")
    name = models.CharField(max_length=120)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    """Their account, if it is on this server or they have come back. Their name goes with it."""
    characters = models.ManyToManyField(Character, related_name="+")
    written = models.ManyToManyField(Page, related_name="+")
    claimants = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    """The members who say that they are this player. Anyone can give any name: the GM decides."""
    released = models.BooleanField(default=False)
    """The GM no longer waits for them: their characters are ready-mades like any other."""
    handed = models.JSONField(null=True)
    """What the GM last handed back, to whom and when, so that a wrong tap can be undone."""


class HeldShowing(models.Model):
    """A `Showing` whose reader has yet to come back."""

    player = models.ForeignKey(FormerPlayer, models.CASCADE, related_name="showings")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    seance = models.PositiveIntegerField()
    at = models.DateTimeField()

    @property
    def stands(self) -> bool:
        """Once the GM has rewritten the page, which looks secret, it is theirs to show again."""
        return self.page.version == 0 and self.page.deleted is None


class OldLine(models.Model):
    """A line of the archive's journal. It is only words, and cannot be undone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="old_lines")
    when = models.CharField(max_length=40)
    """As the archive wrote it, in the time of the server that made it."""
    player = models.ForeignKey(FormerPlayer, models.SET_NULL, null=True, related_name="+")
    signature = models.CharField(max_length=120, blank=True)
    """For an author who is none of the archive's players."""
    topic = models.CharField(max_length=40, blank=True)
    sentence = models.TextField()
    detail = models.TextField(blank=True)
    """For the GM alone, even under a public sentence."""
    state = models.CharField(max_length=20, blank=True)
    public = models.BooleanField(default=False)
    words = models.TextField()
    detail_words = models.TextField(blank=True)
    """As `Entry.words`."""

    @property
    def author(self) -> str:
        return self.player.name if self.player else self.signature
