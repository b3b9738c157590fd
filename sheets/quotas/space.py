"""The bytes that an account stores: its characters', its games', and those of the tables it runs.

Call a check in the transaction that has just written, which its refusal then undoes.
"""

from typing import Any

from django.conf import settings
from django.db.models import Func, IntegerField, Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from rules.errors import Refusal
from rules.files.limits import MEGABYTE
from sheets.accounts.models import User
from sheets.campaign.models import OldLine, Page, Picture, ReadyMade, Seance
from sheets.characters.models import Character, Note, Portrait
from sheets.common.texts import SharedText
from sheets.quotas.counts import reached
from sheets.tables.definitions import Definition
from sheets.tables.models import Membership, NpcPortrait, Table

_STEP = 4096
"""A text saves itself as it is typed, so it is only weighed each time it gains this much."""


class _Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


def _weigh(rows: QuerySet[Any], *columns: str | Cast) -> int:
    sums = {f"n{index}": Sum(_Bytes(one), default=0) for index, one in enumerate(columns)}
    return sum(rows.aggregate(**sums).values())


def _weigh_images(rows: QuerySet[Any]) -> int:
    """Both databases know a binary column's length without reading it."""
    length = Func("image", function="LENGTH", output_field=IntegerField())
    return int(rows.aggregate(all=Sum(length, default=0))["all"])


def used(user: User) -> int:
    """Deleted characters and games are left out, and weighed again when they are restored."""
    tables = Membership.objects.filter(user=user, is_gm=True).values("table")
    characters = Character.objects.filter(Q(owner=user) | Q(owner=None, table__in=tables))
    projects = user.projects.filter(deleted=None)
    notes = Note.objects.filter(Q(table=None, character__in=characters) | Q(table__in=tables))
    definitions = Definition.objects.filter(
        Q(pk__in=projects.values("versions__definition"))
        | Q(pk__in=characters.values("definition"))
        | Q(pk__in=Table.objects.filter(pk__in=tables).values("definition"))
    )
    old_lines = OldLine.objects.filter(table__in=tables)
    return (
        _weigh_images(Portrait.objects.filter(character__in=characters))
        + _weigh_images(NpcPortrait.objects.filter(table__in=tables))
        + _weigh_images(Picture.objects.filter(page__table__in=tables))
        + _weigh(notes.filter(character__deleted=None), "text", "rival")
        + _weigh(Page.objects.filter(table__in=tables), "text", "rival")
        + _weigh(Seance.objects.filter(table__in=tables), "text", "rival")
        + _weigh(ReadyMade.objects.filter(table__in=tables), "notes")
        + _weigh(old_lines, "sentence", "detail", "words", "detail_words")
        + _weigh(projects, Cast("draft", TextField()))
        + _weigh(definitions, Cast("data", TextField()))
    )


def _is_over(user: User, coming: int = 0) -> bool:
    return used(user) + coming > settings.LIMITS.stored_megabytes * MEGABYTE


def _full(remedy: str) -> Refusal:
    return reached(
        f"{settings.LIMITS.stored_megabytes} Mo d’images et de textes par compte", remedy
    )


def check_account(user: User, coming: int = 0) -> None:
    """`coming` is what has yet to be written."""
    if _is_over(user, coming):
        raise _full("Supprimez des images, des fiches ou des jeux, ou fermez une ancienne table.")


def check_table(table: str | None) -> None:
    """What is the table's own needs room with one of its GMs, whoever writes it."""
    gms = User.objects.filter(memberships__table=table, memberships__is_gm=True)
    if all(_is_over(gm) for gm in gms):
        raise _full("Celui du MJ est plein : à lui de supprimer des images ou une ancienne table.")


def check_character(character: Character) -> None:
    if character.owner is None:
        check_table(character.table_id)
    else:
        check_account(character.owner)


def has_grown(before: int, after: int) -> bool:
    return after // _STEP > before // _STEP


def size_of(text: SharedText) -> int:
    return len(text.text) + len(text.rival)
