from django.urls import path

from sheets.operations import admin, views

urlpatterns = [
    path("compte/oubli/", views.forgotten_password, name="forgotten-password"),
    path(
        "compte/oubli/<slug:uidb64>/<slug:token>/", views.NewPassword.as_view(), name="new-password"
    ),
    path("administration/", admin.site.urls),
]
