"""Deleted characters, which can be restored for thirty days."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from rules.stakes import Stake
from sheets.access.seats import Seat, load_table
from sheets.accounts.models import User
from sheets.characters.models import Absence, Character, Note
from sheets.journal import arrivals
from sheets.journal.models import Entry
from sheets.live.publishing import end_streams_about
from sheets.quotas import counts, space
from sheets.storage.definitions import forget
from sheets.storage.locks import lock_character, lock_table, lock_user
from sheets.tables.models import GRACE, Membership

KEPT = GRACE


@dataclass(frozen=True)
class Restored:
    character: Character
    lost: list[str]
    """A sentence for each thing that did not come back with it."""


def restorable() -> QuerySet[Character]:
    return Character.with_deleted.filter(deleted__gt=timezone.now() - KEPT).order_by("-deleted")


def discard(seat: Seat) -> None:
    """Call it under the seat's lock. The table's own characters stay in the table's bin.

    The share link is kept, and shows nothing until the character is restored.
    """
    character = seat.subject
    if seat.table:
        arrivals.unseat_character(seat, character, Absence.DELETED)
    table = None if character.owner_id else seat.table
    Character.objects.filter(pk=character.pk).update(deleted=timezone.now(), table=table)
    end_streams_about(seat.scope, character)
    purge()


def restore(user: User, id: str) -> Character:
    return recover(user, id).character


@transaction.atomic
def recover(user: User, id: str) -> Restored:
    """Back to the table that it left when deleted, if its owner still sits there."""
    found = Character.with_deleted.filter(pk=id).first()
    if found is None or found.owner_id not in (user.pk, None):
        raise Http404
    table = found.table_id or _former_table(found) or user.guest_of
    lock_table(table)
    lock_user(user.pk)
    character = lock_character(id)
    if character is None or character.owner_id != found.owner_id:
        raise Http404
    host = None
    if not character.owner_id:
        host = load_table(user, table, gm=True)
    elif Membership.objects.filter(user=user, table=table).exists():
        host = load_table(user, table)
    if character.deleted is None:
        return Restored(character, [])  # A second tap, or another tab.
    if character.deleted <= timezone.now() - KEPT:
        raise Http404
    counts.check_restored_character(character.owner, table if host else None, npc=character.npc)
    character.deleted = None
    character.save(update_fields=["deleted"])
    space.check_character(character)
    absence = Absence.objects.filter(character=character, table=table).first()
    if host is None:
        end_streams_about(character.pk, character)
        return Restored(character, _left_behind(table, absence))
    lost = arrivals.bring(host, character)
    if absence is None and not character.npc:
        # Release 1 kept nothing of how a deleted character stood at its table.
        lost.append("Son partage et ses mises n’ont pas été gardés : ils sont à refaire.")
    end_streams_about(host.scope, character)
    return Restored(character, lost)


def _former_table(character: Character) -> str:
    """The table that an owner's character left by being deleted, if any. It may have closed."""
    if character.deleted is None:
        return ""
    absence = character.absences.order_by("-left").first()
    last_move = Entry.objects.filter(pk=character.undo_floor).first()
    if last_move is None:
        return ""
    if absence and absence.table_id == last_move.table_id:
        if absence.cause != Absence.DELETED:
            return ""
        return absence.table_id
    # The table has closed, or release 1 deleted the character: only the journal can tell.
    if last_move.at > character.deleted - timedelta(minutes=1):
        return last_move.table_id or ""
    return ""


def _left_behind(table: str, absence: Absence | None) -> list[str]:
    if not table:
        return []
    if absence is None:
        return ["Sa table a fermé, ou vous n’y avez plus de place : le personnage est sans table."]
    lost = [f"Vous n’avez plus de place à « {absence.table.name} » : le personnage est sans table."]
    stakes = [Stake.parse(one) for one in absence.stakes]
    return lost + [f"Sa fiche a récupéré ceci : {one.label}." for one in stakes if one.refunded]


@transaction.atomic
def purge() -> None:
    # Whoever holds one of these rows is already erasing it, or restoring it at the last second.
    expired = Character.with_deleted.filter(deleted__lte=timezone.now() - KEPT)
    destroy(expired.select_for_update(no_key=True, skip_locked=True))


def destroy(characters: QuerySet[Character]) -> None:
    """For good, with the entries that belong to no table."""
    definitions = dict(characters.values_list("pk", "definition"))
    ids = list(definitions)
    if not ids:
        return
    Entry.objects.filter(table=None, changes__character__in=ids).delete()
    # The others lose these characters' rows, and could only be undone by half.
    Entry.objects.filter(changes__character__in=ids).update(final=True, script="")
    # What a GM wrote about a player's character is not the player's to erase.
    about = Note.objects.filter(kind=Note.GM, character__in=ids).exclude(subject="")
    about.update(character=None)
    Character.with_deleted.filter(pk__in=ids).delete()
    forget(definitions.values())
