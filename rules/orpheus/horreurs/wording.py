"""What a Horreur does, in words, for the sheet and its PDF."""

from rules.dots.entries import ATTRIBUTS, COMPETENCES
from rules.orpheus.entries import Horreur
from rules.orpheus.state import OrpheusBook
from rules.text import count
from rules.wounds import SEVERITIES


def details(entry: Horreur, book: OrpheusBook) -> list[tuple[str, str]]:
    """Labelled lines, without those that the entry leaves blank."""
    lines = [("Effets", entry.effects), ("Jet", _roll(entry, book)), ("Dégâts", _damage(entry))]
    lines += [(count(points, "point"), text) for points, text in enumerate(entry.steps)]
    return [(label, text) for label, text in lines if text]


def _roll(entry: Horreur, book: OrpheusBook) -> str:
    chosen = ((ATTRIBUTS, entry.attribute), (COMPETENCES, entry.skill))
    text = " + ".join(book.get(kind, id).name for kind, id in chosen if id)
    if text and entry.roll_bonus:
        text += f", +{entry.roll_bonus} par point"
    if text and entry.resistance:
        text += f", contre {book.get(ATTRIBUTS, entry.resistance).name}"
    return text


def _damage(entry: Horreur) -> str:
    if not entry.severity:
        return ""
    parts = [SEVERITIES[entry.severity][1]]
    if entry.damage:
        parts.append(f"+{entry.damage}")
    if entry.damage_per_point:
        parts.append(f"+{entry.damage_per_point} par point")
    return ", ".join(parts)
