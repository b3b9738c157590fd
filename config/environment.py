"""Reading the environment and the data folder. Nothing here needs Django."""

import os
import secrets
from pathlib import Path

import platformdirs

from rules.errors import Refusal

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Where `templates/` and `static/` are: inside this package once installed."""
TEMPLATES = ROOT / "templates"


def flag(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in ("1", "true", "yes", "on")


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def data_dir() -> Path:
    return Path(os.environ.get("TABLEE_DATA_DIR") or platformdirs.user_data_dir("tablee", False))


def secret_key() -> str:
    """The configured key, else the data folder's, else one that lasts for this process."""
    path = data_dir() / "secret_key"
    stored = path.read_text().strip() if path.is_file() else ""
    return os.environ.get("SECRET_KEY") or stored or secrets.token_urlsafe(50)


def prepare_data_dir() -> None:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.environ.get("SECRET_KEY") and not (path := folder / "secret_key").exists():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
    except OSError as error:
        raise Refusal(f"Impossible d’écrire dans {folder} : {error.strerror}.") from None
