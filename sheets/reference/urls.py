from django.urls import path

from sheets.reference import views

_SHEET, _TABLE = {"of": "sheet"}, {"of": "table"}

urlpatterns = [
    path("personnages/<id:id>/reference/", views.catalogue, _SHEET, name="character-reference"),
    path("personnages/<id:id>/regles/", views.rulings, _SHEET, name="character-rulings"),
    path("tables/<id:id>/reference/", views.catalogue, _TABLE, name="table-reference"),
    path("tables/<id:id>/regles/", views.rulings, _TABLE, name="table-rulings"),
    path("jeux/<slug:game>/reference/", views.public_catalogue, name="reference"),
    path("aide/", views.help_page, {"reader": "player"}, name="help"),
    path("aide/mj/", views.help_page, {"reader": "gm"}, name="gm-help"),
]
