"""Who may read which page of the Dossier."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from sheets.access.seats import Seat
from sheets.campaign.models import Page, Showing
from sheets.tables.models import GRACE


def readable_pages(seat: Seat) -> QuerySet[Page]:
    """Their text may still hold passages that only the GM reads."""
    pages = Page.objects.filter(table=seat.place, deleted=None)
    if seat.is_gm:
        return pages
    shown = Showing.objects.filter(Q(user=None) | Q(user=seat.user.pk), page__table=seat.place)
    return pages.filter(Q(of_group=True) | Q(on_screen=True) | Q(pk__in=shown.values("page")))


def binned_pages(seat: Seat) -> QuerySet[Page]:
    """The deleted pages that this user may restore."""
    pages = Page.objects.filter(table=seat.place, deleted__gt=timezone.now() - GRACE)
    if seat.is_gm:
        return pages
    return pages.filter(of_group=True, author=seat.user.pk)


def may_delete(seat: Seat, page: Page) -> bool:
    return seat.is_gm or (page.of_group and page.author_id == seat.user.pk)


def may_write(seat: Seat, page: Page) -> bool:
    return seat.is_gm or page.of_group
