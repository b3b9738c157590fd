from django.db import models

from sheets.common.texts import SharedText
from sheets.tables.models import Table


class Seance(SharedText):
    """A séance's title, and its summary as `text`. A séance that has neither may have no row."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seances")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120, blank=True)
    given = models.BooleanField(default=False)
    """The players read `text`. Until then it is the GM's alone, and they read the draft."""
    inherited = models.JSONField(default=list)
    """For its draft, what an archive's journal told: each sentence, and whether it was public."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_row_a_seance")]
