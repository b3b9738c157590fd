from django.urls import include, path

from sheets.workshop.views import help

urlpatterns = [
    path("atelier/aide/", help.page, name="workshop-help"),
    path("atelier/aide/<slug:id>/", help.page, name="workshop-help-page"),
    path("atelier/<id:id>/", include("sheets.workshop.editor.urls")),
]
