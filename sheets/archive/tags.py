"""What other pages show of a table's archive, without their views knowing of it."""

from django.template import Context, Library

from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.archive.returns import Awaited, awaited, just_handed
from sheets.campaign.models import FormerPlayer
from sheets.common.templatetags.keeping import never_keep

register = Library()


@register.simple_tag(takes_context=True)
def awaited_players(context: Context) -> list[Awaited]:
    """For the GM, all of them. For a player, those that they might be."""
    never_keep(context)
    seat: Seat = context["seat"]
    if seat.is_gm:
        return awaited(seat)
    characters = [one for one in seat.world.characters().values() if not one.npc]
    if all(one.owner_id for one in characters):
        return []  # As at most tables, which are spared a query.
    found = awaited(seat)
    own = [one for one in found if one.player.user_id == seat.user.pk]
    if own or any(one.owner_id == seat.user.pk for one in characters):
        return [one for one in own if one.characters or one.titles]
    return [one for one in found if one.characters]


@register.simple_tag(takes_context=True)
def handed_places(context: Context) -> list[tuple[FormerPlayer, User]]:
    never_keep(context)
    return just_handed(context["seat"])


@register.simple_tag(takes_context=True)
def ownerless(context: Context) -> dict[str, str]:
    """By character, what stands for its player's name while it has none."""
    never_keep(context)
    seat: Seat = context["seat"]
    characters = seat.world.characters().values()
    labels = {one.pk: "Prétiré" for one in characters if not one.npc and not one.owner_id}
    if labels:
        held = seat.place.former_players.filter(characters__in=labels, released=False)
        labels |= {id: f"Attend {name}" for id, name in held.values_list("characters", "name")}
    return labels


@register.simple_tag(takes_context=True)
def has_old_journal(context: Context) -> bool:
    never_keep(context)
    seat: Seat = context["seat"]
    lines = seat.place.old_lines.all()
    if not seat.is_gm:
        lines = lines.filter(public=True)
    return lines.exists()
