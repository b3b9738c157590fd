import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.draft import new_id
from sheets.common.addresses import address
from sheets.common.games import GameConfig, installed
from sheets.common.models import PublicId


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Table(PublicId):
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=120)
    rulings = models.JSONField(default=dict)
    seance = models.PositiveIntegerField(default=1)
    order = models.JSONField(default=list)
    round = models.PositiveIntegerField(default=0)
    turn = models.CharField(max_length=24, blank=True)
    revision = models.CharField(max_length=24, default=new_id)
    """Replaced whenever rulings or house content change; workers cache the catalogue under it."""
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return address("table", self.pk)

    @property
    def app(self) -> GameConfig:
        return installed()[self.game]


class Membership(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_user")]


class Invitation(models.Model):
    """Revoked by deleting it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class SeatLink(models.Model):
    """Opens a guest's seat on a new phone, once."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    membership = models.OneToOneField(Membership, models.CASCADE, related_name="link")
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("seat-link", args=[self.token])


class TableRecord(PublicId):
    """A journalled record of a table. Its other fields are named as in the rules' state."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class House(TableRecord):
    entry = models.JSONField()


class Fight(TableRecord):
    order = models.JSONField(default=list)
    round = models.PositiveIntegerField(default=0)
    turn = models.CharField(max_length=24, blank=True)
    played = models.JSONField(default=list)


class Npc(TableRecord):
    name = models.CharField(max_length=120)
    profile = models.CharField(max_length=80)
    stats = models.JSONField(default=dict)
    labels = models.JSONField(default=dict)
    text = models.TextField(blank=True)
    revealed = models.BooleanField(default=False)
