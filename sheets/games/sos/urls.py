from django.urls import path

from sheets.games.sos import table_views

urlpatterns = [
    path("tables/<id:id>/archetypes/", table_views.archetypes, name="sos-archetypes"),
    path("tables/<id:id>/archetypes/nouveau/", table_views.editor, name="sos-new-archetype"),
    path(
        "tables/<id:id>/archetypes/<str:entry>/modifier/", table_views.editor, name="sos-archetype"
    ),
    path("tables/<id:id>/marche/", table_views.market, name="sos-market"),
]
