"""Finding where each character starts in a text, and which line is its name."""

import re
from dataclasses import dataclass

from rules.statblocks.clauses import UNKNOWN, Clause, rated
from rules.statblocks.markup import Line
from rules.statblocks.prose import has_verb, headline, is_proper, parted
from rules.statblocks.words import Words
from rules.text import slug

_AHEAD = 120
"""How many clauses one character's traits may take."""


@dataclass(frozen=True)
class Block:
    clauses: list[Clause]
    headline: int | None
    """The index of the clause that names the character without a label."""
    strangers: frozenset[int]
    """The clauses that may name another character, since traits come under them."""


@dataclass(frozen=True)
class _Seen:
    clause: Clause
    keys: frozenset[tuple[str, str]]
    """What it gives that a character has only once."""
    name: str
    proper: bool


def roster(lines: list[Line], words: Words) -> list[Line]:
    """Where the first traits follow a name on its line, each such line is a character."""
    people = {n: one for n, line in enumerate(lines) if (one := _one_liner(line, words))}
    if len(people) < 2 or any(rated(line.text[:200], words) for line in lines[: min(people)]):
        return lines
    # Under a name, « Combat : … » and « Discussion : … » are headings, and repeat no trait.
    traits = [slug(one.name) for person in people.values() for one in rated(person[-1].text, words)]
    above = (headline(line.text.removeprefix("Nom :"))[0] for line in lines[: min(people)])
    if len(set(traits)) == len(traits) and any(above):
        return lines
    return [one for n, line in enumerate(lines) for one in people.get(n, [line])]


def _one_liner(line: Line, words: Words) -> list[Line]:
    """« Marco (le costaud) : Force 3, Bagarre 2 »."""
    name, notes, rest = parted(line.text)
    if line.doubt or not rest or headline(name) != (name, "") or not name[:1].isupper():
        return []
    bare = re.sub(r"^(?:L[ea] |L[’']|Une? )| (?:n° ?)?[0-9]+$", "", name)
    if not (is_proper(name) or " " not in bare) or words.field(name) or words.known(bare):
        return []
    traits = [one for one in rated(rest[:200], words) if words.kind(one.name)]
    if len(traits) < 2 or traits[0].start:
        return []
    texts = [note if words.known(note) else f"Description : {note}" for note in notes]
    return [
        Line(f"Nom : {name}", name, opens=True),
        *(Line(text, text) for text in texts),
        Line(rule=True),
        Line(rest, rest),
    ]


def blocks(clauses: list[Clause], words: Words) -> list[Block]:
    seen = [_see(clause, words) for clause in clauses]
    starts, gap = [0], 0
    held: set[tuple[str, str]] = set()
    for index, one in enumerate(seen):
        start = None
        if any(kind in words.rated for kind, _ in held):
            if one.clause.line.opens:
                start = index
            elif one.keys:
                start = _start(seen, gap, index, held, words)
        if start is not None:
            starts.append(start)
            held = set()
        held |= one.keys
        if one.keys or start is not None:
            gap = index + 1
    ends = [*starts[1:], len(seen)]
    return [_block(seen[start:end], words) for start, end in zip(starts, ends, strict=True)]


def _see(clause: Clause, words: Words) -> _Seen:
    keys: set[tuple[str, str]] = set()
    if clause.line.doubt or not clause.text:
        return _Seen(clause, frozenset(), "", False)
    if clause.field in ("", "traits", "group", "atouts", UNKNOWN) and not has_verb(clause.body):
        for item in rated(clause.body, words):
            kind = words.kind(item.name)
            entry = words.find(kind, item.name)
            keys.add((kind, entry.id) if entry else ("figure", words.field(item.name)))
    name = ""
    if clause.field == UNKNOWN:
        # « Gaspard Roux : Force 4, Dextérité 3, Vigueur 3 ».
        if not clause.body or sum(kind == words.rated[0] for kind, _ in keys) >= 3:
            name = headline(clause.label)[0]
        else:
            keys.clear()
    elif clause.field == "title":
        name = headline(clause.body)[0]
    elif clause.field in words.phrases and clause.field not in ("aside", "game", "wounds"):
        keys.add(("phrase", clause.field))
    elif clause.field in ("traits", "atouts") and not keys - {k for k in keys if k[0] != "figure"}:
        keys.add(("heading", slug(clause.label)))
    elif not clause.field and clause.first and (not keys or _leads(clause, words)):
        name = headline(clause.body)[0]
    numbered = clause.line.source[:1].isdigit()
    if clause.line.bullet and not (keys or numbered or is_proper(name)):
        name = ""
    if words.known(name) or words.field(name) or words.segments(name) or words.is_game(name):
        name = ""
    if words.kind(re.sub(" [IV]+$", "", name)):
        name = ""  # « Dextérité II ».
    proper = is_proper(name) and not any(words.field(w) in words.sections for w in name.split())
    return _Seen(clause, frozenset(keys), name, proper or bool(name and clause.field == "title"))


def _leads(clause: Clause, words: Words) -> bool:
    """« Gaspard Roux — Force 4, Dextérité 3, Vigueur 3 »."""
    name, rest = headline(clause.body)
    if not name or any(sign.isdigit() for sign in name) or rated(name, words):
        return False
    return sum(words.is_attribute(item.name) for item in rated(rest, words)) >= 3


def _best_name(seen: list[_Seen], start: int, end: int) -> int | None:
    """A proper name rather than another, and at the top of a paragraph.

    A text's title may come before a proper name, and unknown headings after any other.
    """
    ranked = []
    for index in range(start, end):
        one = seen[index]
        if not one.name:
            continue
        ruled = index > 0 and seen[index - 1].clause.line.rule
        line = one.clause.line
        # Under a name comes a nickname or a trade.
        follows = index > start and seen[index - 1].proper and not one.clause.opening
        top = one.clause.opening or line.title
        order = index if one.proper or start else -index
        ranked.append((one.proper, ruled, top, not follows, order, index))
    return max(ranked)[-1] if ranked else None


def _start(
    seen: list[_Seen], gap: int, index: int, held: set[tuple[str, str]], words: Words
) -> int | None:
    """Where a new character starts, if the clause at `index` belongs to one."""
    ahead = set(seen[index].keys)
    for one in seen[index + 1 : index + _AHEAD]:
        if one.name or one.clause.line.opens or ("phrase", "name") in one.keys:
            break
        if any(kind == words.rated[0] for kind, _ in one.keys & ahead):
            break
        ahead |= one.keys
    again = ahead & held
    attributes = sum(kind == words.rated[0] for kind, _ in again)
    named = _best_name(seen, gap, index + 1)
    if named is not None:
        clause = seen[named].clause
        stands_out = (clause.opening or clause.line.title) and index - named < 3
        traits = sum(kind in words.rated for kind, _ in ahead)
        if seen[named].proper and (again or (stands_out and traits)):
            return named
        heading = any(words.field(word) in words.sections for word in seen[named].name.split())
        if stands_out and again and traits > 1 and not heading:
            return named
        if not heading and index - named < 3 and _starts_over(seen, named, index, held, words):
            return named
        if attributes > 1 or any(kind == "phrase" for kind, _ in again):
            return named
    labelled = seen[index].clause.field in ("name", "first_name")
    if labelled and ("phrase", "name") not in held and seen[index].clause.field == "name":
        # The character before was named by a headline.
        first = slug(seen[0].name).split("_")[0]
        other = first and first not in slug(seen[index].clause.body)
        if other and any(kind in words.rated for kind, _ in ahead):
            return index
    if labelled and (attributes or ("phrase", "name") in again or len(again) > 1):
        return index
    if attributes > 2 and seen[index].keys & held:
        return index
    return None


def _starts_over(
    seen: list[_Seen], named: int, index: int, held: set[tuple[str, str]], words: Words
) -> bool:
    """Whether the attributes right under a name belong to a new sheet."""
    attributes = {key for key in seen[index].keys if key[0] == words.rated[0]}
    if attributes & held:
        return True
    # A sheet gives its attributes before its skills.
    late = bool(attributes) and any(kind == words.rated[1] for kind, _ in held)
    return late and (seen[named].proper or seen[named - 1].clause.line.rule)


def _block(seen: list[_Seen], words: Words) -> Block:
    traits = (n for n, one in enumerate(seen) if any(kind in words.rated for kind, _ in one.keys))
    first = next(traits, len(seen) - 1)
    # What stands under a heading belongs to it.
    headed = (n for n, one in enumerate(seen[:first]) if one.clause.field in words.sections)
    named = _best_name(seen, 0, next(headed, first + 1))
    if any(one.clause.field == "name" and one.clause.body for one in seen[: first + 1]):
        named = None
    strangers = frozenset(
        n
        for n in range(first + 1, len(seen) - 1)
        if seen[n].name
        and not any(words.field(word) or words.kind(word) for word in seen[n].name.split())
        and any(kind in words.rated[:2] for kind, _ in seen[n + 1].keys)
    )
    return Block([one.clause for one in seen], named, strangers)
