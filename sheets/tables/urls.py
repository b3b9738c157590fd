from django.urls import path

from sheets.tables.views import dashboard, new

urlpatterns = [
    path("tables/nouvelle/", new.new, name="new-table"),
    path("tables/<id:id>/", dashboard.table, name="table"),
]
