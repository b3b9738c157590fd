"""The XP history: what can be refunded, and how a full one makes room."""

from rules.dots.state import MAX_XP_LINES, XpLine
from rules.draft import new_id

History = tuple[XpLine, ...]

_FOLDED_AT_ONCE = 500
_LARGEST_LINE = 99_999


def refundable(history: History) -> list[XpLine]:
    refunded = {line.rembourse for line in history}
    return [line for line in history if line.achat and line.ref not in refunded]


def with_room(history: History) -> History:
    """A history with the same balance, and room for another line.

    In a full one, old lines give way to one that carries their sum over. A purchase goes with its
    refund. One that can still be refunded goes only when nothing else is left to fold.
    """
    if len(history) < MAX_XP_LINES:
        return history
    standing = {line.ref for line in refundable(history)}
    oldest = [place for place, line in enumerate(history) if line.ref not in standing]
    if len(oldest) < _FOLDED_AT_ONCE // 10:
        oldest = list(range(len(history)))
    places = set(oldest[:_FOLDED_AT_ONCE])
    purchases = {history[place].ref for place in places if history[place].achat}
    places |= {place for place, line in enumerate(history) if line.rembourse in purchases}
    kept = [line for place, line in enumerate(history) if place not in places]
    return (*_carried_over(sum(history[place].xp for place in places)), *kept)


def _carried_over(total: int) -> list[XpLine]:
    """One line, unless the sum is more than a line holds."""
    lines: list[XpLine] = []
    while total or not lines:
        part = max(-_LARGEST_LINE, min(_LARGEST_LINE, total))
        lines.append(
            XpLine(ref=new_id("report"), motif="Report des lignes plus anciennes", xp=part)
        )
        total -= part
    return lines
