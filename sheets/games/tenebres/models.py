from django.db import models

from rules.tenebres.state import HIGHEST_MORALITE, TenebresSheet
from sheets.characters.models import DotSheet
from sheets.storage.stores import SheetStore


class Sheet(DotSheet):
    vertu = models.CharField(max_length=80, blank=True)
    vice = models.CharField(max_length=80, blank=True)
    moralite = models.PositiveIntegerField(default=7)
    derangements = models.JSONField(default=list)

    armes = models.JSONField(default=list)
    armure = models.CharField(max_length=80, blank=True)
    equipement = models.JSONField(default=list)
    favoris = models.JSONField(default=list)
    etendus = models.JSONField(default=list)

    attaques_subies = models.PositiveIntegerField(default=0)
    posture = models.CharField(max_length=20, blank=True)
    sursaut = models.BooleanField(default=False)
    etat = models.JSONField(default=dict)
    prise = models.JSONField(default=dict)

    stabilise = models.BooleanField(default=False)
    convalescence = models.JSONField(default=dict)
    progres = models.JSONField(default=dict)
    delais = models.JSONField(default=dict)
    utilises = models.JSONField(default=list)
    medite = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(moralite__lte=HIGHEST_MORALITE), name="tenebres_moralite_range"
            )
        ]


STORES = [SheetStore(TenebresSheet, Sheet)]
