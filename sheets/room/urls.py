from django.urls import path

from sheets.room.views import broadcast, screen, x_card

urlpatterns = [
    path("tables/<id:id>/diffusion/", broadcast.page, name="broadcast"),
    path("tables/<id:id>/diffusion/ecran/", broadcast.make_link, name="make-screen-link"),
    path("tables/<id:id>/diffusion/ecran/code/", broadcast.show_code, name="screen-code"),
    path("ecran/<slug:token>/", screen.page, name="shared-screen"),
    path("ecran/<slug:token>/portraits/<id:id>/", screen.portrait, name="screen-portrait"),
    path("ecran/<slug:token>/images/<id:id>/", screen.picture, name="screen-picture"),
    path("direct/ecran/<slug:token>/", screen.stream, name="screen-stream"),
    path("tables/<id:id>/carte-x/", x_card.lift, name="x-card"),
    path("tables/<id:id>/carte-x/ranger/", x_card.clear, name="clear-x-card"),
]
