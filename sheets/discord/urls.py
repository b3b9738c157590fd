from django.urls import path

from sheets.discord import views

urlpatterns = [
    path("tables/<id:id>/discord/", views.page, name="discord"),
    path("tables/<id:id>/discord/adresse/", views.connect, name="discord-connect"),
    path("tables/<id:id>/discord/choix/", views.choose, name="discord-choose"),
    path("tables/<id:id>/discord/essai/", views.test, name="discord-test"),
    path("tables/<id:id>/discord/retirer/", views.remove, name="discord-remove"),
]
