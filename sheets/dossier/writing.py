"""Making, changing and deleting a page. Call these under the table's lock."""

from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.errors import Refusal
from rules.text import one_line
from sheets.access.seats import Seat
from sheets.campaign import signals
from sheets.campaign.models import Page
from sheets.dossier import showing
from sheets.dossier.limits import MAX_TITLE
from sheets.dossier.passages import has_marks, public_source
from sheets.journal.models import Reply
from sheets.live.publishing import tell
from sheets.quotas import space
from sheets.tables.models import GRACE

UNTITLED = "Sans titre"
MAKE_ROOM = "Le MJ fait de la place en supprimant des pages, puis en vidant la corbeille."


def create(seat: Seat, key: str, *, of_group: bool, folder: str = "") -> Page:
    # The id follows from the intent's key, so that an intent sent twice makes one page.
    id = salted_hmac(__name__, f"{seat.scope} {seat.user.pk} {key}").hexdigest()[:14]
    pages = Page.objects.filter(table=seat.place)
    made = pages.filter(pk=id).first()
    if made is not None:
        return made
    _purge(seat.scope)
    most = settings.LIMITS.pages
    if pages.count() >= most:
        raise Refusal(f"Le Dossier est plein : {most} pages au plus. {MAKE_ROOM}")
    page = Page(id=id, table=seat.place, author=seat.user, title=UNTITLED, of_group=of_group)
    if not of_group:
        page.folder = _line(folder, "Ce nom de chemise")
    page.save(force_insert=True)
    tell(showing.topics(page), page.pk)
    return page


def _line(text: str, what: str) -> str:
    text = one_line(text)
    if len(text) > MAX_TITLE:
        raise Refusal(f"{what} fait {len(text)} caractères : la limite est de {MAX_TITLE}.")
    return text


def rename(page: Page, title: str) -> None:
    page.title = _line(title, "Ce titre") or UNTITLED
    page.save(update_fields=["title"])
    Reply.objects.filter(table=page.table_id, prompt=page.pk).update(question=page.title)
    if page.showings.filter(user=None).exists():  # A séance's draft then bears its title.
        signals.story_revised.send(Page, table_id=page.table_id)
    tell(showing.topics(page), page.pk)


def file(page: Page, folder: str) -> None:
    page.folder = _line(folder, "Ce nom de chemise")
    page.save(update_fields=["folder"])
    tell([f"{page.table_id}:gm"], page.pk)


def save(page: Page, text: str, version: str, writer: str, key: str) -> None:
    before, size = page.text, space.size_of(page)
    if not page.write(text, version, writer, key):
        return
    if page.of_group and has_marks(page.text) and not has_marks(before):
        raise Refusal(
            "Tout le groupe lit cette page en entier : elle ne peut pas avoir de passage secret "
            "(« ::: »). Ce texte n’est pas enregistré, et personne ne l’a vu."
        )
    if len(page.text) > len(before):
        others = Page.objects.filter(table=page.table_id).exclude(pk=page.pk)
        held = others.aggregate(all=Sum(Length("text"), default=0))["all"]
        if held + len(page.text) > settings.LIMITS.dossier_text:
            limit = f"{settings.LIMITS.dossier_text:_}".replace("_", " ")
            raise Refusal(f"Le Dossier est plein : {limit} caractères en tout. {MAKE_ROOM}")
    _store(page, before)
    if space.has_grown(size, space.size_of(page)):
        space.check_table(page.table_id)


def settle(page: Page, *, merge: bool, seen: str) -> None:
    before = page.text
    page.settle(merge=merge, seen=seen)
    _store(page, before)


def _store(page: Page, before: str) -> None:
    page.save()
    if page.of_group or public_source(page.text) != public_source(before):
        tell(showing.topics(page), page.pk)
    else:
        tell([f"{page.table_id}:gm"], page.pk)  # Only a secret passage has changed.


def discard(page: Page) -> None:
    """It keeps its readers, for when it is restored, but leaves the shared screen."""
    tell(showing.topics(page), page.pk)
    page.deleted, page.on_screen = timezone.now(), False
    page.save(update_fields=["deleted", "on_screen"])
    showing.retract(page, keep=set())
    if page.showings.filter(user=None).exists():
        signals.page_withdrawn.send(Page, page=page)
    _purge(page.table_id)


def restore(page: Page) -> None:
    page.deleted = None
    page.save(update_fields=["deleted"])
    tell(showing.topics(page), page.pk)
    if page.showings.filter(user=None).exists():
        signals.page_shown.send(Page, page=page)


def _purge(table: str) -> None:
    Page.objects.filter(table=table, deleted__lte=timezone.now() - GRACE).delete()
