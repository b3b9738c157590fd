"""Reading modifiers as people type them: « Initiative +1, +2 en Sport (de nuit) ».

Only words in brackets are a condition. Any other word that is left over refuses the cell.
"""

import re

from rules.content.typed_requirements import LONGEST
from rules.content.vocabulary import OPEN, ROLLS, Vocabulary, quoted
from rules.errors import Refusal
from rules.files import figures
from rules.state import Json

_MINUS = re.escape(figures.MINUS)
_SIGNED = rf"(?P<sign>[+＋{_MINUS}]) ?(?P<size>[0-9]{{1,5}}(?![.,]?[0-9])|[{figures.FULL}]+)"
_AMOUNT = re.compile(rf"(?P<open>\( ?)?{_SIGNED}(?P<dice> ?dés?\b)?(?(open) ?\))", re.IGNORECASE)
_DIVISOR = re.compile(r" ?(?:[÷/]|divisée?s? par) ?([0-9]{1,5})(?![.,]?[0-9])", re.IGNORECASE)
_PER_LEVEL = re.compile(
    rf" ?(?P<open>\()?(?:par |/ ?)(?:(?:niveau|point|rang|niv)\b\.?|[{figures.FULL}])(?(open)\))",
    re.IGNORECASE,
)
_PER_LEVEL_AND_MORE = re.compile(r"^par (?:niveau|point) ?[,;] ?|[,;] ?par (?:niveau|point)$")
_NEXT = re.compile(r" ?(?:[,;\n][,;\s]*(?:et )?|(?:et|&) |\.?\s*$)", re.IGNORECASE)
_TOWARDS = re.compile(r"(?:à|aux?|en|sur|pour|de) (?:l[’']|l[ae] |les )?|d[’']", re.IGNORECASE)
_END_OF_TARGET = re.compile(
    rf" ?[(\[;\n]| ?(?:,| et) ?(?=[+＋{_MINUS}])|(?: par | ?/ ?)(?:niv|point)|\.?$", re.IGNORECASE
)
_ALWAYS = re.compile(r"permanente?|en permanence|toujours|passi(?:f|ve)", re.IGNORECASE)
_SIGNS_IN_A_NAME = re.compile(rf"[+×*<>;\n{figures.FULL}]|[{_MINUS}] *$")


def modifiers(text: str, words: Vocabulary = OPEN) -> list[Json]:
    rest = re.sub(r"[^\S\n]+", " ", text).strip()
    found = []
    while rest:
        one, left = _first(rest[:LONGEST], words)
        left += rest[LONGEST:]
        link = _NEXT.match(left)
        if not link:
            extra = re.split("[;\n]", left)[0]
            raise Refusal(
                f"après {quoted(rest.removesuffix(left))}, {quoted(extra)} est en trop. Une "
                "condition se met entre parenthèses, et deux modificateurs se séparent par une "
                "virgule."
            )
        found.append(one)
        rest = left[link.end() :]
    return found


def _first(text: str, words: Vocabulary) -> tuple[Json, str]:
    """The modifier that starts the text, and what follows it."""
    divisor = None
    if amount := _AMOUNT.match(text):
        target, rest = _target_after(text[amount.end() :].lstrip(" :"), words)
    else:
        start = _figure_start(text)
        target, rest = text[:start].rstrip(" :="), text[start:]
        if amount := _AMOUNT.match(rest):
            rest = rest[amount.end() :]
    if per_level := _PER_LEVEL.match(rest):
        rest = rest[per_level.end() :]
    # After a bonus, « /2 » could be a fraction.
    if not amount or rest.lstrip().startswith("÷"):
        divisor = _DIVISOR.match(rest)
    if divisor:
        rest = rest[divisor.end() :]
    spelt = target in words.targets.labels.values()
    if not target or not (amount or divisor) or (_SIGNS_IN_A_NAME.search(target) and not spelt):
        shown = quoted(re.split("[;\n]", text)[0] or text)
        raise Refusal(
            f"{shown} est illisible. Écrivez la cible, puis le bonus avec son signe, par "
            "exemple : Initiative +1 par niveau."
        )
    when, rest = _condition(rest)
    if shared := _PER_LEVEL_AND_MORE.search(when):
        per_level, when = shared, when.replace(shared[0], "", 1)
    head, bracket, aside = target.partition(" (")
    # « Perception (dans le noir) +2 », unless the brackets belong to the target's name.
    early = bracket and aside.endswith(")") and not when
    if early and words.targets.knows(head) and not words.targets.knows(target):
        target, when = head, aside[:-1]
    return {
        "target": _target(target, words, dice=bool(amount and amount["dice"])),
        "amount": _amount(amount) if amount else 0,
        "divisor": int(divisor[1]) if divisor else 1,
        "per_level": bool(per_level),
        "when": "" if _ALWAYS.fullmatch(when) else when,
    }, rest


def _figure_start(text: str) -> int:
    """A target's own brackets may hold figures: « prêt de points (degré 1 à 3) »."""
    depth = 0
    for place, letter in enumerate(text):
        if not depth and (_AMOUNT.match(text, place) or _DIVISOR.match(text, place)):
            return place
        depth += (letter == "(") - (letter == ")")
    return len(text)


def _target_after(text: str, words: Vocabulary) -> tuple[str, str]:
    """In « +2 aux jets de Perception (de nuit) »."""
    end = _END_OF_TARGET.search(text)
    assert end is not None
    target, rest = text[: end.start()], text[end.start() :]
    if not words.targets.knows(target) and (link := _TOWARDS.match(target)):
        target = target[link.end() :]
    return target, rest


def _target(word: str, words: Vocabulary, *, dice: bool) -> str:
    """Dice go to a trait's rolls. A bonus to an attribute itself would be worth more."""
    targets = words.targets
    rolls = ROLLS.match(word)
    if targets.open or not (dice or rolls) or (rolls and targets.knows(word)):
        return targets.id(word)
    name = word[rolls.end() :] if rolls else word
    if not targets.knows(name):
        return targets.id(word)
    id = targets.id(name)
    for start in ("Jets de ", "Jets d’"):
        if targets.knows(start + targets.labels.get(id, name)):
            return targets.id(start + targets.labels.get(id, name))
    if id in words.attributes and not ROLLS.match(targets.labels[id]):
        raise Refusal(
            f"dans ce jeu, un bonus sur {quoted(name)} change le trait, pas seulement ses jets. Si "
            f"c’est voulu, écrivez par exemple : {targets.labels[id]} +1."
        )
    return id


def _amount(found: re.Match[str]) -> int:
    size = found["size"]
    amount = int(size) if size.isdigit() else len(size)
    return -amount if found["sign"] in figures.MINUS else amount


def _condition(text: str) -> tuple[str, str]:
    if square := re.match(r",? ?\[([^\[\]]*[^\W\d][^\[\]]*)\]", text):
        return square[1].strip(), text[square.end() :]
    start = re.match(r",? ?\(", text)
    if not start:
        return "", text
    line = re.split(" ; |\n", text)[0]
    # Tablée writes a condition as it was typed, even with a bracket that does not close.
    if line.count("(") != line.count(")") and line.endswith(")"):
        return line[start.end() : -1].strip(), text[len(line) :]
    depth = 0
    for place, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if letter == ")" and not depth:
            when = text[start.end() : place].strip()
            # « Initiative +1 (+2) » gives a second figure, not a condition.
            if when and not re.search(r"[^\W\d]", when):
                break
            return when, text[place + 1 :]
    return "", text
