from django.urls import path

from sheets.cast.views import colours, pages, portraits

urlpatterns = [
    path("tables/<id:id>/pnj/", pages.cast, name="cast"),
    path("tables/<id:id>/pnj/<id:npc>/", pages.member, name="cast-member"),
    path("tables/<id:id>/pnj/<id:npc>/portrait/", portraits.portrait, name="npc-portrait"),
    path("personnages/<id:id>/couleur/", colours.choose, name="colour"),
]
