"""« Précédemment… »: a notice on each player's pages, until they read it or close it."""

from typing import Any

from django.db.models import Max, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from rules.text import one_line, shorten
from sheets.access.seats import Seat
from sheets.campaign.models import Seance
from sheets.campaign.signals import page_shown, page_withdrawn, seance_ended, story_revised
from sheets.journal import replies
from sheets.journal.models import Reply
from sheets.live.publishing import tell
from sheets.story import seances
from sheets.tables.models import Membership, Table

_ABOUT = "seance-"
_HEADING = "Précédemment…"
_EXCERPT = 100


def _notices(table: str) -> QuerySet[Reply]:
    return Reply.objects.filter(table=table, prompt__startswith=_ABOUT)


def _players(table: Table) -> list[str]:
    return list(table.memberships.filter(is_gm=False).values_list("user", flat=True))


def _text(table: Table, number: int) -> str:
    """Empty where there is nothing to tell."""
    if not 1 <= number <= table.seance:
        return ""
    seance = seances.load(table, number)
    told = seances.for_players(seance, table) if seances.is_told(seance, table) else ""
    if not told:
        return ""
    return f"{seances.heading(number, seance.title)} — {shorten(one_line(told), _EXCERPT)}"


def announce(table: Table, number: int, users: list[str] | None = None) -> None:
    """To every player, unless `users` names some. It replaces that of any other séance."""
    users = _players(table) if users is None else users
    others = _notices(table.pk).filter(user__in=users).exclude(prompt=f"{_ABOUT}{number}")
    for about in set(others.values_list("prompt", flat=True)):
        replies.retract(table, users, about)
    text = _text(table, number)
    if text:
        link = reverse("seance", args=[table.pk, number])
        replies.notify(table, users, f"{_ABOUT}{number}", "news", _HEADING, text, link)


def served(seat: Seat, number: int) -> None:
    replies.served(seat, f"{_ABOUT}{number}")


def refresh(table_id: str) -> None:
    """Keep the open notices true. One that its reader has closed stays closed."""
    readers: dict[str, list[str]] = {}
    for about, user in _notices(table_id).values_list("prompt", "user"):
        readers.setdefault(about, []).append(user)
    for about, users in readers.items():
        table = Table.objects.get(pk=table_id)
        text = _text(table, int(about.removeprefix(_ABOUT)))
        if not text:
            replies.retract(table, users, about)
        elif _notices(table_id).filter(prompt=about).exclude(question=text).update(question=text):
            tell([f"{table_id}:{user}" for user in users], table_id)


@receiver(seance_ended)
def _on_end(table_id: str, **kwargs: Any) -> None:
    table = Table.objects.get(pk=table_id)
    announce(table, table.seance - 1)


@receiver(story_revised)
def _on_revision(table_id: str, **kwargs: Any) -> None:
    refresh(table_id)


@receiver([page_shown, page_withdrawn])
def _on_showing(page: Any, **kwargs: Any) -> None:
    refresh(page.table_id)


@receiver(post_save, sender=Membership)
def _on_joining(instance: Membership, created: bool, **kwargs: Any) -> None:
    """A newcomer, or someone who returns, gets the latest séance's."""
    if not created or instance.is_gm:
        return
    table = Table.objects.get(pk=instance.table_id)
    given = Seance.objects.filter(table=table, given=True, number__lte=table.seance)
    latest = max(table.seance - 1, given.aggregate(last=Max("number"))["last"] or 0)
    if latest:
        announce(table, latest, [instance.user_id])
