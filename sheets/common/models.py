from django.db import models

from rules.draft import new_id


class PublicId(models.Model):
    """A row whose id appears in addresses, and so must not be guessable."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)

    class Meta:
        abstract = True
