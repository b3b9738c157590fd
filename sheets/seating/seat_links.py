"""One-use links to a guest's seat, for a lost phone or a server whose address has changed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from rules.errors import Refusal
from rules.text import of
from sheets.accounts.models import User
from sheets.journal import replies
from sheets.live.publishing import end_streams, tell
from sheets.storage.locks import lock_table
from sheets.tables.models import Membership, SeatLink, Table

LIFETIME = timedelta(hours=24)
MOVED = "adresse"
"""What the notice is about that tells a GM of the server's new address."""


def valid() -> QuerySet[SeatLink]:
    """A link dies as soon as its guest takes a password."""
    return SeatLink.objects.select_related("membership__user", "membership__table").filter(
        created__gt=timezone.now() - LIFETIME,
        membership__user__guest_of=F("membership__table"),
        membership__user__is_active=True,
    )


def issue(membership: Membership, author: User | None = None) -> None:
    if not _sign_out(membership.user):
        raise Refusal(f"{membership.user.name} a un mot de passe : sa place ne s’ouvre pas ainsi.")
    SeatLink.objects.filter(membership=membership).delete()
    SeatLink.objects.create(membership=membership, author=author)


def guests(table: Table) -> QuerySet[Membership]:
    seated = Membership.objects.filter(table=table, user__guest_of=table.pk, user__is_active=True)
    return seated.select_related("user").order_by("joined")


def issue_all(table: Table, author: User) -> None:
    """To each guest who has none. No phone is lost, so it is using a link that signs out."""
    for membership in guests(table).exclude(link__in=valid()):
        SeatLink.objects.filter(membership=membership).delete()
        SeatLink.objects.create(membership=membership, author=author)


@transaction.atomic
def use(link: SeatLink, instead_of: User | None = None) -> User:
    """`instead_of` is whoever was signed in on that device."""
    user = link.membership.user
    # `issue` takes the link and the user in the other order, under this same lock.
    lock_table(link.membership.table_id)
    if not SeatLink.objects.filter(pk=link.pk).delete()[0] or not _sign_out(user):
        raise Http404
    # Signing in notes it too, but only after the GM's page has fetched itself.
    User.objects.filter(pk=user.pk).update(last_login=timezone.now())
    if instead_of and instead_of != user:
        _warn_gms(link.membership, instead_of)
    tell([f"{link.membership.table_id}:gm"], link.membership.table_id)
    return user


def _warn_gms(seat: Membership, taker: User) -> None:
    gms = seat.table.memberships.filter(is_gm=True).values_list("user", flat=True)
    heading = f"La place {of(seat.user.name)} a été ouverte sur l’appareil {of(taker.name)}"
    page = reverse("reseat", args=[seat.table_id])
    text = "Si c’est une erreur, donnez-lui un nouveau code."
    replies.notify(seat.table, gms, seat.user_id, "asked", heading, text, page)


def _sign_out(guest: User) -> bool:
    """Sessions hold a hash of the password, so a new unusable one ends them all."""
    guest.set_unusable_password()
    changed = User.objects.filter(pk=guest.pk).exclude(guest_of="").update(password=guest.password)
    if changed:
        end_streams(user=guest.pk)
    return bool(changed)
