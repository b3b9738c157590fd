"""A séance's title and summary, and what the players read of them."""

from django.http import Http404

from sheets.campaign.models import Seance
from sheets.story.drafting import outline
from sheets.tables.models import Table


def load(table: Table, number: int) -> Seance:
    """Unsaved, if the GM has written nothing for it."""
    if not 1 <= number <= table.seance:
        raise Http404
    stored = Seance.objects.filter(table=table, number=number).first()
    return stored or Seance(table=table, number=number)


def is_told(seance: Seance, table: Table) -> bool:
    """Whether its title is the players' to read. That of tonight's séance might spoil it."""
    return seance.given or seance.number < table.seance


def heading(number: int, title: str) -> str:
    return f"Séance {number} : {title}" if title else f"Séance {number}"


def given_text(seance: Seance) -> str:
    return seance.text.strip() if seance.given else ""


def for_players(seance: Seance, table: Table) -> str:
    """The GM's summary once it is given, and the draft until then."""
    return given_text(seance) or "\n".join(outline(table, seance.number).lines)
