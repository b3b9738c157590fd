"""The Dossier's list of pages. Folders are the GM's: a player's pages are sorted by séance."""

from dataclasses import dataclass
from datetime import datetime

from sheets.access.pages import readable_pages
from sheets.access.seats import Seat
from sheets.campaign.models import Page, Picture
from sheets.dossier.readers import Player, Readers, readers_of

GROUP = "Pages du groupe"


@dataclass(frozen=True)
class Listed:
    """All that the list says of a page."""

    id: str
    title: str
    heading: str
    standing: str
    icon: str
    created: datetime
    since: datetime | None = None
    readers: Readers | None = None
    """For the GM alone."""
    secret: bool = False


def listed(seat: Seat, players: list[Player]) -> list[Listed]:
    pages = readable_pages(seat).defer("text", "rival").prefetch_related("showings")
    pages = pages.order_by("created", "pk")
    if seat.is_gm:
        pictures = Picture.objects.filter(page__table=seat.place)
        illustrated = set(pictures.values_list("page", flat=True))
        return [_for_gm(page, players, page.pk in illustrated) for page in pages]
    # The order in which the GM wrote them is the GM's secret.
    return sorted((_for_player(seat, page) for page in pages), key=lambda one: one.created)


def _for_gm(page: Page, players: list[Player], illustrated: bool) -> Listed:
    readers = readers_of(page, players)
    if page.of_group:
        standing = "Tous la lisent et l’écrivent"
        if readers.screen:
            standing = readers.words
        return Listed(page.pk, page.title, GROUP, standing, "people", page.created, None, readers)
    return Listed(
        id=page.pk,
        title=page.title,
        heading=page.folder or "La campagne",
        standing=readers.words,
        icon="image" if illustrated else "sheet",
        created=page.created,
        since=max((one.at for one in page.showings.all()), default=None),
        readers=readers,
        secret=not (readers.everyone or readers.players),
    )


def _for_player(seat: Seat, page: Page) -> Listed:
    if page.of_group:
        standing = "Tous la lisent et l’écrivent"
        return Listed(page.pk, page.title, GROUP, standing, "people", page.created)
    theirs = [one for one in page.showings.all() if one.user_id in (None, seat.user.pk)]
    standing = "Montrée à tous"
    if theirs and all(one.user_id for one in theirs) and not page.on_screen:
        standing = "Le MJ vous l’a montrée"
    if not theirs:
        return Listed(page.pk, page.title, "Sur l’écran partagé", standing, "sheet", page.created)
    first = min(theirs, key=lambda one: one.at)
    return Listed(page.pk, page.title, f"Séance {first.seance}", standing, "sheet", first.at)


def by_heading(pages: list[Listed]) -> list[tuple[str, list[Listed]]]:
    """The newest heading first, and the group's pages last."""
    groups: dict[str, list[Listed]] = {}
    for page in pages:
        groups.setdefault(page.heading, []).append(page)
    newest_first = list(groups.items())[::-1]
    return sorted(newest_first, key=lambda group: group[0] == GROUP)
