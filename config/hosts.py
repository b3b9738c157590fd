"""Host names and addresses, spelled as a browser sends them."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import idna

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_DEFAULT_PORTS = {"http": 80, "https": 443}


def spelled(host: str) -> str:
    """`tablée.fr` is `xn--table-esa.fr`, and `0::1` is `[::1]`. Raises `ValueError`."""
    if "%" in host:
        raise ValueError("No browser takes an address with a zone.")
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return _name(host)
    if address.version == 6:
        return f"[{address}]"
    return str(address)


def _name(host: str) -> str:
    if not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    name = host.lower().removesuffix(".")
    if not re.fullmatch(r"[a-z0-9.-]+", name):
        raise ValueError("Django answers to no such name.")
    return name


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    if port in (None, _DEFAULT_PORTS[scheme]):
        return f"{scheme}://{spelled(host)}"
    return f"{scheme}://{spelled(host)}:{port}"


def of(url: str) -> str:
    return spelled(urlsplit(url).hostname or "")


def pattern(word: str) -> str:
    """For `ALLOWED_HOSTS`, from a name, an address or a URL. `.example.org` has its subdomains."""
    if word == "*":
        return word
    if word.startswith("."):
        return "." + spelled(word[1:])
    if "//" in word:
        return of(word)
    try:
        return spelled(word)
    except ValueError:
        return of(f"//{word}")  # It has a port.
