import gc
import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_asgi_application()

from sheets.live.streams import with_streams  # noqa: E402  Needs the apps loaded.

application = with_streams(_django)

# What is loaded by now lives as long as the process, and a request makes thousands of objects that
# die with it: by default the collector would go through both many times a second.
gc.freeze()
gc.set_threshold(20_000)
