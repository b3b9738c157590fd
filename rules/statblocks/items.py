"""Cutting a list into items: a name, perhaps a rating, perhaps brackets."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules.files import figures
from rules.files.figures import EMPTY, FULL
from rules.statblocks.prose import BRACKETS
from rules.statblocks.words import Words

_MARKS = FULL + EMPTY
# This only says where a figure ends, so that `figures` is given all of « 2 ou 3 » or « 5 dés ».
FIGURE = (
    rf"(?:\[[xX {FULL}]?\] ?)+(?<! )"
    rf"|(?:(?P<five>[{FULL}])(?P=five){{4}} (?P=five)+"
    rf"|[{FULL}]{{2,}}|(?P<dot>[{FULL}])(?: (?P=dot))*)"
    rf"(?:(?: ?[{EMPTY}])+|[oO]+(?!\w))?|[{EMPTY}](?: ?[{EMPTY}])*"
    r"|(?<![\w’'-])[xX](?: ?[xX])*(?: ?[oO])*(?![\w’'-])"
    r"|(?i:\b(?:niveau|niv\.?|rang) ?)?"
    r"(?<![^\W\d_][’'])[+−–-]?[0-9]+(?:[.,][0-9]+(?! ?[^\W\dm]))?"
    r"(?: ?(?:/|\+|->|→|=>|>|sur |ou |à ) ?[0-9]+|[-–][0-9]+)*"
    r"(?:(?i: ?(?:points?|pts?|pastilles?|ronds?|dés?|dice|ans|kg|cm|m[0-9]*|d[0-9]*|e|ème|er))"
    r"(?![\w’'])| ?[%?]|\+)?"
)
_TOKEN = re.compile(
    rf"(?P<figure>{FIGURE})|(?P<note>{BRACKETS.pattern})"
    r"|(?P<stop>[,;\t]|(?<=[^\W\d])\.(?= [A-ZÀ-Ý](?![A-Z])|\s*$)"
    r"|(?<![^\W\d])\.+|(?<!\S)[-/]|[-/](?!\S)|[–—]"
    rf"|(?<=[0-9{_MARKS}])[-/])|(?P<colon>[:=])"
    rf"|(?P<word>(?:[^\s,;:=()\[\]0-9–—.{_MARKS}+−-]|-(?![0-9])"
    r"|\.(?! [A-ZÀ-Ý](?![A-Z])|\s*$|\.))+|\S)"
)
_PARTING_DOT = re.compile(rf"[0-9] ([{FULL}]) (?=[^\W\d])|[●•] ([·∙⋅]) ")
# With no dot after the last name, those of « Mentor • Ressources • Géant » are no ratings.
_DOTTED_NAMES = re.compile(rf"[^{_MARKS}0-9,\t]+(?: [•·] [^{_MARKS}0-9,\t]+){{2,}}")


@dataclass
class Item:
    name: str = ""
    figure: str = ""
    """As printed."""
    notes: list[str] = field(default_factory=list)
    before: str = ""
    """What parts it from the item before: one of `,;.:-`, a tab, or nothing."""
    colon: bool = False
    """A colon follows the name, and no rating."""
    start: int = 0
    end: int = 0

    @property
    def rating(self) -> int | None:
        """None for « +1 », « 2 ou 3 », « 2/3 » and whatever else could mean two things."""
        found = figures.rating(self.figure)
        if found.out_of not in (None, 5, 10) or re.match("00", self.figure):
            return None
        return found.whole


def items(text: str, words: Words) -> list[Item]:
    found: list[Item] = []
    before = ""
    for kind, value, start, end in _tokens(text):
        last = found[-1] if found else None
        if kind in ("stop", "colon"):
            if kind == "colon" and last and not last.figure:
                last.colon = True
            mark = ":" if kind == "colon" else re.sub("[–—/]", "-", value[0])
            before = before if before in (",", ";", ".") else mark
            continue
        # In « Géant : +1 en Taille », a comment starts.
        # So it does in « Ressources 3 : 2000 € par mois ».
        apart = value[0] in "+−" or bool(last and last.figure and before == ":")
        effect = bool(last and before and apart and words.kind(last.name) == "atouts")
        if last is None or effect or not _extend(last, kind, value, before):
            last = Item(before=before, start=start)
            found.append(last)
            _extend(last, kind, value, "")
        last.end, before = end, ""
    return [part for item in _names_first(found) for part in _segmented(item, text, words)]


def _tokens(text: str) -> list[tuple[str, str, int, int]]:
    # In « Force 2 • Géant • Calme 3 », the dots only part the items.
    for parting in {found[1] or found[2] for found in _PARTING_DOT.finditer(text)}:
        text = text.replace(f" {parting} ", " , ")
    if _DOTTED_NAMES.fullmatch(text):
        text = re.sub("[•·]", ",", text)
    found = []
    for token in _TOKEN.finditer(text):
        kind = next(name for name in ("figure", "note", "stop", "colon", "word") if token[name])
        if kind == "note" and figures.rating(token[0]).whole is not None:
            kind = "bracketed"
        found.append((kind, token[0], token.start(), token.end()))
    return found


def _extend(item: Item, kind: str, value: str, before: str) -> bool:
    """Add a token to the item, unless it starts the next one."""
    if kind == "word":
        if before or item.figure or item.notes:
            return False
        item.name = f"{item.name} {value}".strip()
    elif kind == "note":
        item.notes.append(value[1:-1].strip())
    elif before in (",", ";", "."):
        return False
    elif not item.figure or (item.figure == "*" and value.isdigit()):  # A footnote's star.
        item.figure, item.colon = value, False
    elif figures.rating(value).whole == item.rating and item.rating is not None:
        pass  # « ●●● (3) » says the same thing twice.
    elif kind == "bracketed":
        item.notes.append(value[1:-1].strip())
    elif len(value) > 1 or value not in "•·*":
        item.figure += f" | {value}"
    return True


def _names_first(found: list[Item]) -> list[Item]:
    """Turn round « 3 en Force » and « ●●● Force ●● Calme », where the figures come first."""
    runs: list[list[Item]] = []
    for item in found:
        if not runs or item.before in (",", ";", "."):
            runs.append([])
        runs[-1].append(item)
    turned = []
    for run in runs:
        if len(run) < 2 or run[0].name or run[-1].figure or not all(i.figure for i in run[:-1]):
            turned += run
            continue
        for ahead, item in pairwise(run):
            name = re.sub(r"^(?:en |de |d[’'])| et$", "", item.name)
            before = "," if ahead.name else ahead.before
            turned.append(
                Item(name, ahead.figure, item.notes, before, False, ahead.start, item.end)
            )
    return turned


def _segmented(item: Item, text: str, words: Words) -> list[Item]:
    """Part the names that nothing parts, as in « Pouvoir Force 2 » or « Géant Contacts 2 »."""
    if item.notes and words.field(item.name) == words.kind(item.notes[0]) == "atouts":
        item.name = item.notes.pop(0)  # « Style de combat (Boxe) 2 ».
    if item.figure and item.name.endswith(" à") and words.takes_figure(item.name[:-2]):
        item.name = item.name[:-2]
    if " " not in item.name or words.known(item.name):
        return [item]
    names = [name for name in words.segments(item.name) if not words.is_layout(name)]
    # « XP total » is not what is left to spend.
    if not names or words.field(names[-1]) == "xp":
        return [item]
    found, start, before = [], item.start, item.before
    for name in names:
        start = max(start, text.find(name, start, item.end))
        found.append(Item(name, before=before, start=start, end=start + len(name)))
        before = ""
    last = found[-1]
    last.figure, last.notes, last.colon, last.end = item.figure, item.notes, item.colon, item.end
    return found


def is_figure(text: str) -> bool:
    text = text.strip()
    return bool(re.fullmatch(FIGURE, text)) or figures.rating(text).whole is not None
