"""Who sits at a table. Every change ends the table's streams, which then authorise anew."""

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from rules.errors import Refusal
from sheets.access.seats import Seat, load_table
from sheets.accounts.models import User
from sheets.characters.models import Absence, Character
from sheets.journal import arrivals, departures
from sheets.journal.models import Change, Entry
from sheets.journal.perform import locked
from sheets.live.publishing import end_streams
from sheets.play import bin
from sheets.quotas import counts
from sheets.seating import links
from sheets.storage.definitions import forget
from sheets.storage.locks import lock_table, lock_user
from sheets.tables.models import Departure, FormerGame, Membership, Table


@transaction.atomic
def join(user: User, table: Table) -> list[str]:
    """A recent member gets their characters back. Returns what did not come back, in sentences."""
    current = lock_table(table.pk)
    if current is None:
        raise Refusal("Cette table vient de fermer.")
    user = lock_user(user.pk)
    if user.is_guest and user.guest_of != table.pk:
        raise Refusal("Sans mot de passe, on ne s’assoit qu’à une table. Choisissez-en un d’abord.")
    counts.check_member(table.pk, user)
    return departures.seat_member(Seat(user, current), user)


def member(seat: Seat, user: str) -> Membership:
    found = Membership.objects.select_related("user").filter(table=seat.place, user_id=user).first()
    if found is None:
        raise Http404
    return found


def remove(seat: Seat, membership: Membership) -> list[str]:
    """The member leaves with their characters. Call it, like what follows, under the lock.

    Returns what became of the table's links, in sentences.
    """
    if membership.is_gm and not _other_gms(membership):
        raise Refusal("Une table garde un MJ : passez d’abord la main, ou fermez la table.")
    cause = Departure.REMOVED
    if membership.user_id == seat.user.pk:
        cause = Departure.LEFT
    departure = {
        "cause": cause,
        "was_gm": membership.is_gm,
        "joined": membership.joined,
        "left": timezone.now(),
    }
    Departure.objects.update_or_create(table=seat.place, user=membership.user, defaults=departure)
    for character in Character.objects.filter(table=seat.place, owner=membership.user):
        arrivals.unseat_character(seat, character, Absence.WITH_OWNER)
    membership.delete()
    end_streams(scope=seat.scope)
    # Whoever is removed knows the invitation, and could use it again under any name.
    expelled = cause == Departure.REMOVED
    if membership.is_gm:
        return links.revoke_those_of(seat, membership.user, any_invitation=expelled)
    if expelled:
        return links.renew_invitation(seat)
    return []


def set_role(seat: Seat, membership: Membership, *, gm: bool) -> list[str]:
    """Returns as `remove` does."""
    if gm and membership.user.is_guest:
        raise Refusal(f"{membership.user.name} doit d’abord choisir un mot de passe.")
    if gm and not membership.is_gm:
        counts.check_table(membership.user, f"{membership.user.name} doit d’abord en fermer une.")
    if not gm and not _other_gms(membership):
        raise Refusal("Une table garde un MJ : nommez-en d’abord un autre.")
    Membership.objects.filter(pk=membership.pk).update(is_gm=gm)
    end_streams(scope=seat.scope)
    if membership.is_gm and not gm:
        return links.revoke_those_of(seat, membership.user)
    return []


def close(seat: Seat) -> None:
    """Release the players' characters with their histories, and delete all the rest."""
    former = FormerGame.objects.filter(table=seat.place).values_list("definition", flat=True)
    definitions = [seat.place.definition, *former]
    for character in Character.objects.filter(table=seat.place).exclude(owner=None):
        arrivals.unseat_character(seat, character)
    bin.destroy(Character.with_deleted.filter(table=seat.place))
    changes = Change.objects.filter(entry__table=seat.place)
    (changes.filter(character=None) | changes.filter(audience="gm")).delete()
    Entry.objects.filter(table=seat.place, changes=None).delete()
    Entry.objects.filter(table=seat.place).update(script="")  # Arguments may quote a secret.
    end_streams(scope=seat.scope)
    seat.place.delete()
    forget(definitions)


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
