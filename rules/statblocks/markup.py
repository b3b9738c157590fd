"""From a pasted text to plain lines, without the markup of forums, wikis and spreadsheets."""

import csv
import html
import io
import re
from dataclasses import dataclass

from rules.files.figures import EMPTY, FULL
from rules.text import clean

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u00ad]")
_HYPHENATED = re.compile(r"(?<=[^\W\d])[-\u00ad] ?\n(?=[a-zà-ÿ])")
_TAGS = (
    "[biusp]|em|strong|span|div|size|color|center|left|right|justify|quote|spoiler|font|code|pre|"
    "list|ul|ol|li|h[1-6r]|br|url|a|table|tbody|thead|tr|td|th|blockquote"
)
_TAG = re.compile(
    rf"[<\[](/?)({_TAGS})(?:=[^\]>\n]{{0,200}}| [a-z]+=[^\]>\n]{{0,200}})? ?/?[>\]]", re.I
)
_ROW = re.compile(r"[<\[]tr\b.{0,5000}?[<\[]/tr[>\]]", re.I | re.S)
_WIKI_TABLE = re.compile(r"^\{\|[^\n]*\n((?:[^{]|(?<!\n)\{)*?)^\|\}", re.M | re.S)
_EDIT_LINK = re.compile(r"\[ ?(?:modifier|edit)(?: \| [\w ]{1,30})?\]")
_LINK = re.compile(
    r"\[\[(?:[^\]|\n]{1,80}\|)?([^\]\n]{1,80})\]\]|\[([^\]\n]{1,80})\]\(https?:[^)\s]*\)"
)
# Stars around words are emphasis; after a word, they are dots.
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}|_{1,3}|'{2,3}|`)(?=[\w«\"•●])(?!_)([^*\n]{1,300}?)(?<! )\1(?![\w*])"
)
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~|[\[<]s[\]>][^\n]{1,200}?[\[<]/s[\]>]")
_TITLE = re.compile(r"#{1,6} ?(.+?)[ #]*|[=~—–-]{2,} ?([^=~—–-].*?) ?[=~—–-]{2,}|= (.+) =")
_RULE = re.compile(r"(?:[-=_~—–─━═] ?){3,}|\* \* \*")
_TABLE_RULE = re.compile(r"[-=:|+ \t─━═│║┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬]{3,}|`{3}\w*")
_BULLET = re.compile(
    rf"(?:[-–—+>►▶→➤‣] ?(?![0-9])|[-–—] |[0-9]{{1,2}}[.)] (?=\D)"
    rf"|[•*●▪■◦○·◆♦] (?![{FULL}{EMPTY}]))+|[•▪◦](?=[^\W\d])"
)
_LEADER = re.compile(r"\.{3,}|_{2,}|…{2,}|(?:\. ){3,}")
_PICTURE = re.compile("^[\U0001f300-\U0001f533\U0001f536-\U0001f7df\U0001f7ec-\U0001faff⚔❤⚡]+ ?")
_NUMBER = re.compile(r"^ *([0-9]{1,2})(?:[.,]0+)? *$")
_RINGS = re.compile(r"(?<=[ \t:])(?:o{1,10}|O{1,10})(?=$|[ \t,;.|])", re.M)


@dataclass(frozen=True)
class Line:
    text: str = ""
    """With a tab between the cells of a table. Empty for a blank line."""
    source: str = ""
    """What notes keep of it."""
    bullet: bool = False
    title: bool = False
    rule: bool = False
    """A line drawn across the page, or the end of a table."""
    opens: bool = False
    """A table says that a character starts here."""
    doubt: str = ""
    """Why it cannot be read."""
    guess: str = ""
    """How it was read, if that is not certain, as for `Profile.guess`."""

    @property
    def cells(self) -> list[str]:
        return self.text.split("\t")


def lines(text: str) -> list[Line]:
    text = _INVISIBLE.sub("", _HYPHENATED.sub("", clean(text)))
    text = _WIKI_TABLE.sub(_wiki_rows, _EDIT_LINK.sub("", text))
    text = _ROW.sub(lambda row: row[0].replace("\n", ""), text)
    # What was struck out stays in sight, in a form that no reader takes for a value.
    text = _STRUCK.sub(lambda struck: f"(barré : {_TAG.sub('', struck[0]).strip('~')})", text)
    text = _TAG.sub(_untagged, text.replace("[*]", "\n- "))
    text = re.sub(r"&(?:\w{2,8}|#[0-9]{2,5});", lambda entity: html.unescape(entity[0]), text)
    text = _LINK.sub(lambda link: link[1] or link[2], clean(text))
    text = _rings_as_dots(re.sub(r"[^\S\n\t]", " ", text))
    found: list[Line] = []
    for raw in _spreadsheet_rows(text) or text.split("\n"):
        bare = raw.strip()
        if _RULE.fullmatch(bare):
            _rule_or_underline(found)
        elif not _TABLE_RULE.fullmatch(bare):
            found.append(_line(raw, found[-1] if found else Line()))
    return found


def _untagged(tag: re.Match[str]) -> str:
    closes, name = bool(tag[1]), tag[2].lower()
    if name in ("td", "th"):
        return "" if closes else "|"
    if name == "tr":
        if not closes:
            return ""
        return "|" if tag.string.startswith("\n", tag.end()) else "|\n"
    if name == "hr":
        return "\n\n---\n"
    if name == "li" and not closes:
        return "\n- "
    if name[0] == "h" and not closes:
        return "\n# "
    if name == "br" or (closes and (name in ("p", "div") or name[0] == "h")):
        return "" if tag.string.startswith("\n", tag.end()) else "\n"
    return ""


def _wiki_rows(table: re.Match[str]) -> str:
    rows = []
    for row in re.split(r"(?m)^\|-.*$", table[1]):
        cells = re.split(r"\|\||!!|\n[|!]", "\n" + row.strip())[1:]
        if cells:
            rows.append("|" + "|".join(" ".join(cell.split()) for cell in cells) + "|")
    return "\n".join(rows)


def _rings_as_dots(text: str) -> str:
    """« ooo » draws three dots only in a text whose rows of o differ, and that has no other."""
    rings = set(_RINGS.findall(text))
    if len(rings) < 2 or len({ring[0] for ring in rings}) > 1:
        return text
    if re.search(rf"[{FULL}xX] ?[oO]+\b", text):
        return text
    return _RINGS.sub(lambda ring: "●" * len(ring[0]), text)


def _spreadsheet_rows(text: str) -> list[str]:
    """The rows of a CSV file, with tabs; none for any other text."""
    unquoted = re.sub(r'"[^"]*"', "x", text)
    filled = [row for row in unquoted.split("\n") if row.strip()]
    for mark in "\t;,":
        # In a sentence or a list, a space follows the mark.
        tight = [row for row in filled if mark in row and f"{mark} " not in row and ":" not in row]
        if len(tight) < max(2, 0.7 * len(filled)) or (mark == "\t" and '"' not in text):
            continue
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=mark, strict=True))
        except csv.Error:
            return []
        return [_row(row) for row in rows]
    return _rows_among_lines(text.split("\n"))


def _rows_among_lines(lines: list[str]) -> list[str]:
    """Where other lines surround them, rows are told by their cells that hold only a number."""
    for mark in ";,":
        rows = [
            next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in lines
        ]
        numbered = [row for row in rows if sum(bool(_NUMBER.fullmatch(cell)) for cell in row) > 2]
        widths = {len(row) for row in numbered}
        if len(widths) == 1:
            pairs = zip(lines, rows, strict=True)
            return [
                _row(row) if len(row) in widths and ":" not in line else line for line, row in pairs
            ]
    return []


def _row(cells: list[str]) -> str:
    """A spreadsheet may write 2 as « 2.0 »."""
    return "\t".join(" ".join(_NUMBER.sub(r"\1", cell).split()) for cell in cells)


def _rule_or_underline(found: list[Line]) -> None:
    above = found[-1] if found else Line()
    alone = len(found) < 2 or not found[-2].text
    if "\t" in above.text and not re.search(f"[0-9{FULL}]", above.text):
        return  # Under the head of a table.
    if alone and above.text and not re.search(f"[0-9:,.{FULL}]", above.text):
        found[-1] = Line(above.text, above.source, title=True)
    else:
        found.append(Line(rule=True))


def _line(raw: str, above: Line) -> Line:
    text = re.sub(r"^ *(?:> ?)+", "", raw).strip(" ").replace("\\*", "*")
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    title = _TITLE.fullmatch(text)
    if title:
        text = title[1] or title[2] or title[3]
    source = " ".join(text.split())
    if not re.search(r"[^\s|│║]", text):
        return Line()
    if re.fullmatch(r"(?i)(?:page|p\.) ?[0-9]+(?: ?(?:/|sur) ?[0-9]+)?|- [0-9]+ -", source):
        return Line(source, source, doubt="numéro de page")
    # After a list that breaks off on a name, a lone dot is its rating and not a bullet.
    cut = not above.bullet and above.text[-1:].isalpha() and re.search(f"[,;{FULL}]", above.text)
    text = re.sub(rf"^\t*([-–{FULL}])[\t ]+(?=[^\W\d])", r"\1 ", _PICTURE.sub("", text))
    bullet = None if cut and text[:1] in FULL else _BULLET.match(text)
    if bullet and text[bullet.end() :].strip():
        text = text[bullet.end() :]
    else:
        bullet = None
    return Line(_with_tabs(text), source, bullet=bool(bullet), title=bool(title))


def _with_tabs(text: str) -> str:
    text = _LEADER.sub(lambda dots: "  " if len(dots[0]) > 3 or "_" in dots[0] else dots[0], text)
    text = re.sub(r"(?<=[^\W\d]) [-=]> (?=[0-9])", " : ", text)
    text = re.sub("[│║]", "|", text).strip(" ")
    if text.startswith("^") and text.endswith("^"):
        text = text.replace("^", "|")
    if text.startswith("|"):
        text = text[1:].removesuffix("|")
    if "|" in text or "\t" in text:
        return "\t".join(" ".join(cell.split()) for cell in re.split(r"[|\t]", text))
    return re.sub(" {2,}", "\t", re.sub(" {2,}:", " :", text))
