"""One-use links to a guest's seat, for a lost phone."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from rules.errors import Refusal
from sheets.accounts.models import User
from sheets.live.publishing import end_streams, tell
from sheets.storage.locks import lock_table
from sheets.tables.models import Membership, SeatLink

LIFETIME = timedelta(hours=24)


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


@transaction.atomic
def use(link: SeatLink) -> User:
    user = link.membership.user
    # `issue` takes the link and the user in the other order, under this same lock.
    lock_table(link.membership.table_id)
    if not SeatLink.objects.filter(pk=link.pk).delete()[0] or not _sign_out(user):
        raise Http404
    tell([f"{link.membership.table_id}:gm"], link.membership.table_id)
    return user


def _sign_out(guest: User) -> bool:
    """Sessions hold a hash of the password, so a new unusable one ends them all."""
    guest.set_unusable_password()
    changed = User.objects.filter(pk=guest.pk).exclude(guest_of="").update(password=guest.password)
    if changed:
        end_streams(user=guest.pk)
    return bool(changed)
