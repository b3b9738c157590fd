"""This machine's addresses, read from its own tables: nothing is sent, and no socket is aimed."""

import re
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import ifaddr

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|tap|tun|utun|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|virtual|vmware|vpn",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Network:
    address: str
    adapter: str
    default: bool = False
    """Whether the default route leaves by it."""
    virtual: bool = False


def available() -> list[Network]:
    """Those where phones may be, the likeliest first."""
    route, found = default_route(), []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254.")):
                # On Windows the first name is the user's, such as « Wi-Fi », the other the maker's.
                virtual = _VIRTUAL.search(f"{ip.nice_name} {adapter.nice_name}") is not None
                found.append(Network(ip.ip, ip.nice_name, route in (adapter.name, ip.ip), virtual))
    return sorted(found, key=_rank)


def _rank(network: Network) -> tuple[bool, ...]:
    # With no default route, as on a router with no line: home routers hand out 192.168.x.x.
    return (not network.default, network.virtual, not network.address.startswith("192.168."))


def default_route() -> str:
    """Its adapter's name or, on Windows, its address. Empty if there is none."""
    try:
        return route_in(_routing_table(), sys.platform)
    except (OSError, subprocess.SubprocessError):
        return ""


def _routing_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text()
    command = ["/sbin/route", "-n", "get", "default"]
    if sys.platform == "win32":
        command = ["route", "print", "-4"]
    return subprocess.run(command, capture_output=True, timeout=5).stdout.decode("latin-1")


def route_in(table: str, platform: str) -> str:
    """Headings are translated on Windows, so only the figures are read."""
    if platform == "linux":
        pattern = r"^(\S+)\s+0{8}\s+\S+\s+\S+\s+\d+\s+\d+\s+(\d+)\s+0{8}\s"
    elif platform == "win32":
        pattern = r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S.*? +(\d+\.\d+\.\d+\.\d+) +(\d+)\s*$"
    else:
        pattern = r"^ *interface: (\S+)()"
    routes = [(int(metric or 0), name) for name, metric in re.findall(pattern, table, re.MULTILINE)]
    return min(routes, default=(0, ""))[1]


def is_ours(address: str) -> bool:
    """Whether this machine has that address at this moment."""
    try:
        with socket.socket(family_of(address)) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True


def family_of(address: str) -> socket.AddressFamily:
    if ":" in address:
        return socket.AF_INET6
    return socket.AF_INET
