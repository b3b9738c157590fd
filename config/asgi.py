"""The server's entry point: the streams, then a fixed pool of threads that runs Django."""

import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_django = get_wsgi_application()

from sheets.discord.sender import sending  # noqa: E402  These need the apps loaded.
from sheets.live.streams import with_streams  # noqa: E402
from sheets.live.threads import in_threads  # noqa: E402

application = with_streams(in_threads(_django), beside=sending)

# What is loaded by now lives as long as the process, and a request makes thousands of objects that
# die with it: by default the collector would go through both many times a second.
gc.freeze()
gc.set_threshold(20_000)
