"""The régie, as whoever runs the server uses it."""

import html
import re
from types import SimpleNamespace

import ifaddr
import pytest

from config import networks
from config.listening import Plan
from config.networks import Network
from sheets.regie import server

WIFI, VIRTUALBOX = "127.0.0.2", "127.0.0.3"


def press(operator, action, **data):
    """Post one of the régie's forms to a real server."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', operator.get("/regie/").text)[1]
    return operator.post(action, data=data | {"csrfmiddlewaretoken": token})


def field(response, id):
    """The address that a page offers to copy."""
    return html.unescape(re.search(f'id="{id}" value="([^"]*)"', response.text)[1])


def adapter(name, address, maker=""):
    return ifaddr.Adapter(name, maker or name, [ifaddr.IP(address, 24, name)])


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    """A server of one process, on two networks. It notes what it is asked, and listens nowhere."""
    monkeypatch.setenv("TABLEE_DATA_DIR", str(tmp_path))
    found = [Network(WIFI, "Wi-Fi", default=True), Network(VIRTUALBOX, "vboxnet0", virtual=True)]
    monkeypatch.setattr(networks, "available", lambda: list(found))
    running = SimpleNamespace(plan=Plan("127.0.0.1", 8000, "http://127.0.0.1:8000"), opened=[])
    running.open_to_phones, running.close_to_phones = running.opened.append, running.opened.clear
    running.networks = found
    monkeypatch.setattr(server, "current", running)
    settings.REGIE_SECRET, settings.LAN_URL = "le-secret", ""
    settings.ALLOWED_HOSTS = list(settings.ALLOWED_HOSTS)
    return running
