from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from rules import changes
from rules.draft import new_id
from sheets.characters.models import Character
from sheets.common.models import PublicId
from sheets.tables.models import Table

FRESH = timedelta(minutes=3)
"""For how long a slip, or a reply that needs no closing, is shown."""


class Entry(models.Model):
    ref = models.CharField(max_length=24, unique=True, default=new_id)
    """Its public id. Gaps in the sequential one would betray secret entries."""
    table = models.ForeignKey(
        Table, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    """Outlives the table: a character's history keeps where each entry was made."""
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, db_index=False, related_name="+"
    )
    key = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=80)
    topic = models.CharField(max_length=20)
    sentence = models.TextField()
    words = models.TextField(blank=True, default="")
    """The sentence as a search compares it: the two databases agree on no way to drop accents."""
    public = models.BooleanField(default=False)
    """The whole table reads the sentence; otherwise, those who may read one of its changes."""
    whispered = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    by_gm = models.BooleanField(default=False)
    typed = models.BooleanField(default=False)
    final = models.BooleanField(default=False)
    """Cannot be undone: a snapshot, a change of table, or an entry of an erased character."""
    roll = models.CharField(max_length=24, blank=True)
    undoes = models.OneToOneField("self", models.SET_NULL, null=True, related_name="undone_by")
    undone_with = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    """The undo of an earlier entry, which took this one back too since it was in the way."""
    script = models.TextField(blank=True, default="")
    """JSON for `rules.history.scripts`: how to play it again. It holds secrets; never show it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "key"], name="one_entry_per_key")]
        indexes = [models.Index(fields=["table", "-id"])]


class Change(models.Model):
    """The fields of one record before and after an entry. No `before`: a snapshot."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=40)
    record = models.CharField(max_length=24)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, db_index=False, related_name="+"
    )
    audience = models.CharField(max_length=10)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    cuts = models.JSONField(null=True)
    """The fields that only hold the items that changed, and where: see `rules.history.cuts`."""
    title = models.CharField(max_length=200, blank=True)
    summary = models.TextField(blank=True)
    words = models.TextField(blank=True, default="")
    """As `Entry.words`, for the title and the summary. Empty without a summary."""
    gauges = models.JSONField(default=dict)
    milestones = models.JSONField(null=True)
    """What a séance's summary may tell of it: see `rules.milestones.between`."""

    class Meta:
        indexes = [
            models.Index(fields=["character", "-entry"]),
            models.Index(fields=["record", "-entry"]),
        ]

    @property
    def stored(self) -> changes.Change:
        """Its values are only whole where there are no `cuts`."""
        return changes.Change(self.kind, self.record, self.before, self.after)

    @property
    def empty(self) -> bool:
        # An item that only moves is the same on both sides.
        return self.before == self.after and not self.cuts


class _Held(PublicId):
    """A record of a table, or of a lone character."""

    table = models.ForeignKey(Table, models.CASCADE, null=True, db_index=False, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Roll(_Held):
    roller = models.CharField(max_length=120, blank=True)
    npc = models.CharField(max_length=24, blank=True, default="")
    slip = models.JSONField()
    typed = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    data = models.JSONField(default=dict)
    effects = models.JSONField(default=list)
    withheld = models.JSONField(null=True)
    shown = models.DateTimeField(null=True)
    """When its slip last came to the front: rolled, revealed or revised. Empty for an old roll."""
    follows = models.BooleanField(default=False)
    """Its player may not have seen it on the play page: it was rolled elsewhere, or has changed."""

    class Meta:
        indexes = [
            models.Index(fields=["table", "-created"]),
            models.Index(fields=["table", "-shown"]),
            models.Index(fields=["character", "-shown"]),
        ]


class Prompt(_Held):
    heading = models.TextField()
    text = models.TextField(blank=True)
    offers = models.JSONField(default=list)
    roll = models.CharField(max_length=24, blank=True)
    gm_only = models.BooleanField(default=False)
    fleeting = models.BooleanField(default=True)
    dismissed = models.BooleanField(default=False)
    outcome = models.CharField(max_length=10, blank=True, default="")
    code = models.CharField(max_length=80, blank=True, default="")
    question = models.BooleanField(default=False)
    off_screen = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["table", "dismissed"]),
            models.Index(
                fields=["table", "character"],
                condition=models.Q(dismissed=False),
                name="open_prompts",
            ),
        ]


class Reply(PublicId):
    """Tells one user how a prompt ended, or some other news, until they close it.

    It is no part of the game's state.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    prompt = models.CharField(max_length=24)
    outcome = models.CharField(max_length=10)
    verdict = models.CharField(max_length=200)
    question = models.TextField()
    answer = models.TextField(blank=True)
    link = models.CharField(max_length=200, blank=True, default="")
    """An address of this site, which the notice offers to open."""
    lasting = models.BooleanField(default=True)
    """Otherwise it is only shown for a few minutes, like a slip."""
    created = models.DateTimeField(default=timezone.now)
