"""Deleted characters, which can be restored for thirty days."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.journal import arrivals
from sheets.journal.models import Entry
from sheets.journal.perform import locked
from sheets.live.publishing import end_streams_about
from sheets.tables.access import Seat, load_table
from sheets.tables.models import Membership

KEPT = timedelta(days=30)


def restorable() -> QuerySet[Character]:
    return Character.with_deleted.filter(deleted__gt=timezone.now() - KEPT).order_by("-deleted")


def discard(seat: Seat) -> None:
    """Call it under the seat's lock. The table's own characters stay in the table's bin."""
    character = seat.subject
    if seat.table:
        arrivals.unseat_character(seat, character)
    table = None if character.owner_id else seat.table
    Character.objects.filter(pk=character.pk).update(
        deleted=timezone.now(), table=table, share_token=""
    )
    end_streams_about(seat.scope, character)
    purge()


def restore(user: User, id: str) -> Character:
    """Back to the table that it left when deleted, if its owner still sits there."""
    character = restorable().filter(pk=id).first()
    if character is None or character.owner_id not in (user.pk, None):
        raise Http404
    table = character.table_id

    def locate() -> Seat:
        return load_table(user, table, gm=True) if table else Seat(user, None, character)

    with locked(locate) as seat:
        Character.with_deleted.filter(pk=id).update(deleted=None)
        end_streams_about(seat.scope, character)
    assert character.deleted is not None
    left = Entry.objects.filter(
        pk=character.undo_floor, at__gt=character.deleted - timedelta(minutes=1)
    )
    former = Membership.objects.filter(user=user, table__in=left.values("table")).first()
    if former and not table:
        arrivals.seat_character(user, id, former.table_id)
    return character


def purge() -> None:
    destroy(Character.with_deleted.filter(deleted__lte=timezone.now() - KEPT))


def destroy(characters: QuerySet[Character]) -> None:
    """For good, with the entries that belong to no table."""
    if ids := list(characters.values_list("pk", flat=True)):
        Entry.objects.filter(table=None, changes__character__in=ids).delete()
        # The others lose these characters' rows, and could only be undone by half.
        Entry.objects.filter(changes__character__in=ids).update(final=True)
        Character.with_deleted.filter(pk__in=ids).delete()
