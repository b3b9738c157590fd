"""What concerns a character rather than its sheet: table, sharing, copies, deletion."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.draft import new_id
from rules.errors import Refusal
from rules.files.character import portable
from rules.text import shorten, slug
from sheets.accounts.models import user_of
from sheets.characters import bin, notes
from sheets.characters.models import Character, Note, Portrait
from sheets.characters.pages import sheet_context
from sheets.common.addresses import public_url
from sheets.common.intents import Done, intent, intent_key, param
from sheets.common.pages import live_page
from sheets.journal import arrivals
from sheets.journal.perform import locked
from sheets.live.publishing import end_streams
from sheets.tables.access import Seat, character_seat, load_character
from sheets.tables.models import Table, new_token


def _keeper(request: HttpRequest, id: str) -> Seat:
    """The owner; or the GM, for a character that belongs to the table."""
    seat = load_character(user_of(request), id, "edit")
    if not seat.is_owner and seat.subject.owner_id:
        raise PermissionDenied("Cette décision revient à qui joue ce personnage.")
    return seat


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = character_seat(request, id, "edit")
    character = seat.subject
    keeper = seat.is_owner or not character.owner_id
    token = character.share_token if keeper else ""
    context = {
        "keeper": keeper,
        "key": new_id(),
        "tables": Table.objects.filter(memberships__user=seat.user, game=character.game),
        "share_url": public_url(request, reverse("shared", args=[token])) if token else "",
    }
    return render(request, "characters/manage.html", sheet_context(seat, "gerer") | context)


@intent
def move(request: HttpRequest, id: str) -> Done:
    """To `table`, or away from its table."""
    user = user_of(request)
    if table := slug(param(request, "table")):
        arrivals.seat_character(user, id, table)
        return Done("Le personnage a rejoint la table")
    with locked(lambda: load_character(user, id, "own")) as seat:
        if user.is_guest:
            raise Refusal("Choisissez un mot de passe pour garder un personnage hors de la table.")
        if seat.table:
            arrivals.unseat_character(seat, seat.subject)
    return Done("Le personnage a quitté la table")


@intent
def share_with_table(request: HttpRequest, id: str) -> Done:
    shared = param(request, "ouvert") == "1"
    with locked(lambda: _keeper(request, id)) as seat:
        if seat.subject.npc or not seat.table:
            raise Refusal("Seule la fiche d’un personnage joueur s’ouvre à sa table.")
        Character.objects.filter(pk=id).update(shared=shared)
        end_streams(scope=seat.scope)
    return Done("La table peut lire cette fiche" if shared else "La table ne lit plus cette fiche")


@intent
def share_by_link(request: HttpRequest, id: str) -> Done:
    shared = param(request, "ouvert") == "1"
    with locked(lambda: _keeper(request, id)) as seat:
        token = (seat.subject.share_token or new_token()) if shared else ""
        Character.objects.filter(pk=id).update(share_token=token)
    return Done("Le lien est prêt" if shared else "Le lien ne fonctionne plus")


@intent
@transaction.atomic
def copy(request: HttpRequest, id: str) -> Done:
    """An owner's copy has no table; a GM's stays at the table, as an NPC or a ready-made."""
    seat = character_seat(request, id, "edit")
    sheet = portable(seat.scene.sheet, seat.scene.book)
    sheet = sheet.but(name=f"{shorten(sheet.name, 110)} (copie)", revealed=False, submitted=False)
    table = seat.scope if seat.table and (seat.user.is_guest or not seat.is_owner) else ""
    made = arrivals.add_character(
        seat.user, seat.app, sheet, table=table, owned=seat.is_owner, key=intent_key(request)
    )
    for kind, shown in notes.shown(seat).items():
        if shown.note.text:
            fresh = notes.blank(kind, made.pk, table if kind == Note.GM else None)
            fresh.text = shown.note.text
            Note.objects.bulk_create(
                [fresh] if table or kind != Note.GM else [], ignore_conflicts=True
            )
    for portrait in Portrait.objects.filter(pk=id):
        Portrait.objects.update_or_create(character=made, defaults={"image": portrait.image})
        Character.objects.filter(pk=made.pk).update(portrait_tag=seat.subject.portrait_tag)
    return Done(f"Nouvelle fiche : {sheet.name}", go="" if sheet.npc else made.get_absolute_url())


@intent
def delete(request: HttpRequest, id: str) -> Done:
    with locked(lambda: _keeper(request, id)) as seat:
        bin.discard(seat)
    messages.success(request, f"{seat.subject.name} est dans la corbeille pour 30 jours.")
    return Done(go="/" if seat.is_owner else reverse("members", args=[seat.scope]))


@intent
def restore(request: HttpRequest, id: str) -> Done:
    character = bin.restore(user_of(request), id)
    return Done(f"{character.name} est de retour", go=character.get_absolute_url())
