import io

from django.utils import timezone

from sheets.campaign.models import Page, Picture, Showing
from tests.support.files import picture
from tests.support.routes import GM, MEMBERS, OWNER_AND_GM, Route, table


def _page(*, shown=False, pictured=False, **fields):
    """By `owner`, to whom alone it may be shown."""

    def made(party):
        page = Page.objects.create(table=party.table, title="Plan", author=party.player, **fields)
        if shown:
            Showing.objects.create(page=page, user=party.player, seance=1)
        if not pictured:
            return [party.table.pk, page.pk]
        stored = Picture.objects.create(page=page, image=b"")
        Page.objects.update(text=f"![](image:{stored.pk})")
        return [party.table.pk, page.pk, stored.pk]

    return made


class _Image(io.BytesIO):
    """Each role sends it in turn."""

    def read(self):
        return picture()


ROUTES = [
    Route("dossier", MEMBERS, table()),
    Route("dossier-print", MEMBERS, table()),
    Route("dossier-create", GM, table(), "post"),
    Route("dossier-create", MEMBERS, table(), "post", {"groupe": "1"}),
    Route("dossier-empty-bin", GM, table(), "post"),
    Route("dossier-page", OWNER_AND_GM, _page(shown=True)),
    Route("dossier-edit", GM, _page(shown=True)),
    Route("dossier-write", GM, _page(shown=True), "post", {"texte": "a"}),
    Route("dossier-write", MEMBERS, _page(of_group=True), "post", {"texte": "a"}),
    Route("dossier-show", GM, _page(of_group=True), "post", {"ecran": "1"}),
    Route("dossier-delete", OWNER_AND_GM, _page(of_group=True), "post"),
    Route("dossier-restore", GM, _page(shown=True, deleted=timezone.now()), "post"),
    Route("dossier-upload", GM, _page(shown=True), "post", {"fichier": _Image()}),
    Route("dossier-picture", OWNER_AND_GM, _page(shown=True, pictured=True)),
]
