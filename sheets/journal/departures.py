"""Giving former members their seat back, with the characters that left with them."""

from django.db.models import F, QuerySet
from django.utils import timezone

from rules.errors import Refusal
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.characters.models import Absence, Character
from sheets.journal import arrivals
from sheets.live.publishing import end_streams
from sheets.quotas import counts
from sheets.storage.locks import lock_character
from sheets.tables.models import GRACE, Departure, Invitation, Membership


def recent() -> QuerySet[Departure]:
    """Those that can still be taken back."""
    found = Departure.objects.filter(left__gt=timezone.now() - GRACE)
    return found.select_related("user", "table").order_by("-left")


def removal_of(character: Character) -> Departure | None:
    """The removal that took this character from its table, while the GM can take it back."""
    found = recent().filter(
        user=character.owner_id,
        cause=Departure.REMOVED,
        table__absences__character=character,
        table__absences__cause=Absence.WITH_OWNER,
        table__absences__left__gte=F("left"),
    )
    return found.first()


def check_invitation(user: User, invitation: Invitation) -> None:
    """Removal renews the invitation, but release 1's did not."""
    removals = Departure.objects.filter(table=invitation.table_id, user=user)
    if removals.filter(cause=Departure.REMOVED, left__gt=invitation.created).exists():
        raise Refusal("Cette invitation date d’avant votre départ. Voyez avec le MJ.")


def seat_member(host: Seat, user: User, *, gm: bool = False) -> list[str]:
    """Call it under the table's lock and the user's. Returns what did not come back."""
    table = host.place
    departure = recent().filter(table=table, user=user).first()
    joined = timezone.now()
    if departure:
        joined = departure.joined
    defaults = {"is_gm": gm, "joined": joined}
    if Membership.objects.get_or_create(table=table, user=user, defaults=defaults)[1]:
        end_streams(scope=table.pk)
    Departure.objects.filter(table=table, user=user).delete()
    names: dict[str, str] = {}
    if departure:
        absences = Absence.objects.filter(
            table=table, character__owner=user, cause=Absence.WITH_OWNER, left__gte=departure.left
        )
        names |= absences.order_by("left").values_list("character", "name")
    if user.is_guest:
        # The GM can reopen a guest's seat, which must then hold nothing from outside the table.
        names |= Character.objects.filter(owner=user, table=None).values_list("pk", "name")
    if host.user == user:  # A GM may always take a removal back.
        counts.check_party(table.pk, len(names))
    lost = []
    for id, name in names.items():
        character = lock_character(id)
        if character is None or character.deleted:
            lost.append(f"{name} ne revient pas : sa fiche a été supprimée.")
        elif character.table_id:
            lost.append(f"{name} ne revient pas : sa fiche est à une autre table.")
        else:
            lost += [f"{name}. {sentence}" for sentence in arrivals.bring(host, character)]
    return lost
