"""How many tables, members and characters there may be. Call each check before adding, locked."""

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from rules.errors import Refusal
from rules.text import count
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.tables.models import GRACE, Departure, Membership

_DELETE_ONE = "Exportez-en un, puis supprimez-le."
_WITH_BIN = 3
"""With its bin, a limit is this many times higher. Or creating and deleting would have no end."""


def reached(limit: str, remedy: str) -> Refusal:
    return Refusal(f"Ce serveur permet au plus {limit}. {remedy}")


def check_table(gm: User, remedy: str = "Exportez une de vos tables, puis fermez-la.") -> None:
    most = settings.LIMITS.tables
    if Membership.objects.filter(user=gm, is_gm=True).count() >= most:
        raise reached(f"{count(most, 'table')} par MJ", remedy)


def check_member(table: str, user: User) -> None:
    """A guest who has left still counts, or one person could come back under endless names."""
    most = settings.LIMITS.members
    seated = Membership.objects.filter(table=table)
    if seated.filter(user=user).exists():
        return
    away = Departure.objects.filter(
        table=table, cause=Departure.LEFT, user__guest_of=table, left__gt=timezone.now() - GRACE
    )
    if seated.count() + away.exclude(user=user).count() >= most:
        raise reached(
            f"{count(most, 'membre')} par table",
            "Demandez au MJ de retirer quelqu’un, ou de refuser le retour d’un invité parti.",
        )


def check_new_character(owner: User | None, table: str | None, *, npc: bool = False) -> None:
    """For one that is made, or that gets an owner."""
    check_restored_character(owner, table, npc=npc)
    if owner is None:
        held, most = _of_table(table, npc=npc), _most_of_table(npc=npc)
    else:
        held, most = Character.with_deleted.filter(owner=owner), settings.LIMITS.characters
        if owner.is_guest:
            most = settings.LIMITS.player_characters
    if held.count() >= _WITH_BIN * most:
        raise reached(
            f"{count(_WITH_BIN * most, 'fiche')}, corbeille comprise",
            f"Restaurez-en une, ou attendez : la corbeille garde chacune {GRACE.days} jours.",
        )


def check_import(number: int, *, owned: bool, seated: bool, npc: bool) -> None:
    """More than could ever fit is refused before the first of them is made."""
    most = _most_of_table(npc=npc)
    if owned and seated:
        most = settings.LIMITS.player_characters
    elif owned:
        most = settings.LIMITS.characters
    if number > most:
        raise reached(f"{count(most, 'fiche')} à cet endroit", "Importez-en moins.")


def check_restored_character(owner: User | None, table: str | None, *, npc: bool = False) -> None:
    if owner is None:
        _check_table_sheets(table, npc=npc)
        return
    most = settings.LIMITS.characters
    if Character.objects.filter(owner=owner).count() >= most:
        raise reached(f"{count(most, 'personnage')} par compte", _DELETE_ONE)
    if table:
        check_arrival(owner, table)


def check_arrival(owner: User, table: str) -> None:
    """For a player's character that comes to a table."""
    most = settings.LIMITS.player_characters
    if Character.objects.filter(table=table, owner=owner).count() >= most:
        raise reached(
            f"{count(most, 'personnage')} par joueur à une table",
            _DELETE_ONE,
        )
    check_party(table, 1)


def check_party(table: str, arriving: int) -> None:
    """The players' characters are counted apart, so that they never take the GM's room."""
    most = settings.LIMITS.table_characters
    held = Character.objects.filter(table=table).exclude(owner=None)
    if arriving and held.count() + arriving > most:
        raise reached(
            f"{count(most, 'personnage')} de joueurs par table",
            "Demandez au MJ de faire de la place.",
        )


def _check_table_sheets(table: str | None, *, npc: bool) -> None:
    most = _most_of_table(npc=npc)
    if _of_table(table, npc=npc).filter(deleted=None).count() < most:
        return
    if npc:
        raise reached(f"{most} PNJ à fiche complète par table", _DELETE_ONE)
    raise reached(f"{count(most, 'personnage')} sans joueur par table", _DELETE_ONE)


def _of_table(table: str | None, *, npc: bool) -> QuerySet[Character]:
    return Character.with_deleted.filter(table=table, owner=None, npc=npc)


def _most_of_table(*, npc: bool) -> int:
    if npc:
        return settings.LIMITS.npc_sheets
    return settings.LIMITS.table_characters
