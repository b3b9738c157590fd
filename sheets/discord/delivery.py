"""The sender's work in the database: a short transaction before each request, and one after.

Between the two, a claim on the webhook keeps other workers off that table. It lapses by itself, in
case its worker is killed.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models.functions import Greatest
from django.utils import timezone

from rules.draft import new_id
from sheets.access.pages import readable_pages
from sheets.access.seats import onlooker
from sheets.campaign.models import Dispatch, Picture, Webhook
from sheets.discord import pruning, webhooks, wording
from sheets.discord.addresses import Address
from sheets.discord.calls import Answer, Call
from sheets.discord.outbox import tell_gms
from sheets.storage.locks import lock_table
from sheets.tables.models import Table

CLAIM = timedelta(minutes=1)
FIRST_RETRY, LAST_RETRY = 2.0, 120.0
"""In seconds. The wait doubles at each failure."""


@dataclass(frozen=True)
class Errand:
    table: str
    claim: str
    dispatch: int
    revision: int
    call: Call


def waiting() -> dict[str, datetime]:
    """The tables that have something to send, and from when they may."""
    found = Webhook.objects.filter(pk__in=Dispatch.objects.filter(pending=True).values("webhook"))
    return dict(found.annotate(due=Greatest("busy_until", "retry_at")).values_list("table", "due"))


@transaction.atomic
def take(table_id: str) -> Errand | None:
    """Claim the table's next request, unless it has none or must wait."""
    table, now = lock_table(table_id), timezone.now()
    webhook = Webhook.objects.filter(table=table_id, busy_until__lte=now, retry_at__lte=now).first()
    if table is None or webhook is None:
        return None
    queue = webhook.dispatches.filter(pending=True).order_by("place")
    queue.filter(withdrawn=True, message="").delete()  # At once: there may be hundreds.
    if queue.exists() and webhooks.is_orphaned(webhook):
        webhooks.stop(webhook, webhooks.ORPHANED)
        return None
    while dispatch := queue.first():
        call = _call(table, webhook, dispatch)
        if call is None:
            _close(dispatch)
            continue
        webhook.claim, webhook.busy_until = new_id(), now + CLAIM
        webhook.save(update_fields=["claim", "busy_until"])
        return Errand(table_id, webhook.claim, dispatch.pk, dispatch.revision, call)
    return None


def _call(table: Table, webhook: Webhook, dispatch: Dispatch) -> Call | None:
    """None if there is nothing to ask of Discord, such as for a roll undone before it left."""
    address = Address(webhook.number, webhook.token, webhook.thread)
    if dispatch.kind == Dispatch.PAGE and not dispatch.withdrawn:
        # However a page has stopped being public, it does not leave.
        public = readable_pages(onlooker(table)).filter(pk=dispatch.subject)
        dispatch.withdrawn = not public.exists()
    if dispatch.message and dispatch.withdrawn:
        return Call("DELETE", address, dispatch.message)
    if dispatch.message:
        return Call("PATCH", address, dispatch.message, wording.as_it_leaves(dispatch))
    if dispatch.posted or dispatch.withdrawn or dispatch.struck:
        return None
    image = b""
    if dispatch.picture:
        picture = Picture.objects.filter(pk=dispatch.picture, page=dispatch.subject).first()
        if picture is None:
            return None
        image = bytes(picture.image)
    return Call("POST", address, content=wording.as_it_leaves(dispatch), image=image)


def _close(dispatch: Dispatch) -> None:
    if dispatch.withdrawn or not dispatch.posted:
        dispatch.delete()
    else:
        dispatch.pending = False
        dispatch.save()


@transaction.atomic
def settle(errand: Errand, answer: Answer) -> None:
    lock_table(errand.table)
    webhook = Webhook.objects.filter(table=errand.table, claim=errand.claim).first()
    if webhook is None:
        return  # The GM has changed the address meanwhile, or the claim has lapsed.
    if answer.verdict == "stopped":
        webhooks.stop(webhook, answer.cause)
        return
    now, was_failing = timezone.now(), webhook.is_failing
    webhook.claim, webhook.busy_until = "", now + timedelta(seconds=answer.pause)
    dispatch = webhook.dispatches.filter(pk=errand.dispatch).first()
    if answer.verdict == "failed":
        seconds = min(FIRST_RETRY * 2 ** min(webhook.attempts, 10), LAST_RETRY)
        webhook.attempts, webhook.retry_at = webhook.attempts + 1, now + timedelta(seconds=seconds)
    elif answer.verdict != "limited":
        webhook.attempts = 0
        if dispatch:
            _record(dispatch, errand, answer)
    if answer.cause:
        webhook.failure, webhook.failed_at = answer.cause, now
    else:
        webhook.sent_at = now
    webhook.save()
    # Not for each message: the GM's screen would draw itself twice for each roll.
    if answer.cause or was_failing or (dispatch and dispatch.kind == Dispatch.TEST):
        tell_gms(webhook)


def _record(dispatch: Dispatch, errand: Errand, answer: Answer) -> None:
    if errand.call.method == "POST":
        dispatch.posted, dispatch.message = True, answer.message
    elif answer.verdict == "gone":
        dispatch.message = ""
    if errand.call.method == "DELETE":
        dispatch.delete()
    elif dispatch.revision == errand.revision:
        _close(dispatch)
    else:
        dispatch.save()  # It has changed on its way: the next request corrects it.
    pruning.forget_before(dispatch)


def release(claims: list[str]) -> None:
    """Of requests that a stopping server has given up, so that the next need not wait."""
    Webhook.objects.filter(claim__in=claims).update(claim="", busy_until=timezone.now())


def recover() -> None:
    """SQLite has one server, so any claim that it finds as it starts is a dead one's."""
    if connection.vendor == "sqlite":
        Webhook.objects.exclude(claim="").update(claim="", busy_until=timezone.now())
