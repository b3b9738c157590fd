import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_asgi_application()

from sheets.live.streams import with_streams  # noqa: E402  Needs the apps loaded.

application = with_streams(_django)
