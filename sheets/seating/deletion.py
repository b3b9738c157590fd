from axes.models import AccessAttempt
from django.db import transaction

from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.live.publishing import end_streams
from sheets.play import bin
from sheets.seating import members
from sheets.storage.definitions import forget
from sheets.storage.locks import lock_table, lock_user
from sheets.tables.definitions import Definition
from sheets.tables.models import Membership


@transaction.atomic
def delete_account(user: User) -> None:
    """Characters and games go; entries lose their author; tables pass on or close."""
    tables = _lock_all(user)
    written = Definition.objects.filter(versions__project__author=user)
    definitions = list(written.values_list("pk", flat=True))
    for table in tables:
        members.withdraw(user, table)
    bin.destroy(Character.with_deleted.filter(owner=user).select_for_update(no_key=True))
    AccessAttempt.objects.filter(username=user.username).delete()
    end_streams(user=user.pk)
    user.delete()
    forget(definitions)


def _lock_all(user: User) -> list[str]:
    """Lock the user's tables, then the user, who can then join or make nothing more."""
    while True:
        with transaction.atomic():
            tables = _tables_of(user)
            for table in tables:
                lock_table(table)
            lock_user(user.pk)
            if _tables_of(user) == tables:
                return tables
            # They have just joined or left a table. Let go of the locks, to take them in order.
            transaction.set_rollback(True)


def _tables_of(user: User) -> list[str]:
    memberships = Membership.objects.filter(user=user).order_by("table")
    return list(memberships.values_list("table", flat=True))
