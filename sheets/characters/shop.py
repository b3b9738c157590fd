"""The XP page's order: a short lead of likely purchases, and the rest by group."""

from dataclasses import dataclass
from itertools import groupby

from rules.dots.market import Quote
from rules.dots.state import DotSheet

LEAD = 34
"""How many purchases lead the page, so that it holds in three screens of a phone."""
NEXT_GOALS = 6


@dataclass(frozen=True)
class Shelf:
    title: str
    quotes: list[Quote]

    @property
    def affordable(self) -> int:
        return sum(not quote.obstacle for quote in self.quotes)


def _is_owned(quote: Quote) -> bool:
    return quote.rated and quote.step.de > 0


def _needs_no_reading(quote: Quote, sheet: DotSheet) -> bool:
    """A first dot in a skill, or a speciality in a known one. A new atout has a text to read."""
    field, _, id = quote.step.cle.partition(".")
    if field == "specialites":
        return sheet.competence(id) > 0
    return field == "competences" and not _is_owned(quote)


def arrange(offers: list[Quote], quotes: list[Quote], sheet: DotSheet) -> dict[str, list[Shelf]]:
    """`quotes` are the `offers` with the balance taken into account. Each one shows once."""
    within_reach = [quote for quote in quotes if not quote.obstacle]
    too_dear = [
        quote
        for offer, quote in zip(offers, quotes, strict=True)
        if quote.obstacle and not offer.obstacle and _is_owned(quote)
    ]
    too_dear.sort(key=lambda quote: quote.price)
    wanted = {
        "Améliorer": [quote for quote in within_reach if _is_owned(quote)],
        "Apprendre": [quote for quote in within_reach if _needs_no_reading(quote, sheet)],
        "Bientôt à votre portée": too_dear[:NEXT_GOALS],
    }
    lead: list[Shelf] = []
    shown: list[Quote] = []
    for title, found in wanted.items():
        kept = found[: LEAD - len(shown)]
        if kept:
            lead.append(Shelf(title, kept))
            shown += kept
    rest = [quote for quote in quotes if quote not in shown]
    folded = [
        Shelf(group, sorted(found, key=lambda quote: (bool(quote.obstacle), not _is_owned(quote))))
        for group, found in groupby(rest, lambda quote: quote.group)
    ]
    return {"market_lead": lead, "market_rest": folded}
