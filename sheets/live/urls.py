from django.urls import path

from sheets.live import views

urlpatterns = [
    path("direct/personnages/<id:id>/", views.of_character, name="character-stream"),
    path("direct/tables/<id:id>/", views.of_table, name="table-stream"),
]
