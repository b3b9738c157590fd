from typing import TYPE_CHECKING

from django.db import models
from django.utils.functional import cached_property

from rules import records
from rules.sos import entries, state
from rules.state import Json
from sheets.characters.models import Character, GameSheet
from sheets.storage.stores import SheetStore, Store
from sheets.tables.models import House, TableRecord

if TYPE_CHECKING:
    from sheets.storage.world import StoredWorld


class Sheet(GameSheet):
    concept = models.CharField(max_length=120, blank=True, default="")
    archetype = models.CharField(max_length=80, blank=True)
    caracteristiques = models.JSONField(default=dict)
    penchant = models.CharField(max_length=80, blank=True)
    actions = models.JSONField(default=list)
    actions_saisies = models.JSONField(default=list)
    action_de_maitrise = models.JSONField(default=dict)
    augmentations = models.JSONField(default=list)

    richesse = models.PositiveIntegerField(default=2)
    maitrise = models.PositiveIntegerField(default=1)
    xp = models.PositiveIntegerField(default=0)
    progressions = models.PositiveIntegerField(default=0)
    afflictions = models.JSONField(default=list)
    equipement = models.JSONField(default=list)
    bonus = models.JSONField(default=list)
    specialistes = models.JSONField(default=list)
    fouilles = models.JSONField(default=list)

    # Into a plain list: Django would otherwise build a queryset for each sheet.
    prefetch = (models.Prefetch("dettes", to_attr="owed"),)

    @cached_property
    def owed(self) -> list["Dette"]:
        return list(self.dettes.all())

    def read_dettes(self) -> list[Json]:
        return [
            {"ref": row.ref, "envers": row.envers, "score": row.score, "raison": row.raison}
            | {"personnage": row.personnage_id or row.absent}
            for row in self.owed
        ]

    def write_dettes(self, dettes: list[Json]) -> None:
        named = [dette["personnage"] for dette in dettes]
        known = set(Character.with_deleted.filter(pk__in=named).values_list("pk", flat=True))
        self.dettes.all().delete()
        Dette.objects.bulk_create(
            Dette(
                sheet=self,
                rank=rank,
                personnage_id=id if id in known else None,
                absent="" if id in known else id,
                **{name: dette[name] for name in ("ref", "envers", "score", "raison")},
            )
            for rank, (id, dette) in enumerate(zip(named, dettes, strict=True))
        )


class Dette(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="dettes")
    rank = models.PositiveSmallIntegerField()
    ref = models.CharField(max_length=80)
    personnage = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    absent = models.CharField(max_length=80, blank=True)
    """The id in an imported file, when no character here has it."""
    envers = models.CharField(max_length=120)
    score = models.PositiveSmallIntegerField()
    raison = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["rank"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "personnage"], name="one_dette_per_character"),
            models.CheckConstraint(condition=models.Q(score__lte=3), name="dette_at_most_3"),
        ]


class Archetype(TableRecord):
    """A table's booklet. `entry_id` is its catalogue id; its actions are house entries."""

    entry_id = models.CharField(max_length=80)
    name = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    origin = models.CharField(max_length=10)
    aliases = models.JSONField(default=list)
    hidden = models.BooleanField(default=False)
    repartitions = models.JSONField(default=list)
    penchants = models.JSONField(default=list)
    action_de_maitrise = models.JSONField(default=dict)
    actions = models.JSONField(default=list)
    actions_imposees = models.JSONField(default=list)
    nombre_actions = models.PositiveSmallIntegerField(null=True)
    richesse = models.PositiveSmallIntegerField(null=True)
    maitrise = models.PositiveSmallIntegerField(null=True)
    points_dette = models.PositiveSmallIntegerField(null=True)
    equipement = models.JSONField(default=list)
    augmentations = models.JSONField(default=list)


class Presages(TableRecord):
    jetons = models.PositiveIntegerField(default=0)


class Voyage(TableRecord):
    trajet = models.CharField(max_length=80, blank=True)
    destination = models.CharField(max_length=120, blank=True)
    rations = models.PositiveSmallIntegerField(default=0)
    roles = models.JSONField(default=dict)
    resultats = models.JSONField(default=dict)


class ArchetypeStore(Store):
    def read(self, row: models.Model, names: object) -> Json:
        columns = {name: name for name in entries.Archetype.model_fields} | {"id": "entry_id"}
        data = {name: getattr(row, column) for name, column in columns.items()}
        return {"entry": {"kind": entries.ARCHETYPES.id, "data": data}}

    def columns(self, values: Json) -> Json:
        data = entries.Archetype.parse(values["entry"]["data"]).dump()
        data["entry_id"] = data.pop("id")
        return data


class HouseStore(Store):
    """The table's own content, of which the archetypes have a table of their own."""

    archetypes = ArchetypeStore(records.House, Archetype)

    def get(self, world: "StoredWorld", id: str) -> records.Record | None:
        return super().get(world, id) or self.archetypes.get(world, id)

    def all(self, world: "StoredWorld") -> dict[str, records.Record]:
        return self.archetypes.all(world) | super().all(world)

    def create(self, world: "StoredWorld", id: str, values: Json) -> None:
        self._store_of(values).create(world, id, values)

    def update(self, world: "StoredWorld", id: str, values: Json) -> None:
        self._store_of(values).update(world, id, values)

    def delete(self, world: "StoredWorld", id: str) -> None:
        super().delete(world, id)
        self.archetypes.delete(world, id)

    def _store_of(self, values: Json) -> Store:
        booklet = values["entry"]["kind"] == entries.ARCHETYPES.id
        return self.archetypes if booklet else Store(self.state, self.model)


class PartyStore(SheetStore):
    together = True  # Every page lists the other characters, for the Dettes.


STORES = [
    PartyStore(state.SosSheet, Sheet),
    HouseStore(records.House, House),
    Store(state.Presages, Presages),
    Store(state.Voyage, Voyage),
]
