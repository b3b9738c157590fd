"""Why an undo is refused, and the two ways on: undo what is in the way too, or mend by hand."""

from django.urls import reverse

from rules.changes import Outdated
from rules.errors import Refusal
from rules.records import Sheet
from rules.text import count, listing, shorten
from sheets.common.games import ADVANCEMENT, SHEET
from sheets.common.impasses import Impasse, Way
from sheets.journal.models import Change, Entry
from sheets.journal.reading import Reader

_NAMED = 3
_LISTED = 30
_TABS = {"progression": ADVANCEMENT, "fiche": SHEET}


def in_the_way(
    reader: Reader, entry: Entry, rows: list[Change], others: list[Entry], token: str
) -> Impasse:
    """With no `token`, this reader may not undo them all. Only those that they read are named."""
    seen = [one for one in reversed(others) if reader.sees(one, one.changes.all())]
    named = [f"« {shorten(one.sentence, 120)} »" for one in seen]
    ways = _by_hand(reader, entry, rows)
    lines = []
    if len(named) > _NAMED:
        lines = named[:_LISTED]
        if len(named) > _LISTED:
            lines.append(f"Et {count(len(named) - _LISTED, 'autre')}.")
        named = [f"ces {len(named)} actions"]

    if token:
        url = f"{reverse('undo', args=[entry.ref])}?ensemble={token}"
        ways.insert(0, Way(f"Annuler les {len(others) + 1} ensemble", url, posts=True))
        message = f"Impossible d’annuler cela seul. Annulez d’abord {listing(named)}."
    else:
        advice = "Corrigez à la main." if reader.seat.is_arbiter else "Voyez avec le MJ."
        what = f"{listing(named)} en dépend{'ent' * (len(seen) > 1)}"
        message = (
            f"Impossible d’annuler : {what if seen else 'une autre action en dépend'}. {advice}"
        )
    return Impasse(message, lines + _what_it_did(reader, entry, rows), ways)


def uncertain(reader: Reader, entry: Entry, rows: list[Change], cause: Refusal) -> Impasse:
    message = str(cause) if isinstance(cause, Outdated) else f"Impossible d’annuler. {cause}"
    return Impasse(message, _what_it_did(reader, entry, rows), _by_hand(reader, entry, rows))


def _what_it_did(reader: Reader, entry: Entry, rows: list[Change]) -> list[str]:
    details = reader.line(entry, rows).details
    return [f"Ce que vous vouliez annuler : {' ; '.join(details)}."] if details else []


def _by_hand(reader: Reader, entry: Entry, rows: list[Change]) -> list[Way]:
    """A link to the page where what the entry changed can be set."""
    seat = reader.seat
    changed = [row for row in rows if row.kind == Sheet.record_kind and not row.empty]
    characters = [seat.world.character(row.record) for row in changed]
    own = [one for one in characters if one and (seat.is_gm or one.owner_id == seat.user.pk)]
    if len(own) == 1 or (own and not seat.is_gm):
        tab = _TABS.get(entry.topic)
        url = own[0].get_absolute_url()
        if tab and tab in seat.app.tabs and own[0].stage == "play":
            url = reverse("character-tab", args=[own[0].pk, tab.id])
    elif seat.is_gm:
        url = seat.place.get_absolute_url()
    else:
        return []
    return [Way("Corriger à la main", url)]
