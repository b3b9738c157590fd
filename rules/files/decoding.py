"""From the bytes of a user's file to its text, however it was saved."""

import re

import chardet

from rules.errors import Refusal
from rules.files.limits import MAX_TEXT_BYTES, check_size
from rules.text import clean

_SIGNATURES = (
    (rb"\s*%PDF-", "un PDF"),
    (
        rb"PK\x03\x04.*(xl/(workbook|worksheets|_rels)|opendocument\.spreadsheet)",
        "un classeur",
    ),
    (rb"PK\x03\x04.*(word/|opendocument\.text)", "un document de traitement de texte"),
    (rb"PK(\x03\x04|\x05\x06)", "une archive ZIP (décompressez-la d’abord)"),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "une archive (décompressez-la d’abord)"),
    (rb"\xd0\xcf\x11\xe0", "un ancien document Excel ou Word"),
    (rb"\{\\rtf", "un document RTF (enregistrez-le en texte brut)"),
    (rb"....ftyp(hei|mif1)", "une image HEIC"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftypavif|II\*\x00|MM\x00\*", "une image"),
    (rb"(?i:\s*(<\?xml[^>]*>\s*)?<svg)", "un dessin SVG"),
    (rb"(?i:\s*<(!doctype html|html))", "une page web"),
    (rb"SQLite format 3", "une base de données"),
)
# docs/file-format.md lists these. chardet answers with no name that is not given here.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "mac-roman", "cp850"),
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_FENCE = re.compile(r"\A\s*```\w*\n(.*)\n```\s*\Z", re.DOTALL)


def kind_of(content: bytes) -> str:
    """The French name of a file that is not plain text; empty for any other."""
    head = content[:8192]
    return next((name for start, name in _SIGNATURES if re.match(start, head, re.DOTALL)), "")


def decode(content: bytes, expected: str) -> str:
    """Clean text, or a refusal that says what the file is instead of `expected`."""
    _check_kind(content, expected)
    check_size(len(content), MAX_TEXT_BYTES)
    encoding = chardet.detect(
        content,
        include_encodings=ENCODINGS,
        max_bytes=MAX_TEXT_BYTES,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    binary = Refusal(f"Ce fichier contient des données binaires : ce n’est pas {expected}.")
    if encoding is None:
        raise binary
    try:
        # DOS programs end a file with Ctrl-Z, and some others pad it with NULs.
        text = content.decode(encoding).rstrip("\x00\x1a")
    except UnicodeDecodeError:
        name = encoding.upper().removesuffix("-SIG")
        raise Refusal(f"Ce fichier en {name} est tronqué ou abîmé.") from None
    if "\x00" in text:
        raise binary
    # What a copy from a terminal or from a chat brings along. Lines keep their numbers.
    text = _FENCE.sub(r"\n\1", clean(_COLOUR_CODE.sub("", text)))
    if not text.strip():
        raise Refusal("Ce fichier est vide.")
    _check_kind(text[:8192].encode(), expected)  # A web page may be in any encoding.
    return text


def _check_kind(content: bytes, expected: str) -> None:
    if kind := kind_of(content):
        raise Refusal(f"Ce fichier est {kind}, pas {expected}.")
