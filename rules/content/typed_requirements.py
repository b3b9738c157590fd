"""Reading a prerequisite as people type it: « Dextérité ●●●●, Sport 3 ou Larcin 3, sans Géant »."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from rules.content.vocabulary import OPEN, Vocabulary, quoted
from rules.errors import Refusal
from rules.files import figures
from rules.state import Json
from rules.text import is_slug

LONGEST = 2000
_DEEPEST = 10
_MOST_LINKS_IN_A_NAME = 4
_EXAMPLE = "Écrivez par exemple : Force 2 et (Astuce 3 ou Calme 3) et sans Géant."
_AND = re.compile(r"\s*(?:[,;\n]\s*(?:et\s+)?|(?:et|&)(?:\s+|(?=\()))", re.IGNORECASE)
_OR = re.compile(r"\s*ou(?:\s+|(?=\())", re.IGNORECASE)
_NOR = re.compile(r"\s*,?\s*(?:ni|et sans)(?:\s+|(?=\())", re.IGNORECASE)
_NOT = re.compile(
    r"(?:ne pas (?:avoir|être) |pas de |pas d[’']|(?:sans|pas|ni)(?: |(?=\()))", re.IGNORECASE
)
_MARK = re.compile(r'«[^»]*»|"[^"]*"|[(),;\n]|\s(?:et|ou|ni|&)(?=[\s(]|$)', re.IGNORECASE)
_QUOTED = re.compile(r'«([^»]*)»|"([^"]*)"')
# A prerequisite is always a minimum, so these add nothing.
_AT_LEAST = re.compile(
    rf"(?<=[0-9{figures.FULL}])(?: ?\+(?= *(?:[,;)\n]|$|et |ou ))"
    r"| (?:ou plus|et plus|au moins|(?:au )?minimum|mini?\.?)(?= *(?:[,;)\n]|$|et |ou )))"
    rf"|(?:≥|>=| au moins| à)(?= ?[0-9{figures.FULL}])",
    re.IGNORECASE,
)
# An id drops these, so that « Taille < 5 » would pass for « Taille 5 ».
_NOT_IN_A_NAME = re.compile(rf"[<>≤≥≠+÷%{figures.FULL}{figures.EMPTY}]|^[-!¬~]|[-!]$")


def requirement(text: str, words: Vocabulary = OPEN) -> Json:
    """« ou » binds tighter than « et » and commas, as in the books. Quotes keep a name whole."""
    if len(text) > LONGEST:
        raise _unreadable(text)
    text = re.sub(r"(?<!\.)\.$", "", figures.plain(text))
    reader = _Reader(_AT_LEAST.sub(" ", text).rstrip(" ,;\n"), words)
    found = reader.every(0)
    if reader.rest.strip():
        raise _unreadable(reader.rest)
    return found


def one_or(key: str, parts: list[Json]) -> Json:
    return parts[0] if len(parts) == 1 else {key: parts}


def _unreadable(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} est illisible. {_EXAMPLE}")


class _Reader:
    def __init__(self, text: str, words: Vocabulary) -> None:
        self.whole = self.rest = text
        self.words = words
        self.bare: list[Json] = []
        """The traits that were named without a rating."""

    def take(self, pattern: re.Pattern[str]) -> bool:
        found = pattern.match(self.rest)
        if found:
            self.rest = self.rest[found.end() :]
        return bool(found)

    def every(self, depth: int) -> Json:
        parts = [self.either(depth)]
        while self.take(_AND):
            parts.append(self.either(depth))
        return self.joined("all", parts)

    def either(self, depth: int) -> Json:
        parts = [self.single(depth)]
        while self.take(_OR):
            parts.append(self.single(depth))
        return self.joined("any", parts)

    def joined(self, key: str, parts: list[Json]) -> Json:
        """In « Astuce ou Dextérité 3 », the 3 may be meant for both."""
        families = self.words.families
        for first, second in pairwise(parts):
            family = families.get(first.get("trait", ""))
            if family is None or second.get("min", 1) == 1:
                continue
            if family == families.get(second["trait"]) and any(first is b for b in self.bare):
                name = self.words.traits.labels[first["trait"]]
                raise Refusal(f"« {name} » n’a pas de niveau. Donnez le sien à chaque trait.")
        return one_or(key, parts)

    def single(self, depth: int) -> Json:
        self.rest = self.rest.lstrip()
        if not self.rest or depth > _DEEPEST:
            raise _unreadable(self.whole)
        ends = list(islice(self.ends(), _MOST_LINKS_IN_A_NAME))
        if not self.rest.startswith("("):
            # « Sans peur » and « Sang et or » may be names.
            for end in reversed(ends):
                if self.is_known(self.rest[:end].strip()):
                    return self.trait(end)
        if self.take(_NOT):
            return self.excluded(depth)
        if self.rest.startswith("("):
            self.rest = self.rest[1:]
            inner = self.every(depth + 1)
            if not self.take(re.compile(r"\s*\)")):
                raise _unreadable(self.whole)
            return inner
        return self.trait(ends[0])

    def excluded(self, depth: int) -> Json:
        parts = [self.single(depth + 1)]
        while self.take(_NOR):
            parts.append(self.single(depth + 1))
        if _OR.match(self.rest):
            raise Refusal(
                f"après « sans », {quoted(self.rest)} a deux sens. Écrivez « ni », ou mettez des "
                "parenthèses."
            )
        return {"none": parts}

    def ends(self) -> Iterator[int]:
        """Where the next trait may end. Brackets after its name are part of it."""
        depth = 0
        for mark in _MARK.finditer(self.rest):
            if mark[0] == "(":
                depth += 1
            elif mark[0] == ")" and depth:
                depth -= 1
            elif not depth and mark[0][0] not in '«"':
                yield mark.start()
                if mark[0] == ")":
                    return
        yield len(self.rest)

    def is_known(self, text: str) -> bool:
        name, figure = self.split(text)
        return not figure.rest and self.words.traits.knows(name)

    def split(self, text: str) -> tuple[str, figures.Figure]:
        traits = self.words.traits
        if found := _QUOTED.match(text):
            return (found[1] or found[2] or "").strip(), figures.rating(text[found.end() :])
        name, figure = figures.rated(text)
        if figure.value is None:
            return name, figure
        # An id or a name may end in digits: « don_3f012 », « Section 9 », « Section 9 2 ».
        if is_slug(text) and not traits.knows(name):
            return text, figures.Figure(None)
        if text in traits.labels or (traits.knows(text) and not traits.knows(name)):
            return text, figures.Figure(None)
        head, _, last = text.rpartition(" ")
        if figure.rest and (is_slug(head) or traits.knows(head)) and not traits.knows(name):
            return head, figures.rating(last)
        return name, figure

    def trait(self, end: int) -> Json:
        text, self.rest = self.rest[:end].strip(), self.rest[end:]
        name, figure = self.split(text)
        if figure.rest:
            raise Refusal(f"dans {quoted(text)}, {quoted(figure.rest)} est en trop. {_EXAMPLE}")
        if not name or figure.out_of not in (None, 5, 10):
            raise _unreadable(text or self.whole)
        spelt = name in self.words.traits.labels.values() or _QUOTED.match(text)
        if not spelt and _NOT_IN_A_NAME.search(name):
            raise _unreadable(text)
        found: Json = {"trait": self.words.traits.id(name)}
        if figure.value is not None:
            found["min"] = figure.value
        elif name != found["trait"]:  # Release 1 exported a level of 1 as a bare id.
            self.bare.append(found)
        return found


def formula(text: str, words: Vocabulary) -> str:
    """For a definition, whose prerequisites are formulas: « Force 3 » gives « Force ≥ 3 ».

    Any other text is left as it is, for the formula's own checks.
    """
    if words.traits.open or re.search("[<>=≤≥≠]", text):
        return text
    try:
        found = requirement(text, words)
        if "trait" in found and "min" not in found:
            return text
        return _formula(found, words)
    except (Refusal, KeyError):
        return text


def _formula(found: Json, words: Vocabulary) -> str:
    if "trait" in found:
        name = words.traits.labels[found["trait"]]
        if not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*", name):
            name = f"[{name}]"
        return f"{name} ≥ {found.get('min', 1)}"
    ((key, parts),) = found.items()
    inner = "; ".join(_formula(part, words) for part in parts)
    if key != "none":
        return f"{'ET' if key == 'all' else 'OU'}({inner})"
    return f"NON({inner})" if len(parts) == 1 else f"NON(OU({inner}))"
