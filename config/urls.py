from importlib.util import find_spec

from django.urls import include, path

from sheets.common.games import packages
from sheets.play.urls import any_tab

urlpatterns = [
    # Routes are tried in turn, and these two packages serve nearly every request of an evening.
    path("", include("sheets.play.urls")),
    path("", include("sheets.screen.urls")),
    path("", include("sheets.common.urls")),
    path("", include("sheets.archive.urls")),
    path("", include("sheets.cast.urls")),
    path("", include("sheets.convention.urls")),
    path("", include("sheets.demo.urls")),
    path("", include("sheets.discord.urls")),
    path("", include("sheets.dossier.urls")),
    path("", include("sheets.exchange.urls")),
    path("", include("sheets.operations.urls")),
    path("", include("sheets.regie.urls")),
    path("", include("sheets.room.urls")),
    path("", include("sheets.seating.urls")),
    path("", include("sheets.story.urls")),
    path("", include("sheets.reference.urls")),
    path("", include("sheets.workshop.version_urls")),
    path("", include("sheets.workshop.urls")),
    *(
        path("", include(f"{app.name}.urls"))
        for app in packages().values()
        if find_spec(f"{app.name}.urls")
    ),
    any_tab,
]

handler400 = "sheets.common.errors.bad_request"
handler403 = "sheets.common.errors.forbidden"
handler404 = "sheets.common.errors.not_found"
handler500 = "sheets.common.errors.server_error"
