"""Starting a project, finding one's own, and storing its draft."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from rules.definitions import files
from rules.definitions.definition import Definition
from rules.definitions.marks import id_for
from rules.draft import new_id
from sheets.accounts.models import User, user_of
from sheets.workshop.models import Project


def new_game_id(name: str) -> str:
    """Two games of one name stay apart, so that a character sits only at tables of its own."""
    return f"{id_for(name)[:30].rstrip('_')}_{new_id()[:8]}"


def start(author: User, definition: Definition) -> Project:
    return Project.objects.create(author=author, name=definition.name, draft=files.dump(definition))


def own(request: HttpRequest, id: str, *, lock: bool = False) -> Project:
    """Anyone else's is not found. `lock` needs a transaction."""
    found = Project.objects.filter(author=user_of(request), deleted=None)
    return get_object_or_404(found.select_for_update() if lock else found, pk=id)


def draft_of(project: Project) -> Definition:
    return files.parse(project.draft)


def store(project: Project, definition: Definition) -> None:
    """Call it under the project's lock."""
    files.check_weight(definition)
    project.name, project.draft = definition.name, files.dump(definition)
    project.revision, project.changed = project.revision + 1, timezone.now()
    project.save(update_fields=["name", "draft", "revision", "changed"])
