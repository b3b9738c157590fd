"""Finding pages. It runs in Python, since SQLite and PostgreSQL each fold accents their own way.

The source only picks the candidates: what counts is the text that the reader gets.
"""

import re

from rules.text import fold, shorten
from sheets.access.pages import readable_pages
from sheets.campaign.models import Page
from sheets.dossier.limits import MAX_RESULTS
from sheets.dossier.markup import Reader

_SIGNS = re.compile(r"[*_~\\\[]|\]\([^()\s]*\)|\]")


def _key(text: str) -> str:
    return fold(_SIGNS.sub("", text)).replace("’", "'")


def search(reader: Reader, query: str) -> dict[str, str]:
    """The first pages that hold every word, by id, each with the words around the first found."""
    words = _key(query).split()
    found: dict[str, str] = {}
    for page in readable_pages(reader.seat).order_by("-created"):
        source = _key(f"{page.title} {page.text}")
        if not words or not all(word in source for word in words):
            continue
        text = reader.read(page).text
        readable = _key(f"{page.title} {text}")
        if all(word in readable for word in words):
            found[page.pk] = _snippet(text, words)
        if len(found) == MAX_RESULTS:
            break
    return found


def _snippet(text: str, words: list[str]) -> str:
    parts = text.split()
    for index, part in enumerate(parts):
        if any(word in _key(part) for word in words):
            start = max(0, index - 3)
            opening = "… " if start else ""
            return opening + shorten(" ".join(parts[start : start + 20]), 90)
    return ""


def citing(reader: Reader, page: Page) -> list[Page]:
    """« Citée dans »: the pages where this reader sees a link to it."""
    address = f"page:{page.pk}"
    others = readable_pages(reader.seat).filter(text__contains=address).exclude(pk=page.pk)
    return [one for one in others.order_by("created") if address in reader.read(one).cited]
