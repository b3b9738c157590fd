"""What the GM does to a séance's title and summary. Call each under the table's lock."""

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import one_line
from sheets.campaign.models import Seance
from sheets.campaign.signals import summary_shared
from sheets.live.publishing import tell
from sheets.story import previously, seances
from sheets.story.drafting import outline

LONGEST_TITLE = 120


def store(seance: Seance) -> None:
    seance.save()
    # Players are not even told that the GM is typing something that they may not read.
    _tell(seance, everyone=seance.given)


def _tell(seance: Seance, *, everyone: bool) -> None:
    tell([f"{seance.table_id}:{'all' if everyone else 'gm'}"], seance.table_id)
    if everyone:
        previously.refresh(seance.table_id)


def rename(seance: Seance, title: str) -> None:
    seance.title = one_line(title)
    if len(seance.title) > LONGEST_TITLE:
        length = len(seance.title)
        raise Refusal(f"Ce titre fait {length} caractères : la limite est de {LONGEST_TITLE}.")
    seance.save()
    _tell(seance, everyone=seances.is_told(seance, seance.table))


def missing(seance: Seance, lines: list[str]) -> list[str]:
    return [line for line in lines if line not in seance.text]


def add(seance: Seance, lines: list[str]) -> bool:
    """Put the lines that the summary lacks after what the GM wrote. False if it has them all."""
    new = missing(seance, lines)
    if not new:
        return False
    text = "\n".join([seance.text.rstrip(), *new]).lstrip("\n")
    seance.write(text, str(seance.version), "", new_id())
    store(seance)
    return True


def give(seance: Seance) -> None:
    """With no text of the GM's, the draft becomes the summary. A second tap does nothing."""
    if seance.given:
        return
    if not seance.text.strip() and not add(seance, outline(seance.table, seance.number).lines):
        raise Refusal("Ce résumé est vide : écrivez quelques lignes avant de le donner.")
    seance.given = True
    store(seance)
    previously.announce(seance.table, seance.number)
    summary_shared.send(Seance, seance=seance)


def take_back(seance: Seance) -> None:
    if seance.given:
        seance.given = False
        seance.save()
        _tell(seance, everyone=True)
