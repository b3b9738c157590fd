from django.urls import path

from sheets.characters.views import creation, home, new, notes, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("personnages/nouveau/", new.new, name="new-character"),
    path("personnages/<id:id>/", sheet.tab, name="character"),
    path("personnages/<id:id>/creation/<slug:name>/", creation.step, name="creation"),
    path("personnages/<id:id>/notes/<slug:kind>/", notes.of_character, name="notes"),
    path("tables/<id:id>/notes/<slug:kind>/", notes.of_table, name="table-notes"),
    path("personnages/<id:id>/<slug:page>/", sheet.tab, name="character-tab"),
]
