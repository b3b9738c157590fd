"""Prerequisites and modifiers put into French phrases, and into a form's rows."""

from collections.abc import Mapping, Sequence

from rules.content.typed_modifiers import modifiers
from rules.content.typed_requirements import one_or
from rules.content.typed_requirements import requirement as requirement  # Its released path.
from rules.content.vocabulary import OPEN, Vocabulary, quoted
from rules.errors import Refusal
from rules.modifiers import Modifier, TargetLabels, Wording
from rules.prerequisites import Requirement
from rules.state import Json
from rules.text import signed

_GONE = "Trait absent du catalogue"
LINKS = {"et": "et", "ou": "ou", "sans": "et sans"}
"""How a row of a form joins the row above. « ou » binds tighter than « et »."""


def requirement_phrase(found: Requirement, names: Mapping[str, str] | None = None) -> str:
    """A phrase that `requirement` reads back. A trait that `names` lacks is written as its id."""
    if found.trait:
        name = (names or {}).get(found.trait, found.trait)
        return name if found.min == 1 else f"{name} {found.min}"
    parts = [
        requirement_phrase(part, names) if part.trait else f"({requirement_phrase(part, names)})"
        for part in found.all or found.any or found.none
    ]
    if found.none:
        return "sans " + " ni ".join(parts)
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
    parts = [{key: some} if key == "none" else one_or(key, some) for key, some in clauses]
    return one_or("all", parts) if parts else None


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


def modifier(text: str, words: Vocabulary = OPEN) -> Json:
    """Read « Initiative +1 par niveau », « Vitesse ÷2 » or « Perception +2 (dans le noir) »."""
    found = modifiers(text, words)
    if len(found) != 1:
        raise Refusal(f"un seul modificateur est attendu, pas {quoted(text)}.")
    return found[0]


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
