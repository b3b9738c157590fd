from django.urls import path

from sheets.journal.views import actions, history, replies

urlpatterns = [
    path("personnages/<id:id>/actions/<slug:name>/", actions.on_character, name="character-action"),
    path("tables/<id:id>/actions/<slug:name>/", actions.on_table, name="table-action"),
    path("tables/<id:id>/pnj/<id:npc>/actions/<slug:name>/", actions.on_table, name="npc-action"),
    path("journal/<id:ref>/annuler/", actions.undo, name="undo"),
    path("tables/<id:id>/reponses/<id:reply>/lue/", replies.close, name="close-reply"),
    path("personnages/<id:id>/journal/", history.of_character, name="character-journal"),
]
