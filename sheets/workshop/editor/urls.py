from django.urls import path

from sheets.workshop.editor import pages, saving, trying

urlpatterns = [
    path("", pages.editor, name="workshop-editor"),
    path("couverture/", pages.cover, name="workshop-cover"),
    path("noms/", pages.names, name="workshop-names"),
    path("regler/", saving.change, name="workshop-change"),
    path("ajouter/", saving.add, name="workshop-add"),
    path("deplacer/", saving.move, name="workshop-move"),
    path("retirer/", saving.remove, name="workshop-remove"),
    path("retablir/<slug:key>/", saving.restore, name="workshop-restore"),
    path("essai/actions/<slug:name>/", trying.action, name="trial-action"),
    path("essai/hasard/", trying.at_random, name="trial-random"),
    path("essai/aide/", trying.term, name="trial-term"),
]
