"""The character files that a PDF carries as attachments."""

import io
import logging

from rules.errors import Refusal
from rules.files.limits import MAX_BINARY_BYTES, MAX_TEXT_BYTES, check_size
from rules.state import MAX_ITEMS

# pypdf reports each repair that it makes; users get one message instead.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)
_PROTECTED = "Ce PDF est protégé par un mot de passe : retirez-le d’abord."


def is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def attachments(content: bytes) -> list[bytes]:
    """Each attached JSON file, in the order of their names."""
    check_size(len(content), MAX_BINARY_BYTES, "Ce PDF")
    from pypdf.errors import DependencyError  # Slow to import, and rarely needed.

    try:
        found = _attached(content)
    except Refusal:
        raise
    except DependencyError:  # AES, for which pypdf needs a library that Tablée does without.
        raise Refusal(_PROTECTED) from None
    except Exception:  # A damaged PDF makes pypdf raise almost anything.
        raise Refusal("Ce PDF est abîmé ou incomplet : téléchargez-le de nouveau.") from None
    if not found:
        raise Refusal(
            "Ce PDF ne contient pas de fiche Tablée. Il faut le PDF d’un personnage tel qu’il a "
            "été téléchargé : une fiche vierge, un scan ou un PDF réimprimé n’en ont pas."
        )
    return [file for _, file in sorted(found, key=lambda pair: pair[0])]


def _attached(content: bytes) -> list[tuple[str, bytes]]:
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal(_PROTECTED)
    found: list[tuple[str, bytes]] = []
    total = 0
    for file in reader.attachment_list:
        if not file.name.lower().endswith(".json"):
            continue
        if len(found) == MAX_ITEMS:
            raise Refusal(f"Ce PDF contient trop de fiches : {MAX_ITEMS} au plus.")
        try:
            found.append((file.name, file.content))
            size = len(found[-1][1])
        except LimitReachedError:
            size = MAX_BINARY_BYTES
        total += size
        check_size(size, MAX_TEXT_BYTES, "La fiche jointe à ce PDF")
        check_size(total, MAX_BINARY_BYTES, "Le contenu de ce PDF")
    return found
