"""Showing a page and taking it back. Call these under the table's lock."""

from sheets.campaign import signals
from sheets.campaign.models import Page, Showing
from sheets.common.addresses import address
from sheets.dossier.readers import Readers
from sheets.journal import replies
from sheets.journal.models import Reply
from sheets.live.publishing import tell

NOTICE = "shown-page"


def topics(page: Page) -> list[str]:
    """The streams of those who may read it. No other must even hear that something changed."""
    users = list(Showing.objects.filter(page=page).values_list("user", flat=True))
    if page.of_group or page.on_screen or None in users:
        return [f"{page.table_id}:all"]
    return [f"{page.table_id}:{who}" for who in ["gm", *users]]


def show(page: Page, before: Readers, after: Readers) -> None:
    """A page that has been on the screen stays shown to all, and so in the séance's summary."""
    heard = topics(page)
    showings = Showing.objects.filter(page=page)
    tonight = {"seance": page.table.seance}
    if after.everyone:
        showings.get_or_create(page=page, user=None, defaults=tonight)
    else:
        # Those who keep a page that all had keep it under the séance in which they got it.
        since = showings.filter(user=None).values("seance", "at").first()
        showings.exclude(user__in=after.ids).delete()
        for user in after.ids:
            showings.get_or_create(page=page, user_id=user, defaults=dict(since or tonight))
        retract(page, keep=after.ids)
    if after.screen:
        Page.objects.filter(table=page.table_id, on_screen=True).update(on_screen=False)
    page.on_screen = after.screen
    page.save(update_fields=["on_screen"])
    if not page.of_group:
        link = address("dossier-page", page.table_id, page.pk)
        heading = "Le MJ vous montre une page"
        newcomers = after.ids - before.ids
        replies.notify(page.table, newcomers, page.pk, NOTICE, heading, page.title, link)
    tell({*heard, *topics(page)}, page.pk)
    if after.everyone and not before.everyone:
        signals.page_shown.send(Page, page=page)
    if before.everyone and not after.everyone:
        signals.page_withdrawn.send(Page, page=page)


def retract(page: Page, keep: set[str]) -> None:
    """Its notices bear its title. Even a former member's goes, since they may come back."""
    notices = Reply.objects.filter(table=page.table_id, prompt=page.pk).exclude(user__in=keep)
    replies.retract(page.table, notices.values_list("user", flat=True), page.pk)
