from typing import TYPE_CHECKING, Any

from django.db import models

from rules.orpheus.crucible import state
from rules.orpheus.state import OrpheusSheet
from rules.records import Record
from rules.state import Json
from sheets.characters.models import Character, DotSheet
from sheets.storage.queries import prepared
from sheets.storage.stores import SheetStore, Store
from sheets.tables.models import TableRecord

if TYPE_CHECKING:
    from sheets.storage.world import StoredWorld

_OWN = ("nom", "reliquat", "credit")
_MEMBER = ("character", "part", "camp")
_HOLDING = tuple(state.Holding.model_fields)


class Sheet(DotSheet):
    vertus = models.JSONField(default=list)
    vices = models.JSONField(default=list)
    aspirations = models.JSONField(default=list)
    formation = models.JSONField(default=list)
    shade = models.CharField(max_length=80, blank=True)
    approche = models.CharField(max_length=80, blank=True)
    horreurs = models.JSONField(default=list)
    lament = models.CharField(max_length=80, blank=True)
    souillures = models.JSONField(default=list)

    vitalite = models.PositiveIntegerField(default=5)
    vitalite_points = models.PositiveIntegerField(default=5)
    rancoeur_total = models.PositiveIntegerField(default=33)
    beats = models.PositiveIntegerField(default=0)
    projete = models.BooleanField(default=False)
    entretien = models.CharField(max_length=10, default="vitalite")
    absorbe = models.PositiveIntegerField(default=0)
    stabilise = models.BooleanField(default=False)
    souillures_subies = models.PositiveIntegerField(default=0)
    manifestees = models.JSONField(default=list)
    doses = models.JSONField(default=dict)
    usages = models.JSONField(default=dict)
    faveurs = models.JSONField(default=dict)
    equipement = models.JSONField(default=list)
    favoris = models.JSONField(default=list)
    etendus = models.JSONField(default=list)
    tour = models.JSONField(default=dict)
    scene = models.JSONField(default=dict)
    horloges = models.JSONField(default=dict)


class Crucible(TableRecord):
    nom = models.CharField(max_length=120)
    reliquat = models.PositiveIntegerField(default=0)
    credit = models.PositiveIntegerField(default=0)

    def read_parts(self) -> Json:
        return self._read_members("part")

    def write_parts(self, parts: Json) -> None:
        self._write_members("part", parts, None)

    def read_camps(self) -> Json:
        return self._read_members("camp")

    def write_camps(self, camps: Json) -> None:
        self._write_members("camp", camps, "")

    def read_acquis(self) -> list[Json]:
        return [dict(row) for row in self.holdings.order_by("pk").values(*_HOLDING)]

    def write_acquis(self, holdings: list[Json]) -> None:
        self.holdings.all().delete()
        Holding.objects.bulk_create(Holding(crucible=self, **held) for held in holdings)

    def _read_members(self, column: str) -> Json:
        rows = self.members.order_by("pk").values_list("character", column)
        return {id: value for id, value in rows if value not in (None, "")}

    def _write_members(self, column: str, values: Json, empty: object) -> None:
        self.members.exclude(character__in=values).update(**{column: empty})
        for character in Character.with_deleted.filter(pk__in=values):
            self.members.update_or_create(
                character=character, defaults={column: values[character.pk]}
            )


class Member(models.Model):
    """A character's share of the pot, and their side of a Schisme."""

    crucible = models.ForeignKey(Crucible, models.CASCADE, related_name="members")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    part = models.PositiveIntegerField(null=True)
    camp = models.CharField(max_length=1, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["crucible", "character"], name="one_share_each")
        ]


class Holding(models.Model):
    crucible = models.ForeignKey(Crucible, models.CASCADE, related_name="holdings")
    ref = models.CharField(max_length=80)
    entree = models.CharField(max_length=80)
    nom = models.CharField(max_length=120)
    parent = models.CharField(max_length=80, blank=True)
    faiblesse = models.BooleanField(default=False)
    points = models.PositiveIntegerField()
    prix = models.PositiveIntegerField()
    credit = models.PositiveIntegerField(default=0)
    payeurs = models.JSONField(default=dict)
    note = models.CharField(max_length=300, blank=True)


@prepared
def _joined(table: str, id: str) -> models.QuerySet[Crucible, Any]:
    """One query, since every page of every member reads the Crucible."""
    related = [f"members__{name}" for name in _MEMBER] + [f"holdings__{name}" for name in _HOLDING]
    found = Crucible.objects.filter(table_id=table, pk=id).order_by("holdings__pk", "members__pk")
    rows: models.QuerySet[Crucible, Any] = found.values(*_OWN, *related)
    return rows


class CrucibleStore(Store):
    def get(self, world: "StoredWorld", id: str) -> Record | None:
        if not world.table or not (rows := _joined(world.table, id)):
            return None
        members = [[row[f"members__{name}"] for name in _MEMBER] for row in rows]
        holdings = [{name: row[f"holdings__{name}"] for name in _HOLDING} for row in rows]
        return self.validate(
            id,
            {name: rows[0][name] for name in _OWN}
            | {
                "parts": {id: part for id, part, _ in members if part is not None},
                "camps": {id: camp for id, _, camp in members if camp},
                "acquis": list({held["ref"]: held for held in holdings if held["ref"]}.values()),
            },
        )


STORES = [SheetStore(OrpheusSheet, Sheet), CrucibleStore(state.Crucible, Crucible)]
