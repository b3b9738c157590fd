"""Prerequisites and modifiers as people write them: in a French phrase, or in a form's rows."""

import re
from collections.abc import Mapping, Sequence

from rules.errors import Refusal
from rules.modifiers import Modifier, TargetLabels, Wording
from rules.prerequisites import Requirement
from rules.state import Json
from rules.text import one_line, shorten, signed

_LONGEST = 2000
_DEEPEST = 10
_GONE = "Trait absent du catalogue"
_TOKEN = re.compile(r'«[^»]*»|"[^"]*"|[(),;]|[^\s(),;«"]+')
_AND, _OR, _NOT = ("et", ",", ";"), ("ou",), ("sans", "pas", "ni")
_MODIFIER = re.compile(
    r"(?P<target>.+?) ?:? ?(?:(?P<amount>[+−-] ?[0-9]{1,5})|[÷/] ?(?P<divisor>[0-9]{1,5}))"
    r"(?P<per_level> par (?:niveau|point))?(?:,? \((?P<aside>.+)\)|,? (?P<when>.+))?",
    re.IGNORECASE,
)
LINKS = {"et": "et", "ou": "ou", "sans": "et sans"}
"""How a row of a form joins the row above. « ou » binds tighter than « et »."""


def requirement(text: str) -> Json:
    """Read « Force 2 et (Astuce 3 ou Calme 3) et sans Géant ». Quotes keep a name whole."""
    tokens = _TOKEN.findall(one_line(text))[::-1]
    try:
        if len(text) > _LONGEST:
            raise ValueError
        found = _joined(tokens, "all", 0)
        if tokens:
            raise ValueError
    except ValueError:
        raise Refusal(
            f"« {shorten(one_line(text))} » est illisible. Écrivez par exemple : "
            "Force 2 et (Astuce 3 ou Calme 3) et sans Géant."
        ) from None
    return found


def _joined(tokens: list[str], key: str, depth: int) -> Json:
    parts = []
    while True:
        parts.append(_joined(tokens, "any", depth) if key == "all" else _single(tokens, depth))
        if not tokens or tokens[-1].lower() not in (_AND if key == "all" else _OR):
            return _one_or(key, parts)
        tokens.pop()


def _single(tokens: list[str], depth: int) -> Json:
    if not tokens or depth > _DEEPEST:
        raise ValueError
    if tokens[-1].lower() in _NOT:
        tokens.pop()
        return {"none": [_single(tokens, depth + 1)]}
    if tokens[-1] == "(":
        tokens.pop()
        inner = _joined(tokens, "all", depth + 1)
        if not tokens or tokens.pop() != ")":
            raise ValueError
        return inner
    words = []
    while tokens and tokens[-1].lower() not in (*_AND, *_OR, "(", ")"):
        words.append(tokens.pop())
    if not words:
        raise ValueError
    if len(words) > 1 and re.fullmatch("[0-9]{1,5}", words[-1]):
        return {"trait": " ".join(words[:-1]), "min": int(words[-1])}
    return {"trait": " ".join(words)}


def _one_or(key: str, parts: list[Json]) -> Json:
    return parts[0] if len(parts) == 1 else {key: parts}


def requirement_phrase(found: Requirement) -> str:
    """A phrase that `requirement` reads back."""
    if found.trait:
        return found.trait if found.min == 1 else f"{found.trait} {found.min}"
    parts = [
        requirement_phrase(part) if part.trait else f"({requirement_phrase(part)})"
        for part in found.all or found.any or found.none
    ]
    if found.none:
        return " et ".join(f"sans {part}" for part in parts)
    return (" et " if found.all else " ou ").join(parts)


def requirement_of_rows(rows: Sequence[Mapping[str, str]]) -> Json | None:
    """Each row has a `link`, a `trait` and a `min`. Rows with no trait are spare."""
    clauses: list[tuple[str, list[Json]]] = []
    for number, row in enumerate(rows, start=1):
        if not row.get("trait", "").strip():
            continue
        single = {"trait": row["trait"], "min": row.get("min", "").strip() or 1}
        try:
            Requirement.parse(single)
        except Refusal as refusal:
            raise Refusal(f"ligne {number} : {refusal}") from None
        if row.get("link") == "ou" and clauses:
            clauses[-1][1].append(single)
        else:
            clauses.append(("none" if row.get("link") == "sans" else "any", [single]))
    parts = [{key: some} if key == "none" else _one_or(key, some) for key, some in clauses]
    return _one_or("all", parts) if parts else None


def requirement_rows(found: Requirement) -> list[dict[str, str]] | None:
    """The reverse; None for a prerequisite nested too deep for rows."""
    rows = []
    for clause in found.all or (found,):
        for index, single in enumerate(clause.any or clause.none or (clause,)):
            if not single.trait:
                return None
            link = "ou" if index else "sans" if clause.none else "et"
            rows.append({"link": link, "trait": single.trait, "min": str(single.min)})
    return rows


def modifier(text: str) -> Json:
    """Read « Initiative +1 par niveau », « Vitesse ÷2 » or « Perception +2 dans le noir »."""
    found = _MODIFIER.fullmatch(one_line(text)) if len(text) <= _LONGEST else None
    if not found:
        raise Refusal(
            f"« {shorten(one_line(text))} » est illisible. Écrivez la cible, puis le bonus avec "
            "son signe, par exemple : Initiative +1 par niveau."
        )
    return {
        "target": found["target"],
        "amount": int((found["amount"] or "0").replace("−", "-").replace(" ", "")),
        "divisor": int(found["divisor"] or 1),
        "per_level": bool(found["per_level"]),
        "when": found["aside"] or found["when"] or "",
    }


def modifier_phrase(found: Modifier, targets: Mapping[str, str]) -> str:
    """« Initiative +1 par niveau », « Vitesse ÷2 » or « Investigation +2 (dans le noir) »."""
    words = [targets.get(found.target) or found.target.replace("_", " ").capitalize()]
    if found.amount:
        words.append(signed(found.amount))
        if found.per_level:
            words.append("par niveau")
    if found.divisor > 1:
        words.append(f"÷{found.divisor}")
    if found.when:
        words.append(f"({found.when})")
    return " ".join(words)


def shown_modifier(found: Modifier, targets: TargetLabels) -> str:
    """For a reader. Unlike `modifier_phrase`, it need not be read back."""
    target = targets.get(found.target, _GONE)
    sentence = ""
    if isinstance(target, Wording) and found.amount:
        sentence = target.gain if found.amount > 0 else target.loss
    if not sentence:
        return modifier_phrase(found, {found.target: str(target)})
    amount = str(abs(found.amount))
    if found.per_level:
        amount += " par niveau"
    worded = {found.target: sentence.format(n=amount)}
    return modifier_phrase(found.but(amount=0), worded)


def modifiers_phrase(entry: object, targets: TargetLabels) -> str:
    """All the modifiers of an entry of any kind; empty if it has none."""
    modifiers: Sequence[Modifier] = getattr(entry, "modifiers", ())
    return " ; ".join(shown_modifier(one, targets) for one in modifiers)
