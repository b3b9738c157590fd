from django.urls import path

from sheets.story import views

_SEANCE = "tables/<id:id>/seances/<int:number>/"

urlpatterns = [
    path("tables/<id:id>/seances/", views.latest, name="seances"),
    path(_SEANCE, views.page, name="seance"),
    path(f"{_SEANCE}titre/", views.title, name="seance-title"),
    path(f"{_SEANCE}resume/", views.summary, name="seance-summary"),
    path(f"{_SEANCE}ajouter/", views.add, name="seance-add"),
    path(f"{_SEANCE}donner/", views.give, name="seance-give"),
    path(f"{_SEANCE}reprendre/", views.take_back, name="seance-take-back"),
]
