"""Taking a departure back, and what the GM keeps of those who are gone."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest

from rules.errors import Refusal
from sheets.access.seats import Seat, character_seat, load_table
from sheets.accounts.models import user_of
from sheets.common.intents import Done, intent
from sheets.journal import departures
from sheets.journal.perform import locked
from sheets.play import notes
from sheets.seating import links, members
from sheets.storage.locks import lock_table, lock_user
from sheets.tables.models import GRACE, Departure, Membership


@intent
@transaction.atomic
def come_back(request: HttpRequest, id: str) -> Done:
    """For a member who left of their own accord. A former co-GM comes back as a player."""
    user, table = user_of(request), lock_table(id)
    if table is None:
        raise Http404
    if Membership.objects.filter(table=table, user=user).exists():
        return Done(go=table.get_absolute_url())
    if not Departure.objects.filter(table=table, user=user).exists():
        raise Http404
    departure = departures.recent().filter(table=table, user=user).first()
    if departure is None or not departure.member_may_return:
        raise Refusal("Il faut une nouvelle invitation pour revenir. Demandez-la au MJ.")
    lost = members.join(user, table)
    if departure.was_gm:
        lost.append("Le rôle de MJ ne revient pas de lui-même : demandez-le à votre MJ.")
    if lost:
        messages.error(request, " ".join(["Vous avez repris votre place.", *lost]))
    else:
        messages.success(request, "Vous avez repris votre place.")
    return Done(go=table.get_absolute_url())


@intent
def close_removal(request: HttpRequest, id: str) -> Done:
    """Put away the notice on the sheets of a removed member. A later removal has its own."""
    removal = departures.removal_of(character_seat(request, id, "own").subject)
    if removal:
        closed = request.session.get("closed_removals", [])
        request.session["closed_removals"] = sorted({*closed, removal.left.isoformat()})
    return Done()


def _departure(seat: Seat, user: str) -> Departure:
    found = departures.recent().filter(table=seat.place, user=user).first()
    if found is None:
        raise Refusal(
            f"Une place n’est gardée que {GRACE.days} jours, et tant que son compte existe. "
            "Envoyez une invitation."
        )
    return found


@intent
def reinstate(request: HttpRequest, id: str, user: str) -> Done:
    with locked(lambda: load_table(user_of(request), id, gm=True)) as seat:
        seated = Membership.objects.filter(table=seat.place, user=user).first()
        if seated:
            return Done(f"{seated.user.name} a déjà repris sa place")
        departure = _departure(seat, user)
        member = lock_user(user)
        if not departure.gm_may_reinstate:
            raise Refusal(f"{member.name} a choisi de partir : revenir est sa décision.")
        lost = departures.seat_member(seat, member, gm=departure.was_gm)
    return Done(" ".join([f"{member.name} retrouve sa place.", *lost]).removesuffix("."))


@intent
def bar(request: HttpRequest, id: str, user: str) -> Done:
    """Someone who left can come back at will, until the GM says otherwise."""
    with locked(lambda: load_table(user_of(request), id, gm=True)) as seat:
        if Membership.objects.filter(table=seat.place, user=user).exists():
            raise Refusal("Cette personne vient de reprendre sa place : retirez-la de la table.")
        departure, remarks = _departure(seat, user), []
        if departure.member_may_return:
            departure.cause = Departure.BARRED
            departure.save(update_fields=["cause"])
            remarks = links.renew_invitation(seat)
    return Done(f"{departure.user.name} ne reviendra que sur invitation", " ".join(remarks))


@intent
def erase_note(request: HttpRequest, id: str, ref: str) -> Done:
    with locked(lambda: load_table(user_of(request), id, gm=True)) as seat:
        for note in notes.about_absent(seat):
            if note.ref == ref:
                note.delete()
                links.tell_gms(seat.scope)
                return Done(f"Vos notes sur {note.subject} sont effacées")
    raise Refusal("Ces notes sont déjà effacées, ou leur personnage est revenu à la table.")
