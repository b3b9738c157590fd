"""The settings that an address stands for: the site, the database, the mail and Discord."""

import os
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url

from config import environment as env
from config import hosts
from rules.errors import Refusal

_SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


def _address(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (text := os.environ.get(name, "").strip()):
        return None
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.hostname and url.port != 0 and url.path in ("", "/"):
            return url
    except ValueError:
        pass
    raise Refusal(f"{name} doit avoir la forme {example}, sans rien après.")


def site_url() -> str:
    url = _address("TABLEE_URL", ("http", "https"), "https://tablee.example.org")
    if url is None:
        return ""
    try:
        return hosts.origin(url.hostname or "", url.port, url.scheme)
    except ValueError:
        raise Refusal(f"TABLEE_URL : « {url.hostname} » n’est pas un nom de domaine.") from None


def allowed_hosts() -> list[str]:
    """Loopback is always allowed, for health checks, and so is whatever `serve` prints."""
    found = ["localhost", "127.0.0.1", "[::1]", *env.words("TABLEE_RUN_HOSTS")]
    if site_url():
        found.append(hosts.of(site_url()))
    for word in env.words("TABLEE_HOSTS"):
        with suppress(ValueError):  # No request could name it, so it harms nothing.
            found.append(hosts.pattern(word))
    return found


def discord_origin() -> str:
    """Where every webhook is called, whatever host its GM pasted. Empty when Discord is off."""
    stand_in = _address("TABLEE_DISCORD_STAND_IN", ("http",), "http://127.0.0.1:9000")
    if stand_in and not _is_loopback(stand_in):
        raise Refusal("TABLEE_DISCORD_STAND_IN doit désigner cette machine : 127.0.0.1 ou [::1].")
    if env.flag("TABLEE_NO_DISCORD"):
        return ""
    if stand_in:
        return f"http://{stand_in.netloc}"
    return "https://discord.com"


def _is_loopback(url: SplitResult) -> bool:
    """By its number: a name could stand for any machine."""
    try:
        return "@" not in url.netloc and ip_address(url.hostname or "").is_loopback
    except ValueError:
        return False


def pool_size() -> int:
    return env.number("TABLEE_POOL_SIZE", 10, least=2)


def database() -> dict[str, Any]:
    found: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": env.data_dir() / "tablee.sqlite3",
    }
    if url := os.environ.get("DATABASE_URL", "").strip():
        try:
            found = dict(dj_database_url.parse(url)) if "://" in url else {}
        except ValueError:
            found = {}
    if not found.get("NAME") or not found["ENGINE"].endswith(("sqlite3", "postgresql")):
        raise Refusal("DATABASE_URL doit avoir la forme postgresql://nom:mot-de-passe@hôte/base.")
    if found["ENGINE"].endswith("sqlite3"):
        # Without immediate transactions, concurrent writers fail instead of waiting their turn.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
        # Each thread keeps its connection: opening one reads the whole schema again.
        return found | {"OPTIONS": options, "CONN_MAX_AGE": None}
    # The pool waits ever longer between attempts; giving up soon lets the next request try at once.
    pool = {"min_size": 2, "max_size": pool_size(), "timeout": 10, "reconnect_timeout": 3}
    # Planning a page's queries takes PostgreSQL longer than running them.
    planned_once = {"server_side_binding": True, "prepare_threshold": 2}
    options = {"connect_timeout": 10, **planned_once, **found.get("OPTIONS", {}), "pool": pool}
    return found | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    """Django's `EMAIL_` settings. Without `EMAIL_HOST`, the site sends nothing."""
    example = "smtp://nom:mot-de-passe@hôte:587"
    if (url := _address("TABLEE_SMTP_URL", tuple(_SMTP_PORTS), example)) is None:
        return {"EMAIL_HOST": ""}
    if not (site := site_url()):
        raise Refusal("TABLEE_SMTP_URL demande aussi TABLEE_URL, pour les liens des messages.")
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise Refusal(
            "TABLEE_SMTP_URL : son nom et son mot de passe ne peuvent avoir ni accent ni autre "
            "caractère hors ASCII. Changez-les auprès de votre service de messagerie."
        )
    sender = os.environ.get("TABLEE_MAIL_FROM") or f"tablee@{urlsplit(site).hostname}"
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme],
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": url.scheme == "smtp",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }
