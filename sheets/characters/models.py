from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.common.addresses import address
from sheets.common.games import GameConfig, installed
from sheets.common.models import PublicId
from sheets.tables.models import Table


class LivingManager(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(deleted=None)


class Character(PublicId):
    game = models.CharField(max_length=40)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="characters"
    )
    """None for the table's own: a full-sheet NPC, or a ready-made character to hand out."""
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="characters")
    shared = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, blank=True, db_index=True)
    portrait_tag = models.CharField(max_length=24, blank=True)
    """Changes with the portrait; empty without one."""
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

    with_deleted: ClassVar[models.Manager["Character"]] = models.Manager()
    objects: ClassVar[LivingManager] = LivingManager()

    def get_absolute_url(self) -> str:
        return address("character", self.pk)

    @property
    def app(self) -> GameConfig:
        return installed()[self.game]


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


class Note(models.Model):
    """Free text, outside the journal. The GM's notes belong to the table, and stay with it."""

    SHEET, PRIVATE, GM = "fiche", "privees", "mj"

    slot = models.CharField(max_length=80, unique=True)
    """Kind, table and character in one key, since two of them may be empty."""
    kind = models.CharField(max_length=10)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="notes")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="notes")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    writer = models.CharField(max_length=64, blank=True)
    """The open field that wrote last, which cannot be in conflict with itself."""
    key = models.CharField(max_length=64, blank=True)
    rival = models.TextField(blank=True)
    """What someone else wrote meanwhile, kept until it is merged or put aside."""
