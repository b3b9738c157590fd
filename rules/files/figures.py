"""Ratings, levels, signs and names of traits, as people type them.

Stat blocks and spreadsheets are both read with these. Each reader returns what it understood and
the words that were left over, so that its caller can show them. None picks between two meanings.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from rules.catalogue import Entry
from rules.text import slug

FULL = "•●⬤⚫◉⦿⏺■◼◾▪⬛◆♦⬥★⭐✦✱*·∙⋅°✗✘✕✖×☒☑✓✔▣🔴🔵🟢"
EMPTY = "○◯⚪◦⚬〇□◻◽▫⬜◇♢⬦☆✧☐"
MINUS = "-−–—‐‑‒―﹣－"
_SIGNS = str.maketrans(dict.fromkeys(MINUS, "-") | {"＋": "+"})
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200d\u00ad]")

# Letters only stand for dots in a word of their own. « ooo » alone could be three dots or none.
_DRAWN = (
    rf"(?:\[[xX{FULL}]\] ?){{1,20}}(?:\[ ?\] ?){{0,20}}|(?:\[ ?\] ?){{2,20}}"
    rf"|[{FULL}](?: ?[{FULL}]){{0,19}}(?:(?: ?[{EMPTY}]){{1,20}}|[oO]{{1,20}}(?!\w))?"
    rf"|[{EMPTY}](?: ?[{EMPTY}]){{0,19}}"
    r"|(?<![\w’'-])[xX](?: ?[xX]){0,19}(?: ?[oO]){0,20}(?![\w’'-])"
)
_DIGITS = r"[0-9]{1,5}(?![0-9]|[.,][0-9])"
_UNIT = r"(?i: ?(?:points?|pts?\.?|pastilles?|ronds?|dots?)(?!\w))"
_RATING = re.compile(
    rf"(?:(?P<drawn>{_DRAWN})(?! ?[{FULL}{EMPTY}])"
    r"|(?i:(?:niveau|niv\.?|rang) ?)?"
    rf"(?P<digits>{_DIGITS})(?: ?(?:/|sur) ?(?P<out_of>{_DIGITS}))?){_UNIT}?"
)
_RATING_START = re.compile(
    rf"(?:[(\[] ?)?(?:[{FULL}{EMPTY}0-9]|(?<![\w’'-])(?:[xX]|(?i:niv|rang)))"
)
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_NUMBER = re.compile(r"(?P<sign>[+-]?) ?(?P<digits>[0-9]{1,3}(?: [0-9]{3})+|[0-9]{1,9})")
_ZERO_DECIMALS = re.compile(r"[.,]0{1,2}(?![0-9])")
_UP_TO = re.compile(r"(?i:jusqu[’']à|à|au?|to)(?![^\W\d])|->|→|-|\.{2,3}|…")
_NEXT_LEVEL = re.compile(r"(?:[,;/|\n] ?)?(?i:ou|et|or)(?![^\W\d])|[,;/|\n]")
_MOST_LEVELS = 100
_NONE = re.compile("aucun(_?e)?s?|neant|rien|n_?a|none|nil|non|sans(_objet)?|s_o|r_?a_?s")
_SHORTEST, _LONGEST_BARE = 3, 4


@dataclass(frozen=True)
class Figure:
    value: int | None
    """None where the text does not start with one."""
    rest: str = ""
    out_of: int | None = None
    """The 5 of « 3/5 »."""

    @property
    def whole(self) -> int | None:
        """The value, if nothing was left over."""
        return None if self.rest else self.value


@dataclass(frozen=True)
class Levels:
    values: tuple[int, ...]
    rest: str = ""


def plain(text: str) -> str:
    """With one kind of space, `-` for every dash and minus, and no invisible character."""
    return re.sub(r"[^\S\n]+", " ", _INVISIBLE.sub("", text).translate(_SIGNS)).strip()


def is_none(text: str) -> bool:
    """« - », « aucun », « néant », « n/a » and the like. An empty text is not one."""
    text = plain(text)
    if len(text) > 20:
        return False
    return bool(re.fullmatch(r"-+|/|[∅øØ]", text) or _NONE.fullmatch(slug(text)))


def number(text: str) -> Figure:
    """The whole number that starts the text, with its sign: « +2 », « –1 », « 1 500 », « 3,0 »."""
    text = plain(text)
    found = _NUMBER.match(text)
    if not found:
        return Figure(None, text)
    rest = text[found.end() :]
    if zeros := _ZERO_DECIMALS.match(rest):
        rest = rest[zeros.end() :]
    if re.match("[.,]?[0-9]", rest):
        return Figure(None, text)
    return Figure(int(found["sign"] + found["digits"].replace(" ", "")), rest.strip())


def rating(text: str) -> Figure:
    """The rating that starts the text: « 3 », « ●●●○○ », « 3/5 », « (3) », « 3 points »."""
    text = plain(text)
    found = _once(text)
    if found.value is None:
        return Figure(None, text)
    # « ••• (3) » says the same thing twice.
    if _BRACKETED.match(found.rest) and (again := _once(found.rest)).value == found.value:
        return Figure(found.value, again.rest, found.out_of)
    return found


def _once(text: str) -> Figure:
    if found := _RATING.match(text):
        rest = text[found.end() :].strip(" ")
        if found["drawn"]:
            return Figure(sum(sign in FULL + "xX" for sign in found["drawn"]), rest)
        value = int(found["digits"])
        out_of = int(found["out_of"]) if found["out_of"] else None
        if out_of is None or value <= out_of:
            return Figure(value, rest, out_of)
    elif found := _BRACKETED.match(text):
        inner = _once((found[1] or found[2] or "").strip())
        if inner.whole is not None:
            return Figure(inner.value, text[found.end() :].strip(" "), inner.out_of)
    return Figure(None, text)


def rated(text: str) -> tuple[str, Figure]:
    """A name, then its rating: « Force : ●●● ». Without a rating, the whole text is the name."""
    text = plain(text)
    for start in _RATING_START.finditer(text, 1):
        before = text[: start.start()]
        name = before.rstrip(" :=")
        # After a sign, a decimal mark, an earlier dot or the x of « x3 », it is no rating.
        if not name or before[-1] in "+-/0123456789" + FULL + EMPTY:
            continue
        if re.fullmatch("[0-9][.,]| [xX]", before[-2:]) or name[-1] in FULL + EMPTY:
            continue
        if (found := rating(text[start.start() :])).value is not None:
            return name, found
    return text, Figure(None)


def levels(text: str) -> Levels:
    """A range or a list of ratings: « 1 à 5 », « • à ••• », « 1-3 », « •, •• ou •••• »."""
    text = plain(text)
    if whole := _BRACKETED.fullmatch(text):
        text = (whole[1] or whole[2] or "").strip()
    # « 3/5 » may be two levels, or three dots out of five.
    if re.fullmatch("[0-9] ?/ ?(5|10)", text):
        return Levels((), text)
    values: list[int] = []
    rest, ahead = text, re.sub(r"^(?i:de|du|niveaux?) ", "", text)
    while (first := _level(ahead)).value is not None:
        last = first
        if link := _UP_TO.match(first.rest):
            last = _level(first.rest[link.end() :].strip())
        if last.value is None or not 0 <= last.value - first.value < _MOST_LEVELS - len(values):
            break
        values += range(first.value, last.value + 1)
        rest = last.rest
        if link := _NEXT_LEVEL.match(rest):
            ahead = rest[link.end() :].strip()
            rest = rest if ahead else ""
        elif rest[:1].isdigit():
            ahead = rest
        else:
            break
    return Levels(tuple(values), rest.strip())


def _level(text: str) -> Figure:
    """Between levels, a comma or a slash is no part of a figure."""
    head = re.split("[,/]", text[:200], maxsplit=1)[0]
    found = rating(head)
    if found.value is None:
        return Figure(None, text)
    used = len(head.strip()) - len(found.rest)
    return Figure(found.value, text[used:].strip(" "))


def short_range(text: str) -> str:
    """The first of three ranges that double, as in « 20/40/80 m ». Any other text is unchanged."""
    found = re.fullmatch(r"([0-9]{1,5}) ?/ ?([0-9]{1,5}) ?/ ?([0-9]{1,5})(?: ?m)?", plain(text))
    if found and int(found[1]) * 4 == int(found[2]) * 2 == int(found[3]):
        return found[1]
    return text


class Traits:
    """Finds an id from a name, an alias or an abbreviation, whatever the case, accents and plural.

    A word cut short with a full stop (« Invest. ») is read if one trait alone starts so. Without
    the stop (« Vig », « DEX »), only the traits named in `short` are, as attributes usually are:
    elsewhere, « Vol » would pass for Volonté.
    """

    def __init__(self, names: Mapping[str, Iterable[str]], short: Collection[str] = ()) -> None:
        """`names` gives each id its name, then its aliases."""
        self._short = frozenset(short)
        self._ids = {id: {id} for id in names}
        self._names: dict[str, set[str]] = {}
        self._aliases: dict[str, set[str]] = {}
        self._singulars: dict[str, set[str]] = {}
        for id, spellings in names.items():
            for rank, spelling in enumerate(map(slug, spellings)):
                (self._aliases if rank else self._names).setdefault(spelling, set()).add(id)
                self._singulars.setdefault(_singular(spelling), set()).add(id)

    @classmethod
    def of(cls, entries: Iterable[Entry], short: Collection[str] = ()) -> Self:
        return cls({entry.id: (entry.name, *entry.aliases) for entry in entries}, short)

    def find(self, text: str) -> str | None:
        """None for an unknown word, and for one that could be two traits."""
        found = self.candidates(text)
        return found[0] if len(found) == 1 else None

    def candidates(self, text: str) -> list[str]:
        key = slug(text)
        if not key:
            return []
        for index in (self._ids, self._names, self._aliases):
            if key in index:
                return sorted(index[key])
        return sorted(self._singulars.get(_singular(key)) or self._abbreviated(text, key))

    def _abbreviated(self, text: str, key: str) -> set[str]:
        if len(key) < _SHORTEST or len(key) > 80:
            return set()
        if len(key) <= _LONGEST_BARE:
            found = self._matching(key + "[a-z]*") & self._short
            if found:
                return found
        if "." not in text:
            return set()
        words = [(slug(word), stop) for word, stop in re.findall(r"([^\W_]+)(\.?)", text)]
        return self._matching("_".join(word + ("[a-z]*" if stop else "") for word, stop in words))

    def _matching(self, pattern: str) -> set[str]:
        fits = re.compile(pattern).fullmatch
        return {id for name, ids in self._names.items() if fits(name) for id in ids}


def _singular(key: str) -> str:
    return re.sub(r"(?<=[a-z]{3})[sx](?=_|$)", "", key)
