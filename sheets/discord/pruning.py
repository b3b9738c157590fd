"""What an outbox forgets, and what it gives up."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.text import count
from sheets.campaign.models import Dispatch, Webhook
from sheets.discord.outbox import warn_gms
from sheets.storage.locks import lock_table

PATIENCE = timedelta(days=7)
MEMORY, MOST_REMEMBERED = timedelta(days=30), 2000
"""For how long, and for how many messages, a roll can still be corrected in the channel."""


def _forgettable() -> QuerySet[Dispatch]:
    """A page or a summary can be corrected for as long as it is shown."""
    kinds = (Dispatch.ROLL, Dispatch.TURN, Dispatch.TEST)
    return Dispatch.objects.filter(pending=False, kind__in=kinds)


def forget_before(latest: Dispatch) -> None:
    last = latest.place - MOST_REMEMBERED
    _forgettable().filter(webhook=latest.webhook_id, place__lte=last).delete()


def prune() -> None:
    now = timezone.now()
    _forgettable().filter(created__lt=now - MEMORY).delete()
    stale = Dispatch.objects.filter(pending=True, posted=False, created__lt=now - PATIENCE)
    _give_up(stale, f"après {PATIENCE.days} jours d’attente")


def after_restoring() -> int:
    """What waited in a backup has most likely left since. Returns how many messages that is."""
    waiting = Dispatch.objects.filter(pending=True)
    return _give_up(waiting, "à la restauration d’une sauvegarde, pour ne rien envoyer deux fois")


def _give_up(dispatches: QuerySet[Dispatch], when: str) -> int:
    """Deletions still go: they can only take away what should no longer be there."""
    dispatches, total = dispatches.filter(withdrawn=False), 0
    for id, table in set(dispatches.values_list("webhook", "webhook__table")):
        with transaction.atomic():
            lock_table(table)
            own = dispatches.filter(webhook=id)
            dropped, _ = own.filter(posted=False).delete()
            dropped += own.update(pending=False)
            if dropped:
                lost = count(dropped, "message abandonné", "messages abandonnés")
                warn_gms(Webhook.objects.get(pk=id), f"{lost} {when}.")
            total += dropped
    return total
