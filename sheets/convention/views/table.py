"""« Prétirés », where the GM prepares them and watches the seats fill, and a member picks one."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.draft import new_id
from rules.errors import Refusal
from rules.text import count, of
from sheets.access.seats import Seat, load_table, table_seat
from sheets.accounts.models import user_of
from sheets.campaign.models import ReadyMade
from sheets.common.intents import Done, intent, intent_key, param
from sheets.common.pages import live_page, wants_fragment
from sheets.convention import preparing, taking
from sheets.journal.perform import Locate, locked
from sheets.live.publishing import tell
from sheets.play import bin, ready_mades
from sheets.screen.pages import table_context
from sheets.seating.cards import cards_of, choice_context
from sheets.seating.views.roster import invitation_context
from sheets.tables.models import GRACE, Membership

_USUAL_PARTY = 4


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    cards = cards_of(seat.place)
    context = table_context(seat, "pretires") | choice_context(cards)
    if not seat.is_gm:
        context["own"] = [card for card in cards if card.player == seat.user]
        context["taken"] = [card for card in context["taken"] if card.player != seat.user]
        return render(request, "convention/member.html", context)
    offered = {card.id for card in cards}
    characters = [one for one in seat.world.characters().values() if not one.npc]
    spoken_for = {*offered, *ready_mades.kept_for_players(seat.place)}
    owners = {one.owner_id for one in characters}
    players = Membership.objects.filter(table=seat.place, is_gm=False).select_related("user")
    context |= invitation_context(request, seat.place) | {
        "cards": cards,
        "unoffered": [one for one in characters if not one.owner_id and one.pk not in spoken_for],
        "waiting": [one.user.name for one in players if one.user_id not in owners],
    }
    return render(request, "convention/gm.html", context)


def _as_gm(request: HttpRequest, id: str) -> Locate:
    return lambda: load_table(user_of(request), id, gm=True)


def _dialog(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any]
) -> HttpResponse:
    if wants_fragment(request):
        template += "#form"
    return render(request, template, context | {"game": seat.app.rules, "key": new_id()})


def _posted(request: HttpRequest) -> bool:
    return request.method not in ("GET", "HEAD")


def draw(request: HttpRequest, id: str) -> HttpResponse:
    if _posted(request):
        return _draw(request, id=id)
    seat = table_seat(request, id, gm=True)
    context = {"most": preparing.MAX_DRAWN, "number": _USUAL_PARTY}
    if ready_mades.present(seat.place).exists():
        context["number"] = 1
    return _dialog(request, seat, "convention/draw.html", context)


@intent
def _draw(request: HttpRequest, id: str) -> Done:
    locate = _as_gm(request, id)
    locate()
    numbers = {str(number): number for number in range(1, preparing.MAX_DRAWN + 1)}
    number = numbers.get(param(request, "nombre").strip())
    if number is None:
        raise Refusal(f"Nombre de personnages : il en faut de 1 à {preparing.MAX_DRAWN}.")
    preparing.add_drawn(locate, number, intent_key(request))
    url = reverse("ready-mades", args=[id])
    if request.headers.get("X-Tablee-Page") == url:
        url = ""
    return Done(count(number, "prétiré de plus", "prétirés de plus"), go=url)


@intent
def redraw(request: HttpRequest, id: str, character: str) -> Done:
    made = preparing.add_drawn(_as_gm(request, id), 1, intent_key(request), instead_of=character)
    if not made:
        return Done()
    back = reverse("ready-made-restore", args=[id, character], query={"contre": made[0].pk})
    return Done(f"Voici {made[0].name}", undo=back)


@intent
def remove(request: HttpRequest, id: str, character: str) -> Done:
    removed = preparing.remove(_as_gm(request, id), character)
    back = reverse("ready-made-restore", args=[id, character])
    return Done(f"{removed.name} est dans la corbeille pour {GRACE.days} jours", undo=back)


@intent
def restore(request: HttpRequest, id: str, character: str) -> Done:
    """`contre` is the one that was drawn in its place, which then goes."""
    locate = _as_gm(request, id)
    with locked(locate) as seat:
        if not ReadyMade.objects.filter(table=seat.place, character=character).exists():
            raise Http404
        if seat.world.character(character):
            return Done("Ce prétiré est déjà de retour")
        stand_in = param(request, "contre")
        if stand_in in seat.world.characters():
            preparing.remove(locate, stand_in)
        ready_mades.check_room(seat.place, 1)
        restored = bin.restore(seat.user, character)
        preparing.bind(locate, [])
    return Done(f"{restored.name} est de retour")


def card(request: HttpRequest, id: str, character: str) -> HttpResponse:
    """Writing a card, which offers a character made by hand."""
    if _posted(request):
        return _write_card(request, id=id, character=character)
    seat = table_seat(request, id, gm=True)
    found = seat.world.character(character)
    if found is None or found.npc:
        raise Http404
    ready = ready_mades.present(seat.place).filter(character=found).first()
    context = {"character": found, "ready": ready, "longest": ReadyMade.PITCH_LENGTH}
    return _dialog(request, seat, "convention/card.html", context)


@intent
def _write_card(request: HttpRequest, id: str, character: str) -> Done:
    with locked(_as_gm(request, id)) as seat:
        found = seat.world.character(character)
        if found is None:
            raise Refusal("Ce personnage n’est plus à la table.")
        former = ready_mades.present(seat.place).filter(character=found).first()
        if former is None and found.stage != "play":
            raise Refusal(f"{found.name} n’est pas en jeu : terminez d’abord sa fiche.")
        beginners = param(request, "debutant") == "1"
        ready_mades.offer(seat, found, param(request, "accroche"), for_beginners=beginners)
    if former is None:
        back = reverse("ready-made-withdraw", args=[id, character])
        return Done(f"L’invitation propose {found.name}", undo=back)
    return Done(f"La carte {of(found.name)} est à jour", undo=_rewriting(former))


def _rewriting(ready: ReadyMade) -> str:
    """The address that writes this card again as it is here."""
    query = {"accroche": ready.pitch, "debutant": int(ready.for_beginners)}
    return reverse("ready-made-card", args=[ready.table_id, ready.character_id], query=query)


@intent
def withdraw(request: HttpRequest, id: str, character: str) -> Done:
    """The character stays at the table, for the GM to hand out."""
    with locked(_as_gm(request, id)) as seat:
        ready = preparing.untaken(seat, character)
        back = _rewriting(ready)
        ready.delete()
        tell([f"{seat.scope}:all"], character)
    return Done("L’invitation ne propose plus ce personnage", undo=back)


@intent
def take(request: HttpRequest, id: str, character: str) -> Done:
    with locked(lambda: load_table(user_of(request), id)) as seat:
        taken = taking.take(seat, character)
    return Done(go=taken.get_absolute_url())


@intent
def give_back(request: HttpRequest, id: str, character: str) -> Done:
    """The GM's button names the `joueur` that it showed, since another may have come since."""
    with locked(lambda: load_table(user_of(request), id)) as seat:
        ready = ready_mades.present(seat.place).filter(character=character).first()
        if ready is None or ready.character is None or ready.character.owner is None:
            return Done("Ce personnage est déjà rendu")
        player = ready.character.owner
        if player != seat.user and not seat.is_gm:
            raise PermissionDenied("Seuls son joueur et le MJ peuvent rendre un personnage.")
        if param(request, "joueur") not in ("", player.pk):
            raise Refusal(f"Entre-temps, {player.name} a pris {ready.character.name}.")
        offered = taking.give_back(seat, ready)
    sentence = f"{offered.name} est de nouveau libre"
    if offered.pk != character:
        detail = f"La fiche jouée reste {GRACE.days} jours dans la corbeille {of(player.name)}."
        return Done(sentence, detail)
    if seat.is_gm:
        back = reverse("hand-out", args=[id, character], query={"membre": player.pk})
        return Done(sentence, undo=back)
    return Done(sentence, undo=reverse("ready-made-take", args=[id, character]))
