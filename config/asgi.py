import gc
import os

from asgiref.sync import sync_to_async
from django.core.asgi import get_asgi_application
from django.core.handlers import exception

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Django draws error pages in a shared thread, where nothing gives a database connection back to the
# pool (its ticket 36027). In the request's own thread, they use the request's connection.
vars(exception)["sync_to_async"] = lambda draw, **options: sync_to_async(draw)

_django = get_asgi_application()

from sheets.live.streams import with_streams  # noqa: E402  Needs the apps loaded.

application = with_streams(_django)

# What is loaded by now lives as long as the process, and a request makes thousands of objects that
# die with it: by default the collector would go through both many times a second.
gc.freeze()
gc.set_threshold(20_000)
