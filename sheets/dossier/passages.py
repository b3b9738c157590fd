"""Cutting a page's source into what its readers get and what stays the GM's.

    :::secret
    Only the GM reads this.
    :::

This runs before Markdown and knows nothing of it, so that no list, quote or link can hide a mark.
Any doubt makes more text secret, never less.
"""

import re
from dataclasses import dataclass

OPEN, CLOSE = ":::secret", ":::"
_OPENING = re.compile(r":::+\s*(?:secret\b)?|::\s*secret\b", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    source: str
    secret: bool = False
    fault: str = ""
    """For the GM: why it hides more than they may have meant."""


def has_marks(text: str) -> bool:
    return _OPENING.search(text) is not None


def split(text: str) -> list[Passage]:
    """Every line with a mark opens a passage, unless it holds the closing mark and nothing else."""
    passages: list[Passage] = []
    lines: list[str] = []
    depth = 0
    for line in text.split("\n"):
        if line.strip() == CLOSE:
            if depth == 0:
                # Its opening mark is lost, and with it any way to tell where the secret starts.
                fault = "Une ligne « ::: » ne ferme aucun passage : toute la page reste cachée."
                return [Passage(text, True, fault)]
            depth -= 1
            if depth == 0:
                passages.append(Passage("\n".join(lines), True))
                lines = []
        elif has_marks(line):
            if depth == 0:
                passages.append(Passage("\n".join(lines)))
                lines = []
            depth += 1
            lines.append(_OPENING.sub("", line))
        else:
            lines.append(line)
    fault = ""
    if depth:
        fault = "Il manque la ligne « ::: » qui ferme ce passage : toute la suite reste cachée."
    passages.append(Passage("\n".join(lines), depth > 0, fault))
    return [one for one in passages if one.secret or one.source.strip()]


def public_source(text: str) -> str:
    """The source without its secret passages, nor any sign of where they were."""
    return "\n\n".join(one.source.strip("\n") for one in split(text) if not one.secret)
