"""A table's webhook, from pasted to removed. Call all of it under the table's lock."""

from django.db import transaction
from django.utils import timezone

from rules.errors import Refusal
from sheets.access.seats import Seat
from sheets.campaign.models import Dispatch, Webhook
from sheets.discord import wording
from sheets.discord.addresses import Address
from sheets.discord.bell import bell
from sheets.discord.outbox import NOTICE, Outbox, gms, tell_gms, warn_gms
from sheets.journal import replies
from sheets.tables.models import Table

KINDS = {
    Dispatch.ROLL: "Les jets publics",
    Dispatch.PAGE: "Les pages montrées à tous",
    Dispatch.TURN: "Les tours de combat",
    Dispatch.SUMMARY: "Le résumé de la séance",
}
ORPHANED = "La personne qui a collé cette adresse n’est plus MJ de la table."


def connect(seat: Seat, address: Address) -> None:
    table, kinds = seat.place, [Dispatch.ROLL, Dispatch.PAGE, Dispatch.SUMMARY]
    old = Webhook.objects.filter(table=table).first()
    if old and Address(old.number, old.token, old.thread) == address:
        # It keeps its messages, which can thus still be corrected.
        old.author = seat.user
        old.save(update_fields=["author"])
        tell_gms(old)
        return
    if old:
        kinds = old.kinds
        remove(old)
    webhook = Webhook.objects.create(table=table, author=seat.user, kinds=kinds, **vars(address))
    Table.objects.filter(pk=table.pk).update(on_discord=True)
    tell_gms(webhook)


def choose(webhook: Webhook, kinds: list[str]) -> None:
    if not set(kinds) <= set(KINDS):
        raise Refusal("Ce choix n’existe pas. Rechargez la page.")
    webhook.kinds = [kind for kind in KINDS if kind in kinds]
    webhook.save(update_fields=["kinds"])
    outbox = Outbox(webhook)
    for kind in set(KINDS) - set(kinds):
        outbox.withdraw(outbox.standing(kind, posted=False))
    tell_gms(webhook)


def send_test(webhook: Webhook) -> None:
    """It takes its turn, and has what waits before it tried again at once."""
    if webhook.stopped:
        raise Refusal("Les envois sont arrêtés : collez une nouvelle adresse.")
    outbox = Outbox(webhook)
    if not outbox.standing(Dispatch.TEST, pending=True).exists():
        outbox.standing(Dispatch.TEST).delete()
        outbox.add(Dispatch.TEST, "", content=wording.test(webhook.table.name))
    webhook.retry_at = timezone.now()
    webhook.save(update_fields=["retry_at"])
    transaction.on_commit(bell.ring)
    tell_gms(webhook)


def remove(webhook: Webhook) -> None:
    Table.objects.filter(pk=webhook.table_id).update(on_discord=False)
    replies.retract(webhook.table, gms(webhook), NOTICE)
    webhook.delete()


def is_orphaned(webhook: Webhook) -> bool:
    """A former GM must not go on following the table from their own channel."""
    return webhook.author_id not in gms(webhook)


def stop(webhook: Webhook, cause: str) -> None:
    """For good: only pasting an address starts it again."""
    webhook.dispatches.all().delete()
    webhook.token = webhook.claim = ""
    webhook.save(update_fields=["token", "claim"])
    Table.objects.filter(pk=webhook.table_id).update(on_discord=False)
    warn_gms(webhook, cause, "Discord ne reçoit plus rien")
