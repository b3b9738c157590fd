from django.urls import path

from sheets.screen.views import comparison, content, dashboard, journal, new

urlpatterns = [
    path("tables/nouvelle/", new.new, name="new-table"),
    path("tables/<id:id>/", dashboard.table, name="table"),
    path("tables/<id:id>/comparer/", comparison.compare, name="compare"),
    path("tables/<id:id>/journal/", journal.entries, name="table-journal"),
    path("tables/<id:id>/journal/bilan/", journal.review, name="table-review"),
    path("tables/<id:id>/contenu/", content.overview, name="content"),
    path("tables/<id:id>/contenu/<slug:kind>/", content.of_kind, name="content-kind"),
    path("tables/<id:id>/contenu/<slug:kind>/ecrire/", content.write, name="content-write"),
]
