"""Reading the environment and the data folder. Nothing here needs Django."""

import errno
import os
import secrets
from ipaddress import ip_network
from pathlib import Path
from zoneinfo import ZoneInfo

import platformdirs

from rules.errors import Refusal

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Where `templates/` and `static/` are: inside this package once installed."""
TEMPLATES = ROOT / "templates"

_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")
_CAUSES = {
    errno.EACCES: "l’accès est refusé",
    errno.EDQUOT: "le disque est plein",
    errno.EEXIST: "un fichier porte déjà ce nom",
    errno.EISDIR: "c’est un dossier",
    errno.ENOENT: "ce chemin n’existe pas",
    errno.ENOSPC: "le disque est plein",
    errno.ENOTDIR: "ce chemin passe par un fichier",
    errno.EROFS: "le disque est en lecture seule",
}


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in (*_YES, *_NO):
        raise Refusal(f"{name} vaut 1 ou 0, pas « {value} ».")
    return value in _YES


def number(name: str, default: int, *, least: int) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value) >= least):
        raise Refusal(f"{name} est un nombre entier, {least} au moins, pas « {value} ».")
    return int(value)


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def time_zone() -> str:
    name = os.environ.get("TABLEE_TIME_ZONE") or "Europe/Paris"
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise Refusal(f"TABLEE_TIME_ZONE : « {name} » n’est pas un fuseau connu.") from None


def proxies() -> list[str]:
    """The addresses whose `X-Forwarded-` headers are believed."""
    found = words("TABLEE_PROXIES") or ["127.0.0.1", "::1"]
    for word in found:
        try:
            ip_network(word)
        except ValueError:
            raise Refusal(
                f"TABLEE_PROXIES : « {word} » n’est ni une adresse IP ni un réseau (10.0.0.0/8)."
            ) from None
    return found


def data_dir() -> Path:
    folder = os.environ.get("TABLEE_DATA_DIR") or platformdirs.user_data_dir("tablee", False)
    return Path(folder).expanduser().absolute()


def stored_key() -> str:
    """The data folder's key, unless the environment has one."""
    path = data_dir() / "secret_key"
    return path.read_text().strip() if path.is_file() and not os.environ.get("SECRET_KEY") else ""


def store_key(key: str) -> None:
    path = data_dir() / "secret_key"
    path.touch(mode=0o600)
    path.write_text(key)


def secret_key() -> str:
    """The configured key, else the data folder's, else one that lasts for this process."""
    return os.environ.get("SECRET_KEY") or stored_key() or secrets.token_urlsafe(50)


def prepare_data_dir() -> None:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.environ.get("SECRET_KEY") and not stored_key():
            store_key(secrets.token_urlsafe(50))
    except OSError as error:
        raise Refusal(f"Impossible d’écrire dans {folder} : {system_cause(error)}.") from None


def system_cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def pdf_megabytes() -> int:
    return number("TABLEE_PDF_MEGABYTES", 2048, least=200)
