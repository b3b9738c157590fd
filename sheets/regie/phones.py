"""Opening the local network to phones, and closing it."""

import errno
import threading
from urllib.parse import urlsplit

from django.conf import settings

from config import hosts, networks, runs
from config.environment import system_cause
from config.networks import Network
from rules.errors import Refusal
from sheets.live.publishing import tell_each
from sheets.regie import moves, server
from sheets.tables.models import Table

_changing = threading.Lock()


def obstacle() -> str:
    """Why the régie can neither open nor close, if so."""
    running = server.current
    if running and running.plan.lan:
        return ""
    if settings.SITE_URL and not settings.LAN_URL:
        return "Ce serveur a une adresse publique : les téléphones s’y connectent déjà."
    if running is None:
        return "Avec --workers ou --reload, c’est l’option --lan qui en décide, au démarrage."
    if running.plan.host != hosts.LOOPBACK:
        return "Tablée écoute là où l’option --host le demande. Sans elle, vous choisiriez ici."
    return ""


def address() -> str:
    """The IP address that phones are given. Empty while they are shut out."""
    return urlsplit(settings.LAN_URL).hostname or ""


def choices() -> list[Network]:
    """The likeliest first."""
    found = networks.available()
    named = server.current.plan.phones if server.current else ""
    if named and named not in [one.address for one in found] and networks.is_ours(named):
        found.insert(0, Network(named, "Option --lan"))
    return found


def open_at(chosen: str) -> None:
    running = _server()
    if chosen not in [network.address for network in choices()]:
        raise Refusal("Cet ordinateur n’est plus sur ce réseau. Choisissez parmi ceux qui restent.")
    with _changing:
        try:
            running.open_to_phones(chosen)
        except OSError as error:
            cause = system_cause(error)
            if error.errno == errno.EADDRINUSE:
                cause = f"un autre programme y occupe le port {running.plan.port}"
            raise Refusal(f"Impossible d’ouvrir {chosen} : {cause}.") from None
        # Settings can change here because this process is the only one.
        settings.ALLOWED_HOSTS = list({*settings.ALLOWED_HOSTS, hosts.spelled(chosen)})
        settings.LAN_URL = hosts.origin(chosen, running.plan.port)
        moves.note(settings.LAN_URL)
    _redraw_links()


def close() -> None:
    running = _server()
    with _changing:
        running.close_to_phones()
        settings.LAN_URL = ""
        runs.note_closing()
    _redraw_links()


def _server() -> server.Server:
    if obstacle() or server.current is None:
        raise Refusal(obstacle())
    return server.current


def _redraw_links() -> None:
    """An open invitation page, or a shared screen, shows the address."""
    tell_each({f"{id}:all": [id] for id in Table.objects.values_list("pk", flat=True)})
