"""Cutting a printed stat block into items: a name, perhaps a rating, perhaps brackets.

Only for programs written against release 1. Tablée itself reads with `rules.statblocks`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.text import clean

_FULL, _EMPTY = "•●⬤⚫◉■◆*·∙", "○◯⚪□◇"
_MARKUP = re.compile(
    r"\[/?(?:[bius]|size|color|center|quote|spoiler|font|list)(?:=[^\]\n]{0,40})?\]"
    r"|</?(?:[biup]|em|strong)>|__|\ufe0f|[\u200b-\u200d\u00ad]",
    re.IGNORECASE,
)
# Stars around words are emphasis; after a word, they are dots.
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\W\d])([^*\n]{1,300})\1")
_HYPHENATED = re.compile(r"(?<=[^\W\d])[-\u00ad] ?\n(?=[a-zà-ÿ])")
_BULLET = re.compile(r"^(?:[#>]+ ?|[-–—•*] )")
_TOKEN = re.compile(
    r"[(\[](?P<note>[^()\[\]]*)[)\]]"
    rf"|(?P<dots>[{_FULL}](?: ?[{_FULL}])*(?: ?[{_EMPTY}])*|[{_EMPTY}](?: ?[{_EMPTY}])*)"
    r"|(?<![^\W\d_][-’'])(?P<number>[+−-]?[0-9]+(?:[.,][0-9](?![0-9]| ?[^\W\d]))?(?: ?/ ?[0-9]+)?)"
    r"|(?P<stop>[,;|]|\.(?=\s*$))"
    r"|(?P<colon>[:=])"
    rf"|(?P<word>[^\s,;|:=()\[\]0-9{_FULL}{_EMPTY}]+?(?=\.\s*$|[+−-][0-9]|[\s,;|:=()\[\]0-9{_FULL}{_EMPTY}]|$)|\S)"
)


@dataclass(frozen=True)
class Item:
    name: str = ""
    figure: str = ""
    """The rating as printed, with dots turned into their number: « 3 », « +5 », « 1/2 »."""
    notes: tuple[str, ...] = ()
    colon: bool = False
    """The name is followed by a colon and no rating, so it heads what comes next."""
    start: int = 0
    end: int = 0

    @property
    def rating(self) -> int | None:
        plain = re.fullmatch(r"\+?[0-9]{1,3}", self.figure)
        return int(self.figure) if plain else None


def lines(text: str) -> list[str]:
    """The text's lines, without the markup of forums."""
    text = _EMPHASIS.sub(r"\2", _MARKUP.sub("", _HYPHENATED.sub("", clean(text))))
    found, cut = [], False
    for raw in text.split("\n"):
        line = " ".join(raw.split())
        # After a list that breaks off on a name, a lone dot is its rating and not a bullet.
        bare = line if cut and line.startswith(tuple(_FULL)) else _BULLET.sub("", line)
        cut = bare == line and line[-1:].isalpha() and any(sign in line for sign in ":,;" + _FULL)
        found.append(bare)
    return found


def items(line: str) -> Iterator[Item]:
    """A new item starts after a comma, after a heading, or where a word follows a rating."""
    words: list[str] = []
    notes: list[str] = []
    figure, colon, start, end = "", False, 0, 0
    for token in [*_TOKEN.finditer(line), None]:
        kind = token.lastgroup if token else "stop"
        rated = kind in ("dots", "number")
        over = (
            kind == "stop" or (rated and figure) or (kind == "word" and (figure or notes or colon))
        )
        if over and (words or figure or notes):
            yield Item(" ".join(words), figure, tuple(notes), colon and not figure, start, end)
        if over:
            words, notes, figure, colon = [], [], "", False
        if token is None or kind == "stop":
            continue
        if not (words or figure or notes):
            start = token.start()
        end, value = token.end(), token[kind or 0].strip()
        if kind == "word":
            words.append(value)
        elif kind == "colon":
            colon = bool(words)
        elif kind == "number":
            figure = value.replace(" ", "")
        elif kind == "dots" or (value and not figure and not value.strip(_FULL + _EMPTY + " ")):
            figure = str(sum(sign in _FULL for sign in value))
        elif value.isascii() and value.isdigit() and not figure:
            figure = value
        elif value:
            notes.append(value)
