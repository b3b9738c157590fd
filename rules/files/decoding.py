"""From the bytes of a user's file to its text, however it was saved."""

import codecs
import re

from rules.errors import Refusal
from rules.files.limits import MAX_TEXT_BYTES, check_size
from rules.text import clean

_SIGNATURES = (
    (rb"\s*%PDF-", "un PDF"),
    (
        rb"PK\x03\x04.*(xl/(workbook|worksheets|_rels)|opendocument\.spreadsheet)",
        "un classeur (enregistrez-le au format CSV)",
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
# UTF-32 comes first, since its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FRENCH_IN_UTF8 = re.compile(rb"\xc3[\x80-\xbf]|\xc5[\x92\x93]|\xe2\x80[\x90-\xa6]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_FENCE = re.compile(r"\A\s*```\w*\n(.*)\n```\s*\Z", re.DOTALL)
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_UNLIKELY = re.compile("[ŽˆƒŠ‚\ufffd]")
_LIKELY = re.compile("[éèêàâçôîùû]")


def kind_of(content: bytes) -> str:
    """The French name of a file that is not plain text; empty for any other."""
    head = content[:8192].removeprefix(codecs.BOM_UTF8)
    return next((name for start, name in _SIGNATURES if re.match(start, head, re.DOTALL)), "")


def decode(content: bytes, expected: str) -> str:
    """Clean text, or a refusal that says what the file is instead of `expected`."""
    if kind := kind_of(content):
        raise Refusal(f"Ce fichier est {kind}, pas {expected}.")
    check_size(len(content), MAX_TEXT_BYTES)
    # DOS programs end a file with Ctrl-Z, and some others pad it with NULs.
    text = _text(content).rstrip("\x00\x1a")
    if "\x00" in text:
        raise Refusal(f"Ce fichier contient des données binaires : ce n’est pas {expected}.")
    # What a copy from a terminal or from a chat brings along. Lines keep their numbers.
    text = _FENCE.sub(r"\n\1", clean(_COLOUR_CODE.sub("", text)))
    if not text.strip():
        raise Refusal("Ce fichier est vide.")
    return text


def _text(content: bytes) -> str:
    if wide := _wide_encoding(content):
        try:
            return content.decode(wide)
        except UnicodeDecodeError:
            name = wide[:6].upper()
            raise Refusal(f"Ce fichier en {name} est tronqué ou abîmé.") from None
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        pass
    if _FRENCH_IN_UTF8.search(content):  # Edited in turn by two programs.
        return _STRAY_BYTES.sub(_as_windows, content.decode(errors="surrogateescape"))
    text = content.decode("cp1252", "replace")
    if _UNLIKELY.search(text):  # Excel also writes « CSV (Macintosh) » and « CSV (DOS) ».
        readings = (text, content.decode("mac_roman"), content.decode("cp850"))
        text = max(readings, key=lambda reading: len(_LIKELY.findall(reading)))
    if "\ufffd" in text and "\x00" not in text:
        raise Refusal("L’encodage de ce fichier est inconnu : enregistrez-le en UTF-8.")
    return text


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _wide_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, Latin text in UTF-16 has a NUL in every other byte.
    even, odd = content[:400:2], content[1:400:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and 0 not in low:
            return encoding
    return ""
