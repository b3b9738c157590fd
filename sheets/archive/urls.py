from django.urls import path

from sheets.archive.views import importing, old_journal, replaying, returns

urlpatterns = [
    path("importer/", importing.page, name="import"),
    path("importer/table/", importing.form, name="import-table"),
    path("tables/<id:id>/rejouer/", replaying.page, name="replay-table"),
    path("tables/<id:id>/journal/ancien/", old_journal.page, name="old-journal"),
    path("tables/<id:id>/attendus/<id:player>/reprendre/", returns.claim, name="claim-place"),
    path("tables/<id:id>/attendus/<id:player>/rendre/", returns.hand_back, name="hand-back"),
    path("tables/<id:id>/attendus/<id:player>/annuler/", returns.take_back, name="take-place-back"),
    path("tables/<id:id>/attendus/<id:player>/refuser/", returns.refuse, name="refuse-claim"),
    path("tables/<id:id>/attendus/<id:player>/liberer/", returns.release, name="release-place"),
]
