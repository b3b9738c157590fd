from django.urls import include, path

from sheets.convention.views import invited, sheets, table

_ONE = [
    path("carte/", table.card, name="ready-made-card"),
    path("autre/", table.redraw, name="ready-made-redraw"),
    path("cacher/", table.withdraw, name="ready-made-withdraw"),
    path("supprimer/", table.remove, name="ready-made-remove"),
    path("restaurer/", table.restore, name="ready-made-restore"),
    path("fiche/", sheets.for_member, name="ready-made-sheet"),
    path("prendre/", table.take, name="ready-made-take"),
    path("rendre/", table.give_back, name="ready-made-give-back"),
]
_INVITED = [
    path("", sheets.for_stranger, name="invited-sheet"),
    path("portrait/", sheets.portrait, name="invited-portrait"),
    path("aide/", sheets.term, name="invited-term"),
    path("prendre/", invited.take, name="invited-take"),
]

urlpatterns = [
    path("tables/<id:id>/pretires/", table.page, name="ready-mades"),
    path("tables/<id:id>/pretires/tirer/", table.draw, name="ready-mades-draw"),
    path("tables/<id:id>/pretires/<id:character>/", include(_ONE)),
    path("rejoindre/<slug:token>/fiches/<id:character>/", include(_INVITED)),
    path("direct/invitations/<slug:token>/", invited.stream, name="invitation-stream"),
]
