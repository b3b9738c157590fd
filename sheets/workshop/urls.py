from django.urls import include, path

urlpatterns = [
    path("atelier/<id:id>/", include("sheets.workshop.editor.urls")),
]
