"""A stand-in for Discord's webhooks, on loopback. It holds requests to Discord's own limits."""

import asyncio
import json
import re
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from django.conf import settings
from django.urls import reverse

from sheets.campaign.models import Webhook
from sheets.discord import calls, delivery
from sheets.discord.webhooks import KINDS
from tests.support.party import client_of, send

TOKEN = "ZZJETON" + "x-_9" * 15
NUMBER = "123456789012345678"
_PATH = re.compile(r"/api/v10/webhooks/(\d+)/[\w-]+(?:/messages/(\d+))?")


def address(number=NUMBER):
    """Only ever pasted: its host is dropped, and requests go to `settings.DISCORD_ORIGIN`."""
    return f"https://discord.com/api/webhooks/{number}/{TOKEN}"


@dataclass
class Reply:
    status: int
    body: object = None
    headers: dict = field(default_factory=dict)


HANG = Reply(0)
"""No answer until `StandIn.resume` is set, and the message is not kept."""


@dataclass
class Request:
    method: str
    path: str
    query: str
    headers: dict
    payload: dict
    files: list


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.channels = defaultdict(dict)
        """By webhook, each message's text by its id."""
        self.replies = defaultdict(list)
        """By webhook, what to answer next instead of doing as asked."""
        self.resume = threading.Event()
        self._ids = count(10**18)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.resume.set()
        self.shutdown()
        self.server_close()

    def texts(self, number=NUMBER):
        return list(self.channels[number].values())

    def will(self, *replies, number=NUMBER):
        self.replies[number] += replies

    def answer(self, request):
        self.requests.append(request)
        found = _PATH.fullmatch(request.path)
        if found is None:
            return Reply(404, {"code": 0})
        number, id = found.groups()
        if self.replies[number]:
            return self.replies[number].pop(0)
        channel, content = self.channels[number], request.payload.get("content", "")
        if id and id not in channel:
            return Reply(404, {"message": "Unknown Message", "code": 10008})
        if request.method == "DELETE":
            del channel[id]
            return Reply(204)
        if len(content.encode("utf-16-le")) > 4000 or not (content or request.files):
            return Reply(400, {"message": "Invalid Form Body", "code": 50035})
        id = id or str(next(self._ids))
        channel[id] = content or "(image)"
        if request.method == "POST" and "wait=true" not in request.query:
            return Reply(204)
        return Reply(200, {"id": id, "content": content})


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        path, _, query = self.path.partition("?")
        request = Request(self.command, path, query, dict(self.headers), *self._read())
        reply = self.server.answer(request)
        if reply is HANG:
            self.server.resume.wait(120)
            return
        body = b"" if reply.body is None else json.dumps(reply.body).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in (reply.headers | {"Content-Length": len(body)}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def _read(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return json.loads(body or "{}"), []
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
        payload, *files = (part.get_payload(decode=True) for part in form.get_payload())
        return json.loads(payload), files

    def log_message(self, *arguments):
        pass


@contextmanager
def standing_in(test_settings):
    """Turns Discord on, aimed at a stand-in."""
    with StandIn() as stand_in:
        test_settings.DISCORD_ORIGIN = stand_in.url
        yield stand_in


def connect(party, number=NUMBER, kinds=KINDS, query=""):
    gm, id = client_of(party.gm), party.table.pk
    send(gm, reverse("discord-connect", args=[id]), adresse=address(number) + query)
    assert send(gm, reverse("discord-choose", args=[id]), quoi=list(kinds)).status_code == 200
    party.table.refresh_from_db()
    return Webhook.objects.get(table=party.table)


def roll(party, reason, **options):
    return party.act("des_libres", party.hero, formule="2d6", motif=reason, dice="3 4", **options)


def reasons(stand_in, number=NUMBER):
    """Those of the rolls in a channel."""
    return re.findall(r"2d6 \((\w+)\)\n", "\n".join(stand_in.texts(number)))


def call(errand):
    async def make():
        assert settings.DISCORD_ORIGIN.startswith("http://127.0.0.1:")
        async with calls.new_client(settings.DISCORD_ORIGIN) as client:
            return await calls.make(client, errand.call)

    return asyncio.run(make())


def deliver(party):
    """What the sender would do now, in this thread and so in the test's transaction."""
    while errand := delivery.take(party.table.pk):
        delivery.settle(errand, call(errand))
