"""Discord's Markdown: keeping users' text as text, and messages within their size."""

import re
from collections.abc import Iterable

from rules.text import clean

ROOM = 1900
"""Of Discord's 2,000 characters. The rest is for what is added as a message leaves."""
_SPECIAL = re.compile(
    r"""
    [\\*_~`|<>\[\]\#]           # Styles, quotes, headings, masked links and mentions.
    | :(?=\S)                   # Links, and emojis by their names.
    | \.(?=[^\W\d])             # Invitations, which need no scheme.
    | ^[-+] | (?<=\d)\.(?=\s)   # Lists.
    """,
    re.VERBOSE,
)


def escape(text: str) -> str:
    """On one line. A space of no width keeps « @everyone » from even looking like a mention."""
    line = re.sub(r"[^\S\u00a0]+", " ", clean(text)).strip()
    return _SPECIAL.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def styled(text: str, mark: str) -> str:
    words = escape(text)
    if not words:
        return ""
    return f"{mark}{words}{mark[::-1]}"


def size(text: str) -> int:
    """In UTF-16 units, the strictest way to count: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def pack(lines: Iterable[str], room: int = ROOM) -> list[str]:
    """Whole lines, in as few messages as hold them. Each line must fit in one."""
    messages: list[str] = []
    for line in filter(None, lines):
        if messages and size(messages[-1]) + 1 + size(line) <= room:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return messages
