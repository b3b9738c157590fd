from axes.models import AccessAttempt
from django.db import transaction

from sheets.accounts.models import User
from sheets.characters import bin
from sheets.characters.models import Character
from sheets.live.publishing import end_streams
from sheets.seating import members
from sheets.tables.models import Membership


@transaction.atomic
def delete_account(user: User) -> None:
    """Their characters go; their entries lose their author; their tables pass on or close."""
    for table in (
        Membership.objects.filter(user=user).order_by("table").values_list("table", flat=True)
    ):
        members.withdraw(user, table)
    bin.destroy(Character.with_deleted.filter(owner=user))
    AccessAttempt.objects.filter(username=user.username).delete()
    end_streams(user=user.pk)
    user.delete()
