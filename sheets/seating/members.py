"""Who sits at a table. Every change ends the table's streams, which then authorise anew."""

from django.db import transaction
from django.http import Http404

from rules.errors import Refusal
from sheets.accounts.models import User
from sheets.characters import bin
from sheets.characters.models import Character
from sheets.journal import arrivals
from sheets.journal.models import Change, Entry
from sheets.journal.perform import locked
from sheets.live.publishing import end_streams
from sheets.tables.access import Seat, load_table
from sheets.tables.models import Membership, Table


@transaction.atomic
def join(user: User, table: Table) -> None:
    if user.is_guest and user.guest_of != table.pk:
        raise Refusal("Sans mot de passe, on ne s’assoit qu’à une table. Choisissez-en un d’abord.")
    if Membership.objects.get_or_create(table=table, user=user)[1]:
        end_streams(scope=table.pk)
    if user.is_guest:
        # The GM can reopen a guest's seat, which must then hold nothing from outside the table.
        for id in Character.objects.filter(owner=user, table=None).values_list("pk", flat=True):
            arrivals.seat_character(user, id, table.pk)


def member(seat: Seat, user: str) -> Membership:
    found = Membership.objects.select_related("user").filter(table=seat.place, user_id=user).first()
    if found is None:
        raise Http404
    return found


def remove(seat: Seat, membership: Membership) -> None:
    """The member leaves with their characters. Call it, like what follows, under the lock."""
    if membership.is_gm and not _other_gms(membership):
        raise Refusal("Une table garde un MJ : passez d’abord la main, ou fermez la table.")
    for character in Character.objects.filter(table=seat.place, owner=membership.user):
        arrivals.unseat_character(seat, character)
    membership.delete()
    end_streams(scope=seat.scope)


def set_role(seat: Seat, membership: Membership, *, gm: bool) -> None:
    if gm and membership.user.is_guest:
        raise Refusal(f"{membership.user.name} doit d’abord choisir un mot de passe.")
    if not gm and not _other_gms(membership):
        raise Refusal("Une table garde un MJ : nommez-en d’abord un autre.")
    Membership.objects.filter(pk=membership.pk).update(is_gm=gm)
    end_streams(scope=seat.scope)


def close(seat: Seat) -> None:
    """Release the players' characters with their histories, and delete all the rest."""
    for character in Character.objects.filter(table=seat.place).exclude(owner=None):
        arrivals.unseat_character(seat, character)
    bin.destroy(Character.with_deleted.filter(table=seat.place))
    changes = Change.objects.filter(entry__table=seat.place)
    (changes.filter(character=None) | changes.filter(audience="gm")).delete()
    Entry.objects.filter(table=seat.place, changes=None).delete()
    end_streams(scope=seat.scope)
    seat.place.delete()


def withdraw(user: User, table: str) -> None:
    """Leave a table for good: it passes to a co-GM if the user was its GM, or else closes."""
    with locked(lambda: load_table(user, table)) as seat:
        membership = member(seat, user.pk)
        if membership.is_gm and not _other_gms(membership):
            close(seat)
        else:
            remove(seat, membership)


def _other_gms(membership: Membership) -> bool:
    gms = Membership.objects.filter(table=membership.table_id, is_gm=True)
    return gms.exclude(pk=membership.pk).exists()
