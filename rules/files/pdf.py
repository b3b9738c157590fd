"""The character files that a PDF carries as attachments."""

import io
import logging
from itertools import islice

from rules.errors import Refusal
from rules.files.limits import MAX_BINARY_BYTES, MAX_TEXT_BYTES, check_size
from rules.state import MAX_ITEMS

# pypdf reports each repair that it makes; users get one message instead.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def attachments(content: bytes) -> list[bytes]:
    """Each attached JSON file, in the order of their names."""
    check_size(len(content), MAX_BINARY_BYTES, "Ce PDF")
    try:
        found = _attached(content)
    except Refusal:
        raise
    except Exception:  # A damaged PDF makes pypdf raise almost anything.
        raise Refusal("Ce PDF est abîmé ou incomplet : téléchargez-le de nouveau.") from None
    if not found:
        raise Refusal(
            "Ce PDF ne contient pas de fiche Tablée. Il faut le PDF d’un personnage tel qu’il a "
            "été téléchargé : une fiche vierge, un scan ou un PDF réimprimé n’en ont pas."
        )
    return [found[name] for name in sorted(found)]


def _attached(content: bytes) -> dict[str, bytes]:
    from pypdf import PdfReader  # Slow to import, and rarely needed.
    from pypdf.errors import LimitReachedError

    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("Ce PDF est protégé par un mot de passe : retirez-le d’abord.")
    found: dict[str, bytes] = {}
    for file in islice(reader.attachment_list, MAX_ITEMS):
        if file.name.lower().endswith(".json"):
            try:
                found[file.name] = file.content
                size = len(found[file.name])
            except LimitReachedError:
                size = MAX_BINARY_BYTES
            check_size(size, MAX_TEXT_BYTES, "La fiche jointe à ce PDF")
            check_size(sum(map(len, found.values())), MAX_BINARY_BYTES, "Le contenu de ce PDF")
    return found
