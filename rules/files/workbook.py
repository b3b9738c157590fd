"""An .xlsx or .ods workbook, as one CSV text per sheet, which its user can then correct."""

import io
import json
import re
import subprocess
import sys
import threading
import zipfile
from dataclasses import dataclass

from rules.errors import Refusal
from rules.files import csv_text, workbook_cells
from rules.files.limits import MAX_TEXT_BYTES, MEGABYTE, check_size
from rules.text import clean, one_line

MAX_UNPACKED = 50 * MEGABYTE
_SECONDS = 20
_OLE = b"\xd0\xcf\x11\xe0"
_FAULTS = {
    "password": "Ce classeur est protégé par un mot de passe : retirez-le d’abord.",
    "sheets": f"Ce classeur a trop de feuilles : {workbook_cells.MOST_SHEETS} au plus.",
    "range": (
        "Une feuille de ce classeur est trop étendue : un million de cases au plus, de A1 à la "
        "dernière case remplie. Copiez le tableau dans un nouveau classeur."
    ),
    "text": f"Ce classeur contient trop de texte : {MAX_TEXT_BYTES // MEGABYTE} Mo au plus.",
    "damaged": "Ce fichier n’est pas un classeur lisible : enregistrez-le de nouveau en .xlsx.",
}
_UNSAVED = re.compile(rf"{workbook_cells.UNSAVED} ([A-Z]{{1,5}}[0-9]{{1,7}})")
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Worksheet:
    name: str
    text: str
    hidden: bool = False


def is_workbook(content: bytes) -> bool:
    """Excel saves a protected .xlsx, like an old .xls, in an OLE file."""
    if content.startswith(_OLE):
        return True
    if not content.startswith(b"PK\x03\x04"):
        return False
    return b"xl/workbook" in content or b"opendocument.spreadsheet" in content[:8192]


def sheets(content: bytes) -> list[Worksheet]:
    """Those that hold something."""
    check_size(len(content), MAX_TEXT_BYTES, "Ce classeur")
    if not content.startswith(_OLE):
        check_size(_unpacked_size(content), MAX_UNPACKED, "Une fois décompressé, ce classeur")
    # With -P, the files beside the program cannot hide modules of the same name.
    command = [sys.executable, "-P", workbook_cells.__file__, str(MAX_TEXT_BYTES)]
    try:
        with _one_at_a_time:
            done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        raise Refusal("Ce classeur n’a pas pu être lu à temps : essayez en CSV.") from None
    if done.returncode < 0 or b"memory allocation" in done.stderr:
        raise Refusal(_FAULTS["range"])
    if done.returncode:
        raise Refusal(_FAULTS["damaged"])
    reply = json.loads(done.stdout)
    if "fault" in reply:
        raise Refusal(_FAULTS[reply["fault"]])
    found = [
        Worksheet(one_line(name)[:120] or "Feuille", clean(csv_text.editable(rows)), hidden)
        for name, hidden, rows in reply["sheets"]
        if any(rows)
    ]
    if not found:
        raise Refusal("Ce classeur est vide.")
    return found


def unsaved_formula(*texts: str) -> str:
    """What to do about the first formula among these whose value is missing, if there is one."""
    found = _UNSAVED.search("\n".join(texts))
    if found is None:
        return ""
    return (
        f"La case {found[1]} contient une formule dont le résultat n’est pas enregistré. Ouvrez le "
        "classeur dans votre tableur, recalculez-le et enregistrez-le, ou écrivez la valeur dans "
        f"le texte, à la place de « {found[0]} »."
    )


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal(_FAULTS["damaged"]) from None
