from django.db import models

from rules.teocali.state import TeocaliSheet
from sheets.characters.models import GameSheet
from sheets.storage.stores import SheetStore


class Sheet(GameSheet):
    tribu = models.CharField(max_length=120, blank=True)
    concept = models.CharField(max_length=120, blank=True)
    principes = models.TextField(blank=True)
    aspects = models.JSONField(default=dict)
    acquis = models.JSONField(default=dict)
    acquis_libres = models.JSONField(default=dict)
    graces = models.JSONField(default=list)
    graces_libres = models.JSONField(default=list)
    armes = models.JSONField(default=list)
    armes_libres = models.JSONField(default=list)
    oa = models.PositiveIntegerField(default=0)
    historique = models.JSONField(default=list)

    pertes = models.JSONField(default=dict)
    crises = models.JSONField(default=list)
    oa_depense = models.PositiveIntegerField(default=0)


STORES = [SheetStore(TeocaliSheet, Sheet)]
