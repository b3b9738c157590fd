from django.urls import path

from sheets.characters.views import creation, home, manage, new, notes, share, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("personnages/nouveau/", new.new, name="new-character"),
    path("personnages/<id:id>/", sheet.tab, name="character"),
    path("personnages/<id:id>/creation/<slug:name>/", creation.step, name="creation"),
    path("personnages/<id:id>/notes/<slug:kind>/", notes.of_character, name="notes"),
    path("tables/<id:id>/notes/<slug:kind>/", notes.of_table, name="table-notes"),
    path("personnages/<id:id>/gerer/", manage.page, name="manage"),
    path("personnages/<id:id>/gerer/table/", manage.move, name="move"),
    path("personnages/<id:id>/gerer/lecture/", manage.share_with_table, name="share-with-table"),
    path("personnages/<id:id>/gerer/lien/", manage.share_by_link, name="share-by-link"),
    path("personnages/<id:id>/gerer/relecture/", manage.review, name="review-arrival"),
    path("personnages/<id:id>/copier/", manage.copy, name="copy"),
    path("personnages/<id:id>/supprimer/", manage.delete, name="delete"),
    path("personnages/<id:id>/restaurer/", manage.restore, name="restore"),
    path("partage/<slug:token>/", share.sheet, name="shared"),
    path("partage/<slug:token>/portrait/", share.portrait, name="shared-portrait"),
    path("personnages/<id:id>/<slug:page>/", sheet.tab, name="character-tab"),
]
