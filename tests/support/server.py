"""The real ASGI application on loopback, in a thread. pytest-django's own server cannot stream."""

import socket
import threading
import time

import uvicorn

from config.asgi import application
from sheets.live.hub import hub


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(
            application, ws="none", log_config=None, timeout_graceful_shutdown=5
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive()
            time.sleep(0.01)

    def stop(self):
        if self._thread.is_alive():
            hub.closing = True
            hub.loop.call_soon_threadsafe(hub.end_all)
            self._server.should_exit = True
            self._thread.join()
