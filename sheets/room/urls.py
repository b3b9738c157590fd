from django.urls import path

from sheets.room.views import broadcast, screen

urlpatterns = [
    path("tables/<id:id>/diffusion/", broadcast.page, name="broadcast"),
    path("tables/<id:id>/diffusion/ecran/", broadcast.make_link, name="make-screen-link"),
    path("tables/<id:id>/diffusion/ecran/code/", broadcast.show_code, name="screen-code"),
    path("ecran/<slug:token>/", screen.page, name="shared-screen"),
]
