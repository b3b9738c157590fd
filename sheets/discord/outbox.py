"""Writing to a table's outbox. Call all of it under the table's lock."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from sheets.campaign.models import Dispatch, Webhook
from sheets.discord.bell import bell
from sheets.journal import replies
from sheets.live.publishing import tell
from sheets.tables.models import Membership, Table

MOST_WAITING = 500
NOTICE = "discord"
_FULL = f"{MOST_WAITING} messages attendaient déjà : les suivants ne sont pas envoyés."


class Outbox:
    def __init__(self, webhook: Webhook) -> None:
        self.webhook = webhook

    @classmethod
    def of(cls, table: Table) -> "Outbox | None":
        if not table.on_discord:
            return None
        webhook = Webhook.objects.filter(table=table).first()
        if webhook is None or webhook.stopped:
            # It has gone with its author's account.
            Table.objects.filter(pk=table.pk).update(on_discord=False)
            return None
        return cls(webhook)

    def wants(self, kind: str) -> bool:
        """For new messages. Those that have left are corrected whatever the GM now chooses."""
        return bool(settings.DISCORD_ORIGIN) and kind in self.webhook.kinds

    def standing(self, kind: str, **filters: Any) -> QuerySet[Dispatch]:
        found = self.webhook.dispatches.filter(kind=kind, withdrawn=False, **filters)
        return found.order_by("pk")

    def add(self, kind: str, subject: str, **fields: str) -> None:
        if self.webhook.dispatches.filter(pending=True).count() >= MOST_WAITING:
            if self.webhook.failure != _FULL:
                warn_gms(self.webhook, _FULL)
            return
        self.webhook.dispatches.create(kind=kind, subject=subject, place=self._place(), **fields)
        transaction.on_commit(bell.ring)

    def revise(self, dispatch: Dispatch, **fields: object) -> None:
        """One that still waits keeps its place, and leaves as it now reads."""
        if all(getattr(dispatch, name) == value for name, value in fields.items()):
            return
        vars(dispatch).update(fields)
        if not dispatch.pending:
            dispatch.pending, dispatch.place = True, self._place()
        dispatch.revision += 1
        dispatch.save()
        transaction.on_commit(bell.ring)

    def withdraw(self, dispatches: Sequence[Dispatch] | QuerySet[Dispatch]) -> None:
        """Their rows are the sender's to delete: one of them may be on its way."""
        for dispatch in dispatches:
            self.revise(dispatch, withdrawn=True, content="", picture="")

    def rewrite(
        self, kind: str, subject: str, texts: Sequence[str], pictures: Sequence[str] = ()
    ) -> None:
        """Make the messages about one subject read so, with as few changes as will do."""
        rows = list(self.standing(kind, subject=subject))
        written = [row for row in rows if not row.picture]
        for row, text in zip_longest(written, texts):
            if text is None:
                self.withdraw([row])
            elif row is not None:
                self.revise(row, content=text)
            elif self.wants(kind):
                self.add(kind, subject, content=text)
        self.withdraw([row for row in rows if row.picture and row.picture not in pictures])
        known = {row.picture for row in rows}
        for picture in pictures:
            if picture not in known and self.wants(kind):
                self.add(kind, subject, picture=picture)

    def _place(self) -> int:
        last: int | None = self.webhook.dispatches.aggregate(last=Max("place"))["last"]
        return (last or 0) + 1


def gms(webhook: Webhook) -> list[str]:
    found = Membership.objects.filter(table=webhook.table_id, is_gm=True)
    return list(found.values_list("user", flat=True))


def warn_gms(webhook: Webhook, cause: str, heading: str = "Discord n’a pas tout reçu") -> None:
    """Of messages that will never leave, and so on every page, until they close the notice."""
    webhook.failure, webhook.failed_at = cause, timezone.now()
    webhook.save(update_fields=["failure", "failed_at"])
    link = reverse("discord", args=[webhook.table_id])
    replies.notify(webhook.table, gms(webhook), NOTICE, "refused", heading, cause, link)


def tell_gms(webhook: Webhook) -> None:
    tell([f"{webhook.table_id}:gm"], webhook.table_id)
