"""Why an installation failed, for someone who has never heard of pip."""

import errno
import sys

NO_VENV = 3
"""The exit status when Python lacks its venv module, which `scripts/lib/venv.sh` then installs."""

_FULL = "Le disque est plein. Libérez 500 Mo, puis relancez Tablée."
_DENIED = (
    "Tablée ne peut pas écrire dans son dossier. Fermez ses autres fenêtres, puis relancez-la.\n"
    "Si cela ne suffit pas, copiez le dossier dans votre dossier personnel."
)
_OFFLINE = (
    "Le téléchargement a échoué. Tablée a besoin d’Internet pour s’installer, pas pour jouer.\n"
    "Vérifiez la connexion, puis relancez-la."
)
_DEEP = "Le dossier de Tablée est rangé trop loin. Déplacez-le dans votre dossier personnel."
_SIGNS = (
    (("no space left", "[winerror 112]"), _FULL),
    (("long path", "[winerror 206]"), _DEEP),
    (("[errno 13]", "[winerror 5]", "[winerror 32]"), _DENIED),
)
_NETWORK = ("connection", "timed out", "sslerror", "certificate", "proxyerror")


class Failure(Exception):
    status = 1


class NoVenv(Failure):
    status = NO_VENV


def of_system(error: OSError) -> Failure:
    if error.errno == errno.ENOSPC:
        return Failure(_FULL)
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Failure(_DENIED)
    return Failure(f"L’installation a échoué : {error}")


def of_output(output: str, newest: str) -> Failure:
    """The end of what the tool said, then what to do about it."""
    if "ensurepip is not" in output:
        return NoVenv("Il manque une partie de Python : installez le paquet python3-venv.")
    details = "\n".join(f"  {line[:300]}" for line in output.strip().splitlines()[-8:])
    return Failure(f"{details}\n\n{_cause(output.lower(), newest)}")


def _cause(output: str, newest: str) -> str:
    for signs, cause in _SIGNS:
        if any(sign in output for sign in signs):
            return cause
    if any(sign in output for sign in _NETWORK):
        return _OFFLINE
    if newest:
        return (
            f"Python 3.{sys.version_info.minor} est trop récent pour cette version de Tablée.\n"
            f"Installez aussi Python {newest}, depuis https://www.python.org/downloads/, "
            "puis relancez-la."
        )
    if "no matching distribution" in output or "resolutionimpossible" in output:
        return "Un composant de Tablée n’existe pas pour cet ordinateur, peut-être trop ancien."
    return "L’installation a échoué. Relancez Tablée ; si cela recommence, signalez ces lignes."
