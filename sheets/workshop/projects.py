"""Starting a project, finding one's own, and storing its draft."""

import json

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rules.definitions import files
from rules.definitions.definition import Definition
from rules.definitions.marks import id_for
from rules.draft import new_id, seeded_ids
from rules.errors import Refusal
from rules.text import count
from sheets.accounts.models import User, user_of
from sheets.quotas import space
from sheets.storage.locks import lock_user
from sheets.tables.models import Table
from sheets.workshop.models import Project


def new_game_id(name: str) -> str:
    """Two games of one name stay apart, so that a character sits only at tables of its own."""
    return f"{id_for(name)[:30].rstrip('_')}_{new_id()[:8]}"


@transaction.atomic
def start(
    author: User, definition: Definition, key: str = "", table: Table | None = None
) -> Project:
    """Once per key."""
    if author.is_guest:
        raise PermissionDenied("Choisissez d’abord un mot de passe, depuis votre compte.")
    lock_user(author.pk)
    with seeded_ids(f"{author.pk} {key or new_id()}"):
        id = new_id()
    made = Project.objects.filter(pk=id, deleted=None).first()
    if made:
        return made
    if Project.objects.filter(pk=id).exists():
        raise Refusal("Ce formulaire a déjà servi. Rechargez la page.")
    check_room(author)
    draft = files.dump(definition)
    space.check_account(author, len(json.dumps(draft)))
    return Project.objects.create(
        pk=id, author=author, name=definition.name, draft=draft, table=table
    )


def check_room(author: User) -> None:
    most = settings.LIMITS.definitions
    if author.projects.filter(deleted=None).count() >= most:
        raise Refusal(
            f"Votre atelier a déjà {count(most, 'jeu', 'jeux')}, la limite de ce serveur. "
            "Exportez-en un, puis supprimez-le."
        )


def own(request: HttpRequest, id: str, *, lock: bool = False) -> Project:
    """Anyone else's is not found. `lock` needs a transaction."""
    found = Project.objects.filter(author=user_of(request), deleted=None)
    return get_object_or_404(found.select_for_update() if lock else found, pk=id)


def draft_of(project: Project) -> Definition:
    return files.parse(project.draft)


def store(project: Project, definition: Definition) -> None:
    """Call it under the project's lock."""
    files.check_weight(definition)
    draft = files.dump(definition)
    before, after = len(json.dumps(project.draft)), len(json.dumps(draft))
    if space.has_grown(before, after):
        space.check_account(project.author, after - before)
    project.name, project.draft = definition.name, draft
    project.revision, project.changed = project.revision + 1, timezone.now()
    project.save(update_fields=["name", "draft", "revision", "changed"])
