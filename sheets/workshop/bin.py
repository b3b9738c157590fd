"""Deleted projects, which can be restored for thirty days. The tables that play one go on."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from config.limits import Limits
from sheets.accounts.models import User
from sheets.quotas import space
from sheets.storage.definitions import forget
from sheets.storage.locks import lock_user
from sheets.tables.models import GRACE
from sheets.workshop.models import Project, Version
from sheets.workshop.projects import check_room


def restorable(author: User) -> QuerySet[Project]:
    return author.projects.filter(deleted__gt=timezone.now() - GRACE).order_by("-deleted")


@transaction.atomic
def discard(author: User, id: str) -> Project:
    project = get_object_or_404(author.projects.select_for_update(), pk=id)
    project.deleted = project.deleted or timezone.now()
    project.save(update_fields=["deleted"])
    _purge(author)
    return project


@transaction.atomic
def restore(author: User, id: str) -> Project:
    lock_user(author.pk)
    project = get_object_or_404(author.projects.exclude(deleted__lte=timezone.now() - GRACE), pk=id)
    if project.deleted:
        check_room(author)
        project.deleted = None
        project.save(update_fields=["deleted"])
        space.check_account(author)
    return project


def _kept() -> int:
    """Lowering the limit must not empty the bin."""
    return max(settings.LIMITS.definitions, Limits.definitions)


def _purge(author: User) -> None:
    surplus = list(restorable(author).values_list("pk", flat=True))[_kept() :]
    expired = Project.objects.filter(deleted__lte=timezone.now() - GRACE)
    doomed = expired | Project.objects.filter(pk__in=surplus)
    digests = list(Version.objects.filter(project__in=doomed).values_list("definition", flat=True))
    doomed.delete()
    forget(digests)
