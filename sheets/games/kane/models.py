from django.db import models

from rules.kane.state import KaneSheet
from sheets.characters.models import GameSheet
from sheets.storage.stores import SheetStore


class Sheet(GameSheet):
    concept = models.CharField(max_length=120, blank=True)
    patrie = models.CharField(max_length=120, blank=True)
    equipement = models.TextField(blank=True)
    traits = models.JSONField(default=dict)
    avantages = models.JSONField(default=list)
    avantages_libres = models.JSONField(default=list)
    historique = models.JSONField(default=list)

    destin_accorde = models.IntegerField(default=0)
    destin_depense = models.PositiveIntegerField(default=0)
    blessures = models.PositiveIntegerField(default=0)
    blessures_fraiches = models.PositiveIntegerField(default=0)
    sonne = models.PositiveIntegerField(default=0)
    convalescence = models.PositiveIntegerField(default=0)
    fureur = models.BooleanField(default=False)
    tient_prise = models.BooleanField(default=False)
    subit_prise = models.BooleanField(default=False)
    prise = models.JSONField(default=dict)
    hors_de_combat = models.BooleanField(default=False)
    epargne = models.BooleanField(default=False)
    mort = models.BooleanField(default=False)


STORES = [SheetStore(KaneSheet, Sheet)]
