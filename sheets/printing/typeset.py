"""Running typst: data in, a tagged PDF out."""

import json
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import typst

from config.environment import TEMPLATES
from rules.state import Json
from rules.text import clean
from sheets.printing.compiler import Order
from sheets.printing.worker import WORKER

_STAND_IN = "□"
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_AFTER_CYRILLIC = "\u0530"
_log = logging.getLogger(__name__)
_LONG_WORD = re.compile(r"[^\s\u200b]{25,}")
_BLANK_LINES = re.compile(r"\n\s*\n")
_MISSING = re.compile(r'the text `?"(.+?)"`? could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


def typeset(
    game: str,
    job: Json,
    *,
    portraits: Sequence[str | None],
    attachments: Mapping[str, str],
    templates: Path | None = None,
    theme: Json | None = None,
) -> bytes:
    """Print `job` as PDF/UA, or as a plain tagged PDF where its text does not allow that."""
    root = templates or TEMPLATES
    # Fonts cannot be sent to the worker, so it is only told whether to look for the system's.
    system_fonts = any(font.path for font in _fonts().fonts())
    given = {"game": game, "theme": theme, "portraits": portraits, "attachments": attachments}

    def compiled(data: Json, *, accessible: bool) -> bytes:
        # Several inputs reach typst in a random order, and it reuses no work of another order.
        inputs = {"all": json.dumps(given | {"job": data})}
        return WORKER.compile(Order(root, inputs, accessible, system_fonts))

    job = _each_text(job, _printable)
    try:
        return compiled(job, accessible=True)
    except typst.TypstError as error:
        missing = _missing_glyphs(error)
    job = _each_text(job, lambda text: text.translate(missing))
    try:
        return compiled(job, accessible=True)
    except typst.TypstError as error:
        _log.info("Printing without PDF/UA: %s", error.message)
        return compiled(job, accessible=False)


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _each_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {key: _each_text(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_each_text(value, change) for value in data]
    return data


def _printable(text: str) -> str:
    text = _BLANK_LINES.sub("\n\n", clean(text).replace("\t", "    "))
    return _LONG_WORD.sub(_breakable, text)


def _breakable(word: re.Match[str]) -> str:
    """typst lets a word wider than its column run off the page."""
    return re.sub(r"(.{6,}?)(?<!\u200d)(?=[\w!-~])", "\\1\u200b", word[0])


def _missing_glyphs(error: typst.TypstError) -> dict[int, str]:
    """PDF/UA names each character that no font has; it is typst's only way to tell."""
    missing = {}
    for quoted in _MISSING.findall(error.diagnostic):
        cluster = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), quoted).replace("\u200b", "")
        # In « é » under a rare mark, only the mark is at fault.
        for letter in cluster[1:] if len(cluster) > 1 and cluster < _AFTER_CYRILLIC else cluster:
            if not letter.isascii():
                missing[ord(letter)] = "" if letter in _JOINERS else _STAND_IN
    return missing
