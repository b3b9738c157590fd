from django.urls import path

from sheets.play.views import (
    actions,
    creation,
    following,
    history,
    home,
    manage,
    new,
    notes,
    replies,
    share,
    sheet,
    streams,
)

urlpatterns = [
    path("personnages/<id:id>/actions/<slug:name>/", actions.on_character, name="character-action"),
    path("tables/<id:id>/actions/<slug:name>/", actions.on_table, name="table-action"),
    path("tables/<id:id>/pnj/<id:npc>/actions/<slug:name>/", actions.on_table, name="npc-action"),
    path("journal/<id:ref>/annuler/", actions.undo, name="undo"),
    path("tables/<id:id>/reponses/<id:reply>/lue/", replies.close, name="close-reply"),
    path("personnages/<id:id>/journal/", history.of_character, name="character-journal"),
    path("personnages/<id:id>/fil/", following.feed, name="character-feed"),
    path("tables/<id:id>/tour/", following.turn, name="table-turn"),
    path("direct/personnages/<id:id>/", streams.of_character, name="character-stream"),
    path("direct/tables/<id:id>/", streams.of_table, name="table-stream"),
    path("", home.home, name="home"),
    path("personnages/nouveau/", new.new, name="new-character"),
    path("personnages/<id:id>/", sheet.tab, name="character"),
    path("personnages/<id:id>/fiche/", sheet.tab, {"page": "fiche"}, name="character-tab"),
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
]

any_tab = path("personnages/<id:id>/<slug:page>/", sheet.tab, name="character-tab")
"""It comes after every other route, since it would take theirs."""
