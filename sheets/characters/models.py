import hashlib
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.common.addresses import address
from sheets.common.games import GameConfig
from sheets.common.models import PublicId
from sheets.common.texts import SharedText
from sheets.tables.definitions import app_of
from sheets.tables.models import Table


class LivingManager(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(deleted=None)


class Character(PublicId):
    game = models.CharField(max_length=40)
    definition = models.CharField(max_length=64, blank=True)
    """As a table's, and only in force while the character has none."""
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="characters"
    )
    """None for the table's own: a full-sheet NPC, or a ready-made character to hand out."""
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="characters")
    shared = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, blank=True, db_index=True)
    share_author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    """Who made the share link. None for one that release 1 made."""
    brought = models.JSONField(default=list)
    """What it came to its table with, in sentences for the GM."""
    to_review = models.BooleanField(default=False)
    """The GM has yet to read `brought`. The character plays meanwhile."""
    portrait_tag = models.CharField(max_length=24, blank=True)
    """Changes with the portrait; empty without one."""
    colour = models.CharField(max_length=20, blank=True, default="")
    """One of `faces.COLOURS`. An NPC's is in its casting."""
    undo_floor = models.BigIntegerField(default=0)
    """The entry of its last change of table, which undo never crosses."""
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    # The fields of `rules.records.Sheet`, written by the journal alone.
    name = models.CharField(max_length=120)
    stage = models.CharField(max_length=10, default="creation")
    submitted = models.BooleanField(default=False)
    exceptions = models.JSONField(default=list)
    overrides = models.JSONField(default=dict)
    rulings = models.JSONField(default=dict)
    house = models.JSONField(default=list)
    npc = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    casting = models.JSONField(default=dict)
    block_fields = models.JSONField(default=dict)
    block_trackers = models.JSONField(default=dict)
    block_rows = models.JSONField(default=list)
    block_purchases = models.JSONField(default=list)

    with_deleted: ClassVar[models.Manager["Character"]] = models.Manager()
    objects: ClassVar[LivingManager] = LivingManager()

    def get_absolute_url(self) -> str:
        return address("character", self.pk)

    @property
    def app(self) -> GameConfig:
        if self.table is not None:
            return self.table.app
        return app_of(self.game, self.definition)

    @property
    def is_known(self) -> bool:
        """`rules.cast.is_known`, without loading the sheet."""
        return not self.npc or self.revealed or bool(self.casting.get("met"))

    @property
    def unreviewed(self) -> list[str]:
        if not self.to_review:
            return []
        return list(self.brought)

    @property
    def review_tag(self) -> str:
        """Changes with `unreviewed`, so that the GM clears only what their screen showed."""
        if not self.to_review:
            return ""
        return hashlib.sha256(repr(self.brought).encode()).hexdigest()[:16]


class Absence(models.Model):
    """How a character stood at a table when it last left it, to seat it the same way again."""

    MOVED, DELETED, WITH_OWNER = "moved", "deleted", "with_owner"

    character = models.ForeignKey(Character, models.CASCADE, related_name="absences")
    table = models.ForeignKey(Table, models.CASCADE, related_name="absences")
    cause = models.CharField(max_length=10)
    left = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=120)
    """The one that the table knew."""
    shared = models.BooleanField(default=False)
    linked = models.BooleanField(default=False)
    """Whether it had a share link."""
    stakes = models.JSONField(default=list)
    prompts = models.JSONField(default=list)
    """The ids of those that its leaving withdrew."""
    baggage = models.JSONField(default=dict)
    unreviewed = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "table"], name="one_absence_per_table")
        ]


class GameSheet(models.Model):
    """The base of a game's sheet model, whose fields are named as in the game's state."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        abstract = True


class DotSheet(GameSheet):
    """The columns of `rules.dots.state.DotSheet`."""

    concept = models.CharField(max_length=120, blank=True)
    attributs = models.JSONField(default=dict)
    competences = models.JSONField(default=dict)
    specialites = models.JSONField(default=list)
    atouts = models.JSONField(default=list)
    volonte_depensee = models.PositiveIntegerField(default=0)
    contondant = models.PositiveIntegerField(default=0)
    letal = models.PositiveIntegerField(default=0)
    aggrave = models.PositiveIntegerField(default=0)
    historique = models.JSONField(default=list)
    demandes = models.JSONField(default=list)

    class Meta:
        abstract = True


class Portrait(models.Model):
    """In the database, so that one backup holds everything."""

    character = models.OneToOneField(
        Character, models.CASCADE, primary_key=True, related_name="portrait"
    )
    image = models.BinaryField()


class Note(SharedText):
    """Free text, outside the journal. The GM's notes belong to the table, and stay with it."""

    SHEET, PRIVATE, GM = "fiche", "privees", "mj"

    slot = models.CharField(max_length=80, unique=True)
    """Kind, table and character in one key, since two of them may be empty."""
    kind = models.CharField(max_length=10)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="notes")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="notes")
    subject = models.CharField(max_length=120, blank=True)
    """On the GM's notes about a player's character that left: its name at the time."""

    @property
    def ref(self) -> str:
        """Its character's id, which the slot keeps even once the character is erased."""
        return self.slot.rpartition(":")[2]
