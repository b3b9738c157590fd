from django.urls import path

from sheets.dossier.views import changes, pages, pictures

_DOSSIER = "tables/<id:id>/dossier/"
_PAGE = f"{_DOSSIER}<id:page>/"

urlpatterns = [
    path(_DOSSIER, pages.index, name="dossier"),
    path(f"{_DOSSIER}nouvelle/", changes.create, name="dossier-create"),
    path(f"{_DOSSIER}imprimer/", pages.printed, name="dossier-print"),
    path(f"{_DOSSIER}corbeille/vider/", changes.empty_bin, name="dossier-empty-bin"),
    path(_PAGE, pages.read, name="dossier-page"),
    path(f"{_PAGE}modifier/", pages.edit, name="dossier-edit"),
    path(f"{_PAGE}ecrire/", changes.write, name="dossier-write"),
    path(f"{_PAGE}montrer/", changes.show, name="dossier-show"),
    path(f"{_PAGE}supprimer/", changes.delete, name="dossier-delete"),
    path(f"{_PAGE}restaurer/", changes.restore, name="dossier-restore"),
    path(f"{_PAGE}images/", pictures.upload, name="dossier-upload"),
    path(f"{_PAGE}images/<id:picture>/", pictures.picture, name="dossier-picture"),
]
