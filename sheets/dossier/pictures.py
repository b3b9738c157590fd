"""Storing a page's pictures, within the table's limits."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.utils import timezone

from rules.errors import Refusal
from rules.files import portrait
from rules.files.limits import MEGABYTE
from sheets.campaign.models import Page, Picture
from sheets.dossier.limits import PICTURE_BYTES, PICTURE_SIDE
from sheets.dossier.writing import MAKE_ROOM
from sheets.quotas import space

_UNDER_WAY = timedelta(minutes=10)
"""A picture arrives before the text that names it."""


def prepare(content: bytes) -> bytes:
    return portrait.prepare_picture(content, PICTURE_SIDE, PICTURE_BYTES)


def add(page: Page, image: bytes) -> Picture:
    """Call it under the table's lock, with a prepared image."""
    if not _fits(page.table_id, image):
        _sweep(page.table_id)
    if not _fits(page.table_id, image):
        most = settings.LIMITS
        limits = f"{most.pictures} images et {most.picture_megabytes} Mo au plus"
        raise Refusal(f"Le Dossier est plein : {limits}. {MAKE_ROOM}")
    picture = Picture.objects.create(page=page, image=image)
    space.check_table(page.table_id)
    return picture


def _fits(table: str, image: bytes) -> bool:
    pictures = Picture.objects.filter(page__table=table)
    held = pictures.aggregate(count=Count("pk"), size=Sum(Length("image"), default=0))
    room = settings.LIMITS.picture_megabytes * MEGABYTE - held["size"]
    return bool(held["count"] < settings.LIMITS.pictures and len(image) <= room)


def _sweep(table: str) -> None:
    """A picture taken out of its text can be pasted back, until its room is needed."""
    old = Picture.objects.filter(page__table=table, created__lt=timezone.now() - _UNDER_WAY)
    rows = old.values_list("pk", "page__text", "page__rival")
    old.filter(pk__in=[id for id, text, rival in rows if id not in text + rival]).delete()
