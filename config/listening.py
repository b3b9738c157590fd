"""Where `serve` listens and which addresses it prints, from its options."""

import argparse
import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address

from config import hosts, networks, services
from config.hosts import EVERYWHERE, LOOPBACK
from rules.errors import Refusal


@dataclass(frozen=True)
class Plan:
    host: str
    """Where the first listener is."""
    port: int
    own: str
    """The site, for whoever runs the server."""
    phones: str = ""
    """The IP address that phones are given from the start."""
    lan: bool = False

    @property
    def phones_url(self) -> str:
        return hosts.origin(self.phones, self.port) if self.phones else ""

    @property
    def local(self) -> str:
        """The address at which this machine reaches the first listener."""
        return {EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.host, self.host)


def plan(args: argparse.Namespace) -> Plan:
    _check_options(args)
    if args.lan is None:
        host = args.host.strip("[]") or EVERYWHERE
        return Plan(host, args.port, services.site_url() or _own(host, args.port))
    own = hosts.origin(LOOPBACK, args.port)
    if args.lan == EVERYWHERE:
        likeliest = next((network.address for network in networks.available()), "")
        return Plan(EVERYWHERE, args.port, own, likeliest, lan=True)
    if args.workers > 1 or args.reload:
        raise Refusal("Avec --workers ou --reload, remplacez --lan ADRESSE par --host ADRESSE.")
    return Plan(LOOPBACK, args.port, own, _lan_address(args.lan), lan=True)


def _own(host: str, port: int) -> str:
    try:
        return hosts.origin({EVERYWHERE: "localhost", "::": "::1"}.get(host, host), port)
    except ValueError:
        raise Refusal(f"--host : un navigateur ne peut pas ouvrir « {host} ».") from None


def _lan_address(text: str) -> str:
    try:
        address = ip_address(hosts.spelled(text).strip("[]"))
    except ValueError:
        raise Refusal(f"--lan : « {text} » n’est pas une adresse IP.{_choices()}") from None
    if str(address) in (LOOPBACK, "::1", "::"):
        raise Refusal(f"--lan : un téléphone ne peut pas joindre {address}.{_choices()}")
    if not networks.is_ours(str(address)):
        raise Refusal(f"--lan : {address} n’est pas une adresse de cette machine.{_choices()}")
    return str(address)


def _choices() -> str:
    found = [f"{network.address} ({network.adapter})" for network in networks.available()]
    return f" Au choix : {', '.join(found)}." if found else ""


def _check_options(args: argparse.Namespace) -> None:
    if not 0 < args.port < 65536:
        raise Refusal("--port va de 1 à 65535.")
    if args.workers < 1:
        raise Refusal("--workers vaut 1 au moins.")
    if args.workers > 1 and services.database()["ENGINE"].endswith("sqlite3"):
        raise Refusal("SQLite se sert avec un seul processus. Pour --workers, utilisez PostgreSQL.")
    if args.lan is not None and services.site_url().startswith("https:"):
        raise Refusal(
            "--lan sert en HTTP, alors que TABLEE_URL impose HTTPS. Retirez l’un des deux."
        )


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=networks.family_of(host)).close()
    except (OSError, TypeError) as error:  # The second for a name that cannot be encoded.
        if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(f"--host : {host} n’est pas une adresse de cette machine.") from None
        raise Refusal(
            f"Le port {port} n’est pas libre. Choisissez-en un autre avec --port."
        ) from None
