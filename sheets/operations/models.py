from django.db import models


class Tally(models.Model):
    """One visitor's requests of one kind. In the database, so that all workers count together."""

    key = models.CharField(max_length=120, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)
