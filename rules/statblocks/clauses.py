"""Cutting lines at their labels: « Nom : Irène   Vertu : Foi » is two clauses."""

import re
from dataclasses import dataclass, replace

from rules.files.figures import FULL
from rules.statblocks.items import FIGURE, Item, items
from rules.statblocks.markup import Line
from rules.statblocks.prose import has_verb, is_proper, is_prose, unbracketed
from rules.statblocks.words import Words

UNKNOWN = "unknown"
_LONGEST_LABEL = 5
_STARTS_WITH_FIGURE = re.compile(rf"[\s:=(]*(?:{FIGURE})")
_HANGING = re.compile(r"(?:\b(?:de|du|des|à|au|aux|en|et|la|le|les|un|une|of|and)|[dl][’'])$")
_FULL_LINE = 35
# Each of these has the rest of its line read again, so their number is bounded.
_MAY_CUT = re.compile(r"[:=\t]| [-–—A-ZÀ-Ý]")
_MOST_CUTS = 250


@dataclass(frozen=True)
class Clause:
    line: Line
    field: str = ""
    """Empty without a label."""
    label: str = ""
    body: str = ""
    first: bool = True
    """It starts its line."""
    opening: bool = False
    """It starts a paragraph."""

    @property
    def text(self) -> str:
        if self.label and self.body:
            return f"{self.label} : {self.body}"
        return self.label or self.body


def clauses(lines: list[Line], words: Words) -> list[Clause]:
    found: list[Clause] = []
    opening = True
    for line in _unwrapped(lines, words):
        if line.rule:
            found.append(Clause(line))
        if not line.text:
            opening = True
            continue
        if len(_MAY_CUT.findall(line.text)) > _MOST_CUTS:
            line = replace(line, doubt="ligne trop longue, à couper")
        cut = [Clause(line, body=line.text)] if line.doubt else _cut(line, line.text, words)
        if not cut:
            continue
        if found and _answers(found[-1], cut[0], words):
            found[-1] = replace(found[-1], body=cut.pop(0).body)
        found += [replace(c, first=not n, opening=opening and not n) for n, c in enumerate(cut)]
        opening = False
    return found


def rated(text: str, words: Words) -> list[Item]:
    """The items that a known name and a figure make."""
    return [item for item in items(text, words) if item.figure and words.takes_figure(item.name)]


def is_data(text: str, words: Words) -> bool:
    """Nothing but names with their figures, even in the middle of a story."""
    found = [item for item in items(text, words) if not words.is_layout(item.name)]
    if not found or not words.takes_figure(found[0].name) or has_verb(text):
        return False
    sure = sum(bool(item.figure) and words.takes_figure(item.name) for item in found)
    return sure > sum(not item.figure and not words.known(item.name) for item in found)


def _answers(above: Clause, clause: Clause, words: Words) -> bool:
    """Whether it is the value of the label above: « Vertu », then « Justice »."""
    if above.field not in words.phrases or above.field == "title" or above.body:
        return False
    if clause.field or clause.line.doubt or clause.line.title or rated(clause.body, words):
        return False
    return above.first


def _unwrapped(lines: list[Line], words: Words) -> list[Line]:
    """Join the lines that a narrow column cut."""
    found: list[Line] = []
    last = ""
    for line in lines:
        if found and _continues(found[-1], last, line, words):
            above = found.pop()
            text, source = f"{above.text} {line.text}", f"{above.source} {line.source}"
            found.append(replace(above, text=text, source=source))
        else:
            found.append(line)
        last = line.text
    return found


def _continues(above: Line, last: str, line: Line, words: Words) -> bool:
    """`last` is the line as it was printed just above; `above` has all that it was joined to."""
    if not above.text or not line.text or above.doubt or line.doubt or len(above.text) > 5000:
        return False
    if line.bullet or line.title or above.title or line.opens:
        return False
    before, after = above.text[-200:], line.text[:200]
    ends, starts = items(before, words), items(after, words)
    if not ends or not starts:
        return False
    end, start = ends[-1], starts[0]
    if before.rfind("(") > before.rfind(")") and ")" in after.split("(")[0]:
        return True
    if not end.figure and not end.notes and not end.colon and _rejoins(end.name, start.name, words):
        return True
    if any(clause.label and clause.field != UNKNOWN for clause in _cut(line, after, words)[:1]):
        return False
    if before.endswith(",") or after.startswith((",", ";", ":")):
        return True
    if not start.name:
        if start.figure and re.search("[0-9] (?:ou|à|sur|[+/])$", before):
            return True
        if start.figure:
            return not end.figure and (words.takes_figure(end.name) or bool(end.notes))
        return words.known(end.name)
    if "\t" in last or last.endswith((".", ":", "!", "?")) or start.colon:
        return False
    if _HANGING.search(last):
        return True
    if start.figure and words.takes_figure(start.name):
        # A sentence runs on through « Contacts 3 et lui rendent service ».
        runs_on = len(starts) > 1 and not starts[1].before and starts[1].name[:1].islower()
        return runs_on and not end.figure and is_prose(last) and not rated(after, words)[1:]
    return after[0].islower() and len(last) >= _FULL_LINE


def _rejoins(end: str, start: str, words: Words) -> bool:
    """Whether a name was cut in two, as « Expérience de » and « la rue »."""
    tail, head = end.split()[-4:], start.split()[:4]
    for left in range(len(tail)):
        for right in range(1, len(head) + 1):
            name = " ".join(tail[left:] + head[:right])
            if words.known(name) and not words.known(start):
                return True
    return False


def _cut(line: Line, text: str, words: Words) -> list[Clause]:
    found: list[Clause] = []
    field, label, start = "", "", 0
    masked = unbracketed(text)
    for mark in re.finditer(r"[:=\t]| [-–—] |$", masked):
        head = masked[start : mark.start()]
        at, announced = _label(head, mark[0], text[mark.end() :], field, bool(start), words)
        if announced:
            found += _clause(line, field, label, text[start : start + at], words)
            field, label = announced, text[start + at : mark.start()].strip()
            start = mark.end()
    return found + _clause(line, field, label, text[start:], words)


def _label(
    head: str, mark: str, tail: str, inside: str, later: bool, words: Words
) -> tuple[int, str]:
    """Where a label starts in `head`, which `mark` ends, and its field; or no field.

    `inside` is the field of the clause that it would end.
    """
    partings = list(re.finditer(rf"[\t,;:]|\. | [-–—/{FULL}] ", head))
    at = partings[-1].end() if partings else 0
    segment = head[at:].strip()
    alone = not head[:at].strip() or head[at - 1] == "\t"
    counted = bool(_STARTS_WITH_FIGURE.match(tail))
    if not segment or (words.known(segment) and not _is_heading(segment, words)):
        return 0, ""
    field = _heading(segment, words)
    # « Armes » may be a skill as well as a heading.
    in_a_list = inside == "specialites" or "(" in segment or (mark != ":" and bool(tail or at))
    if (counted or in_a_list) and words.kind(re.sub(r"\(_*\)", "", segment)):
        return 0, ""
    if mark not in (":", "="):
        is_value = inside in words.phrases and not head[:at].strip()
        if is_value or not alone or (field == "foreign" and later):
            return 0, ""
        return at, field
    if field:
        return at, field if inside != "story" or segment[0].isupper() else ""
    starts = [at + word.start() for word in re.finditer(r"\S+", head[at:])]
    for place in starts[1:][-_LONGEST_LABEL:]:
        ending, ahead = head[place:].strip(), head[at:place].strip()
        if words.known(ending) and not _is_heading(ending, words):
            return 0, ""
        counted_before = bool(re.search(rf"[0-9){FULL}]$", ahead))
        stands_out = ending[0].isupper() and (later or is_proper(ahead))
        if inside in words.phrases and ahead.islower() and words.field(ending) in words.phrases:
            stands_out = True  # A text with no capitals at all.
        if (counted_before or stands_out) and _heading(ending, words):
            return (0, "") if counted and words.kind(ending) else (place, _heading(ending, words))
    if inside in words.phrases:
        capitals = [place for place in starts if head[place].isupper() and head[:place].strip()]
        if capitals and not (head[:at].strip() == "" and len(starts) == 1):
            return (capitals[0] if head[:at].strip() else capitals[-1]), UNKNOWN
        return 0, ""
    if counted or not alone or inside in ("story", "specialites") or len(starts) > _LONGEST_LABEL:
        return 0, ""
    if later and not at:
        return 0, ""
    if any(words.known(item.name) for item in items(segment, words)) or has_verb(segment):
        return 0, ""
    return at, UNKNOWN


def _is_heading(label: str, words: Words) -> bool:
    return words.field(label) in words.sections | words.phrases


def _heading(label: str, words: Words) -> str:
    # « Compétences 11/7/4 » is still a heading.
    field = words.field(label) or words.field(re.sub(r" [0-9]+(?:/[0-9]+){2}$", "", label))
    return field if field in {*words.sections, *words.phrases, "group"} else ""


def _clause(line: Line, field: str, label: str, body: str, words: Words) -> list[Clause]:
    body = re.sub(r"^[\s:]+|(?:[\s,;]| [-–—/])+$", "", body)
    if not field:
        return _unpunctuated(line, body, words) if body else []
    if field in words.phrases:
        body = re.sub(" [•·]$", "", body)
        end = _end_of_phrase(body, words)
        if end is not None:
            return _clause(line, field, label, body[:end], words) + _cut(line, body[end:], words)
    return [Clause(line, field, label, body)]


def _end_of_phrase(body: str, words: Words) -> int | None:
    """A value in words stops at its cell's end, at « Santé 7 », and at « Vice Envie »."""
    masked = unbracketed(body)
    for word in re.finditer(r"\t|(?<= )[A-ZÀ-Ý]", masked):
        at = word.start()
        if word[0] == "\t":
            return at
        ahead = items(body[at : at + 60], words)[0]
        if ahead.figure and words.takes_figure(ahead.name) and not has_verb(body[:at]):
            return at
        label, _, value = ahead.name.partition(" ")
        if words.field(label) in words.phrases and words.known(value):
            return at
    return None


def _unpunctuated(line: Line, text: str, words: Words) -> list[Clause]:
    """A label that only its bold type set apart: « Atouts Géant », « Concept Infirmière »."""
    named = re.match(r"(?i)(fiche(?: de personnage| de perso)?|profil) (?:de |d[’'])(?=\w)", text)
    if named and text[named.end()].isupper() and not words.field(text):
        return [Clause(line, "title", named[1], text[named.end() :])]
    parts = text.split(" ", 3)
    first = items(text[:80], words)[:1]
    if first and not words.known(first[0].name):
        for size in range(len(parts) - 1, 0, -1):
            label, body = " ".join(parts[:size]), " ".join(parts[size:])
            field = "" if re.search(r"[,;(\[]", label) else _heading(label, words)
            if not field or field in ("story", "aside", "title", "group") or not body[:1].isupper():
                continue
            ahead = items(body[:80], words)[0].name
            if field in words.phrases or field == "equipement" or words.known(ahead):
                return _clause(line, field, label, body, words)
    return [Clause(line, body=text)]
