from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.common.models import PublicId
from sheets.tables.models import Table


class Webhook(PublicId):
    """Where a table's public life goes on Discord. Another address is another row."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    """The address is theirs: it serves while they are a GM, and goes with their account."""
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200, blank=True)
    """The secret part of the address. It is erased when the webhook stops for good."""
    thread = models.CharField(max_length=20, blank=True)
    kinds = models.JSONField(default=list)
    """The kinds of message that the GM has chosen."""

    claim = models.CharField(max_length=24, blank=True)
    """Names the request that is on its way, if any."""
    busy_until = models.DateTimeField(default=timezone.now)
    """Until then a worker is sending, or Discord has asked for a pause."""
    retry_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    """Failures in a row."""
    failure = models.TextField(blank=True)
    failed_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)

    @property
    def stopped(self) -> bool:
        return not self.token

    @property
    def is_failing(self) -> bool:
        """Whether nothing has gone through since its last failure."""
        if self.failed_at is None:
            return False
        return self.sent_at is None or self.sent_at < self.failed_at


class Dispatch(models.Model):
    """One message of the channel, as it should read. While `pending`, Discord has yet to agree."""

    ROLL, PAGE, TURN, SUMMARY, TEST = "roll", "page", "turn", "summary", "test"

    webhook = models.ForeignKey(Webhook, models.CASCADE, db_index=False, related_name="dispatches")
    kind = models.CharField(max_length=10)
    subject = models.CharField(max_length=24, blank=True)
    """The id of its roll, page or fighter, or the number of its séance."""
    content = models.TextField(blank=True)
    picture = models.CharField(max_length=24, blank=True)
    struck = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    """Tells whether it has changed while a request was on its way."""
    pending = models.BooleanField(default=True)
    place = models.PositiveBigIntegerField()
    """In its table's queue."""
    posted = models.BooleanField(default=False)
    message = models.CharField(max_length=20, blank=True)
    """Discord's id. Once `posted`, it lacks one if it was refused, or deleted in the channel."""
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["webhook", "subject"]),
            models.Index(fields=["webhook", "place"]),
            models.Index(
                fields=["webhook", "place"], condition=models.Q(pending=True), name="outbox"
            ),
        ]
