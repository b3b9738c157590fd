"""A page's HTML, as lines of Discord's Markdown.

Starting from what a player's browser receives leaves the Dossier the only judge of its secrets.
"""

import re
from html.parser import HTMLParser

from sheets.discord.markdown import ROOM, size, styled

_MARKS = {"strong": "**", "h3": "**", "h4": "**", "th": "**", "em": "_", "s": "~~"}
_BLOCKS = {"p", "h3", "h4", "li", "tr", "br", "hr", "ul", "ol", "blockquote"}
_PIECE = re.compile(r"\s*(?:\S.{0,300}(?=\s|$)|\S{1,300})\s*|\s+", re.DOTALL)
"""Short enough to fit in a message once escaped, and ending at a space where there is one."""


def lines(html: str) -> list[str]:
    writer = _Writer()
    writer.feed(html)
    writer.close()
    writer.end_line()
    return writer.lines


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.line = self.bullet = ""
        self.open: list[str] = []
        self.numbers: list[int | None] = []
        """For each open list, that of its next item. None if it has bullets."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.end_line()
        if tag in _MARKS or tag == "blockquote":
            self.open.append(tag)
        if tag == "ul":
            self.numbers.append(None)
        elif tag == "ol":
            self.numbers.append(int(dict(attrs).get("start") or 1))
        elif tag == "li":
            self._start_item()
        elif tag in ("td", "th") and self.line:
            self.line += "· "

    def _start_item(self) -> None:
        number = self.numbers[-1]
        if number is None:
            self.bullet = "• "
        else:
            self.bullet, self.numbers[-1] = f"{number}\\. ", number + 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
        if self.open and self.open[-1] == tag:
            self.open.pop()
        if tag in ("ul", "ol"):
            self.numbers.pop()

    def handle_data(self, data: str) -> None:
        mark = "".join(dict.fromkeys(_MARKS.get(tag, "") for tag in self.open))
        for piece in _PIECE.findall(data):
            words = styled(piece, mark)
            if size(self.line + words) > ROOM - 100:
                self.end_line()
            # Discord reads no style that starts or ends with a space.
            if piece[0].isspace() and self.line and not self.line[-1].isspace():
                self.line += " "
            self.line += words
            if words and piece[-1].isspace():
                self.line += " "

    def end_line(self) -> None:
        if self.line:
            quote = "> " if "blockquote" in self.open else ""
            self.lines.append(f"{quote}{self.bullet}{self.line.rstrip()}")
            self.line = self.bullet = ""
