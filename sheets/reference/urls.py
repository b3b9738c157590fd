from django.urls import path

from sheets.reference import teaching_views, views

_SHEET, _TABLE = {"of": "sheet"}, {"of": "table"}

urlpatterns = [
    path("personnages/<id:id>/reference/", views.catalogue, _SHEET, name="character-reference"),
    path("personnages/<id:id>/regles/", views.rulings, _SHEET, name="character-rulings"),
    path("tables/<id:id>/reference/", views.catalogue, _TABLE, name="table-reference"),
    path("tables/<id:id>/regles/", views.rulings, _TABLE, name="table-rulings"),
    path("jeux/<slug:game>/reference/", views.public_catalogue, name="reference"),
    path("personnages/<id:id>/aide/", teaching_views.term, _SHEET, name="character-term"),
    path("tables/<id:id>/aide/", teaching_views.term, _TABLE, name="table-term"),
    path("partage/<slug:token>/aide/", teaching_views.shared_term, name="shared-term"),
    path(
        "personnages/<id:id>/deux-minutes/",
        teaching_views.two_minutes,
        _SHEET,
        name="character-two-minutes",
    ),
    path(
        "tables/<id:id>/deux-minutes/", teaching_views.two_minutes, _TABLE, name="table-two-minutes"
    ),
    path("jeux/<slug:game>/deux-minutes/", teaching_views.public_two_minutes, name="two-minutes"),
    path("aide/", views.help_page, {"reader": "player"}, name="help"),
    path("aide/mj/", views.help_page, {"reader": "gm"}, name="gm-help"),
]
