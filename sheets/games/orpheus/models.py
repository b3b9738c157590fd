from django.db import models

from rules.orpheus.state import OrpheusSheet
from sheets.characters.models import DotSheet
from sheets.journal.stores import SheetStore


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


STORES = [SheetStore(OrpheusSheet, Sheet)]
