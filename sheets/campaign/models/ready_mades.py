from django.db import models
from django.utils import timezone

from sheets.characters.models import Character
from sheets.common.models import PublicId
from sheets.tables.models import Table


class ReadyMade(PublicId):
    """A character that the table's invitation offers. Whoever owns the character has taken it."""

    PITCH_LENGTH = 300

    table = models.ForeignKey(Table, models.CASCADE, related_name="ready_mades")
    character = models.OneToOneField(Character, models.SET_NULL, null=True, related_name="+")
    """It may have left with its player, or been erased: the table can still be played again."""
    pitch = models.CharField(max_length=PITCH_LENGTH, blank=True)
    for_beginners = models.BooleanField(default=False)
    sheet = models.JSONField()
    """As it stood before anybody played it. Read it with `ready_mades.unplayed_sheet`."""
    notes = models.TextField(blank=True, default="")
    """The sheet's notes at the same moment, such as a background that the GM wrote."""
    portrait_tag = models.CharField(max_length=24, blank=True, default="")
    """The character's when it was taken. Another portrait is its player's, and is not offered."""
    played = models.BooleanField(default=False)
    """Somebody has taken it once, since when `sheet` no longer follows the character."""
    created = models.DateTimeField(default=timezone.now)
