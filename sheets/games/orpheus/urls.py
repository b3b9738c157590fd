from django.urls import path

from sheets.games.orpheus import table_views

urlpatterns = [
    path("tables/<id:id>/crucible/", table_views.page, name="crucible"),
]
