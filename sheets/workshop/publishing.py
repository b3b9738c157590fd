"""Making a version of a draft, and moving tables to it."""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404

from rules.checks.checking import checked
from rules.definitions import files
from rules.errors import Refusal
from rules.text import one_line
from sheets.access.seats import Seat, load_character, load_table
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.quotas import space
from sheets.storage.locks import lock_character, lock_table
from sheets.tables import definitions
from sheets.tables.models import Table
from sheets.workshop import editions
from sheets.workshop.models import Project, Version
from sheets.workshop.projects import draft_of

MAX_NOTE = 300


@dataclass(frozen=True)
class Published:
    version: Version
    moved: list[str]
    """The names of the tables and of the lone characters that now play it."""


def latest(project: Project) -> Version | None:
    return project.versions.order_by("-number").first()


def followers(project: Project) -> list[Seat]:
    """The tables that its author runs, and their lone characters, which could play it."""
    author = project.author
    tables = Table.objects.filter(memberships__user=author, memberships__is_gm=True)
    lone = Character.objects.filter(owner=author, table=None)
    return [
        *(
            load_table(author, one.pk)
            for one in tables.order_by("created")
            if project.is_for(one.app)
        ),
        *(
            load_character(author, one.pk)
            for one in lone.order_by("created")
            if project.is_for(one.app)
        ),
    ]


@transaction.atomic
def publish(author: User, id: str, shown: str, note: str, ticked: dict[str, str]) -> Published:
    """`shown` is the digest of the draft that the page showed.

    `ticked` gives, by table or lone character, the key of the version that it then played.
    """
    mine = author.projects.filter(deleted=None)
    offered = [seat for seat in followers(get_object_or_404(mine, pk=id)) if seat.scope in ticked]
    if len(offered) != len(ticked):
        raise Refusal("Une table ou une fiche cochée ne dépend plus de vous : rien n’est publié.")
    seats = [_locked(seat) for seat in sorted(offered, key=lambda one: (not one.table, one.scope))]
    project = get_object_or_404(mine.select_for_update(), pk=id)
    version = latest(project)
    if version is None or version.definition_id != shown:
        version = _add_version(project, shown, note, version.number + 1 if version else 1)
    for seat in seats:
        editions.move(seat, editions.named(seat, shown), ticked[seat.scope])
    return Published(version, [(seat.table or seat.subject).name for seat in seats])


def _locked(seat: Seat) -> Seat:
    if seat.table:
        lock_table(seat.scope)
        return load_table(seat.user, seat.scope, gm=True)
    lock_character(seat.scope)
    seat = load_character(seat.user, seat.scope, "own")
    if seat.table:
        raise Refusal(f"{seat.subject.name} vient de rejoindre une table : rien n’est publié.")
    return seat


def _add_version(project: Project, shown: str, note: str, number: int) -> Version:
    draft, note = draft_of(project), one_line(note)
    if files.digest(draft) != shown:
        raise Refusal("Le brouillon a changé depuis cet aperçu. Relisez-le : rien n’est publié.")
    if len(note) > MAX_NOTE:
        raise Refusal(f"Le mot aux joueurs a {MAX_NOTE} caractères au plus.")
    most = settings.LIMITS.versions
    if number > most:
        raise Refusal(
            f"Ce jeu a déjà {most} versions. Exportez son brouillon, puis importez-le : "
            "vos tables pourront passer à ce nouveau projet."
        )
    digest = definitions.stored(checked(draft))
    version = project.versions.create(number=number, definition_id=digest, note=note)
    space.check_account(project.author)
    return version
