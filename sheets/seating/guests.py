"""Making a guest from a name, without making two of the same person."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.errors import Refusal
from rules.text import fold
from sheets.accounts.models import User
from sheets.journal import departures
from sheets.tables.models import Table

_SAME_TAP = timedelta(minutes=2)


@dataclass(frozen=True)
class Namesake:
    name: str
    is_guest: bool
    seated: bool
    """False for a guest whose seat the GM can still give back."""


class NameTaken(Refusal):
    def __init__(self, namesake: Namesake) -> None:
        super().__init__(f"{namesake.name} a déjà une place à cette table.")
        self.namesake = namesake


def namesake(table: Table, name: str, but: User | None = None) -> Namesake | None:
    seated = list(User.objects.filter(memberships__table=table).order_by("date_joined"))
    away = [one.user for one in departures.recent().filter(table=table) if one.user.is_guest]
    for user in seated + away:
        if user != but and fold(user.name) == fold(name):
            return Namesake(user.name, user.is_guest, user in seated)
    return None


def admit(table: Table, name: str, key: str, *, homonym: str = "") -> User:
    """A new guest, once per key. Call it under the table's lock.

    `homonym` is the name that the visitor was told is taken, and keeps all the same.
    """
    # A double tap sends the form twice, and the browser keeps only the second reply's sign-in.
    username = "#" + salted_hmac("guest", f"{table.pk}:{key}", algorithm="sha256").hexdigest()[:32]
    earlier = User.objects.filter(username=username).first()
    if earlier is not None:
        recent = earlier.date_joined > timezone.now() - _SAME_TAP
        if recent and earlier.name == name and earlier.memberships.exists():
            return earlier
        username = ""
    taken = namesake(table, name)
    if taken and fold(homonym) != fold(name):
        raise NameTaken(taken)
    return User.objects.create_passwordless(name, table.pk, username)
