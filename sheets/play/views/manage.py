"""What concerns a character rather than its sheet: table, sharing, copies, deletion."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.draft import new_id
from rules.errors import Refusal
from rules.moves.leaving import as_it_would_leave
from rules.text import shorten, slug
from sheets.access.audience import topics
from sheets.access.seats import Seat, character_seat, load_character
from sheets.accounts.models import user_of
from sheets.campaign.signals import story_revised
from sheets.characters.models import Character, Note, Portrait
from sheets.common.addresses import local_only, public_url
from sheets.common.intents import Done, intent, intent_key, param
from sheets.common.pages import live_page
from sheets.journal import arrivals
from sheets.journal.perform import locked
from sheets.live.publishing import end_streams, tell
from sheets.play import bin, notes, sharing
from sheets.play.pages import sheet_context
from sheets.quotas import space
from sheets.tables.models import Table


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
    tables = Table.objects.filter(memberships__user=seat.user, game=character.game)
    context = {
        "keeper": keeper,
        "key": new_id(),
        "tables": [table for table in tables if table.app.plays_like(seat.app)],
        "local_only": local_only(request),
        "share_url": public_url(request, reverse("shared", args=[token])) if token else "",
    }
    return render(request, "characters/manage.html", sheet_context(seat, "gerer") | context)


@intent
def move(request: HttpRequest, id: str) -> Done:
    """To `table`, or away from its table."""
    user = user_of(request)
    table = slug(param(request, "table"))
    if table:
        lost = arrivals.seat_character(user, id, table)
        return Done(" ".join(["Le personnage a rejoint la table.", *lost]).removesuffix("."))
    with locked(lambda: load_character(user, id, "own")) as seat:
        if user.is_guest:
            raise Refusal("Choisissez un mot de passe pour garder un personnage hors de la table.")
        if seat.table is None:
            return Done("Le personnage a déjà quitté la table")
        arrivals.unseat_character(seat, seat.subject)
    back = reverse("move", args=[id], query={"table": seat.scope})
    return Done("Le personnage a quitté la table", undo=back)


@intent
def review(request: HttpRequest, id: str) -> Done:
    """The GM has read what the character brought; with `rouvrir`, they had not."""
    with locked(lambda: load_character(user_of(request), id, "edit")) as seat:
        character = seat.subject
        if not seat.is_gm:
            raise PermissionDenied("Seul le MJ peut faire cela.")
        reopened = param(request, "rouvrir") == "1"
        if not reopened and character.to_review and param(request, "vu") != character.review_tag:
            raise Refusal(f"Ce qu’apporte {character.name} a changé : relisez-le d’abord.")
        Character.objects.filter(pk=id).update(to_review=reopened and bool(character.brought))
        tell(topics(seat.scope, "owner", character), id)
    if reopened:
        return Done(f"{character.name} : fiche à relire")
    back = reverse("review-arrival", args=[id], query={"rouvrir": 1})
    return Done(f"{character.name} : fiche relue", undo=back)


@intent
def share_with_table(request: HttpRequest, id: str) -> Done:
    shared = param(request, "ouvert") == "1"
    with locked(lambda: _keeper(request, id)) as seat:
        if seat.subject.npc or not seat.table:
            raise Refusal("Seule la fiche d’un personnage joueur s’ouvre à sa table.")
        Character.objects.filter(pk=id).update(shared=shared)
        story_revised.send(Character, table_id=seat.scope)
        end_streams(scope=seat.scope)
    return Done("La table peut lire cette fiche" if shared else "La table ne lit plus cette fiche")


@intent
def share_by_link(request: HttpRequest, id: str) -> Done:
    shared = param(request, "ouvert") == "1"
    with locked(lambda: _keeper(request, id)) as seat:
        if shared:
            sharing.share(seat)
        else:
            sharing.unshare(seat.subject)
    return Done("Le lien est prêt" if shared else "Le lien ne fonctionne plus")


@intent
def copy(request: HttpRequest, id: str) -> Done:
    """An owner's copy has no table; a GM's stays at the table, as an NPC or a ready-made."""
    # The sheet and its stakes are read together, or a stake made in between would count twice.
    with locked(lambda: load_character(user_of(request), id, "edit")) as seat:
        sheet = as_it_would_leave(seat.scene)
        texts = {kind: shown.note.text for kind, shown in notes.shown(seat).items()}
        portrait = Portrait.objects.filter(pk=id).first()
    sheet = sheet.but(name=f"{shorten(sheet.name, 110)} (copie)", revealed=False)
    sheet = sheet.but(casting=sheet.casting.of_a_copy())
    table = ""
    if seat.table and (seat.user.is_guest or not seat.is_owner):
        table = seat.scope
    else:
        texts.pop(Note.GM, None)
    with transaction.atomic():
        made = arrivals.add_character(
            seat.user, seat.app, sheet, table=table, owned=seat.is_owner, key=intent_key(request)
        )
        # The same key gives the same copy, which then has all this already.
        for kind, text in texts.items():
            note = notes.blank(kind, made.pk, table if kind == Note.GM else None)
            note.text = text
            if text:
                Note.objects.bulk_create([note], ignore_conflicts=True)
        if portrait and not made.portrait_tag:
            Portrait.objects.update_or_create(character=made, defaults={"image": portrait.image})
            Character.objects.filter(pk=made.pk).update(portrait_tag=seat.subject.portrait_tag)
        space.check_character(made)
    return Done(f"Nouvelle fiche : {sheet.name}", go="" if sheet.npc else made.get_absolute_url())


@intent
def delete(request: HttpRequest, id: str) -> Done:
    with locked(lambda: _keeper(request, id)) as seat:
        bin.discard(seat)
    messages.success(request, f"{seat.subject.name} est dans la corbeille pour 30 jours.")
    return Done(go="/" if seat.is_owner else reverse("members", args=[seat.scope]))


@intent
def restore(request: HttpRequest, id: str) -> Done:
    restored = bin.recover(user_of(request), id)
    character = restored.character
    if restored.lost:
        # Unlike a toast, this stays on the next page until it is closed.
        messages.error(request, " ".join([f"{character.name} est de retour.", *restored.lost]))
        return Done(go=character.get_absolute_url())
    return Done(f"{character.name} est de retour", go=character.get_absolute_url())
