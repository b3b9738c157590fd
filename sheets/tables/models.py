import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.calendar import StoryDate
from rules.draft import new_id
from sheets.common.addresses import address
from sheets.common.games import GameConfig
from sheets.common.models import PublicId
from sheets.tables.definitions import app_of

GRACE = timedelta(days=30)
"""How long a deletion, a removal or a departure can be taken back."""


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Table(PublicId):
    game = models.CharField(max_length=40)
    definition = models.CharField(max_length=64, blank=True)
    """What the game is made of, or what the table adds to a built-in one: see `app_of`."""
    name = models.CharField(max_length=120)
    rulings = models.JSONField(default=dict)
    seance = models.PositiveIntegerField(default=1)
    order = models.JSONField(default=list)
    round = models.PositiveIntegerField(default=0)
    turn = models.CharField(max_length=24, blank=True)
    block_trackers = models.JSONField(default=dict)
    clocks = models.JSONField(default=list)
    date = models.JSONField(null=True, blank=True)
    revision = models.CharField(max_length=24, default=new_id)
    """Replaced whenever rulings or house content change; workers cache the catalogue under it."""
    x_card = models.CharField(max_length=24, blank=True, default="")
    """A random id while the X-card is raised. Nothing else is kept of it: not who, nor when."""
    on_discord = models.BooleanField(default=False)
    """Whether it has a webhook, which a tap thus learns without a query."""
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return address("table", self.pk)

    @property
    def app(self) -> GameConfig:
        return app_of(self.game, self.definition)

    @property
    def story_date(self) -> str:
        """In words, such as « 12 mars 1590, 21 h ». Empty if the GM keeps none."""
        return str(StoryDate.parse(self.date)) if self.date else ""


class FormerGame(models.Model):
    """A value that a table's `definition` has had, and to which its GM may go back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="former_games")
    definition = models.CharField(max_length=64, blank=True)
    left = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "definition"], name="one_former_game_each")
        ]


class Membership(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_user")]


class Departure(models.Model):
    """A former member's seat, which can be taken again for a while."""

    REMOVED, LEFT, BARRED = "removed", "left", "barred"
    """By the GM; of their own accord; the same, after which the GM refused their return."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="departures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="departures")
    cause = models.CharField(max_length=10)
    was_gm = models.BooleanField(default=False)
    joined = models.DateTimeField(default=timezone.now)
    left = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_departure_each")]

    @property
    def deadline(self) -> datetime:
        return self.left + GRACE

    @property
    def member_may_return(self) -> bool:
        return self.cause == self.LEFT

    @property
    def gm_may_reinstate(self) -> bool:
        """Nobody is seated again against their will, but a guest's seat is the GM's to reopen."""
        return self.cause == self.REMOVED or self.user.is_guest


class Invitation(models.Model):
    """Revoked by deleting it."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    """None for a link that release 1 made."""
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class SeatLink(models.Model):
    """Opens a guest's seat on a new phone, once."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    membership = models.OneToOneField(Membership, models.CASCADE, related_name="link")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    """None for a link that release 1 made."""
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
    skipped = models.JSONField(default=list)
    delayed = models.JSONField(default=list)
    owed = models.JSONField(default=list)
    key = models.CharField(max_length=24, blank=True, default="")


class Npc(TableRecord):
    name = models.CharField(max_length=120)
    profile = models.CharField(max_length=80)
    stats = models.JSONField(default=dict)
    labels = models.JSONField(default=dict)
    details = models.JSONField(default=dict)
    text = models.TextField(blank=True)
    attacks = models.JSONField(default=list)
    revealed = models.BooleanField(default=False)
    casting = models.JSONField(default=dict)


class NpcPortrait(PublicId):
    """A picture that castings name by its id. It outlives its NPC, whose deletion can be undone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    image = models.BinaryField()
    spare_since = models.DateTimeField(null=True)
    """When it was first found to be nobody's."""


class Encounter(TableRecord):
    name = models.CharField(max_length=120)
    members = models.JSONField(default=list)
    ambush = models.BooleanField(default=False)
    played = models.BooleanField(default=False)
