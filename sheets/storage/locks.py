"""Row locks, for the writes that have no seat to go through `journal.perform.locked` with.

Take them in this order, or two requests may wait for each other: tables, a user, characters.
Each returns its row as it stands under the lock. On SQLite the transaction is already alone.
"""

from django.http import Http404

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.tables.models import Table


def lock_table(id: str) -> Table | None:
    """None once the table has closed."""
    return Table.objects.select_for_update(no_key=True).filter(pk=id).first()


def lock_user(id: str) -> User:
    user = User.objects.select_for_update(no_key=True).filter(pk=id).first()
    if user is None:
        raise Http404
    return user


def lock_character(id: str) -> Character | None:
    """Deleted or not. None once it is erased."""
    return Character.with_deleted.select_for_update(no_key=True).filter(pk=id).first()
