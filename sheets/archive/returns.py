"""Handing back what an archive's players had. Call each function under the table's lock."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.text import listing
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.campaign.models import FormerPlayer, HeldShowing, Showing
from sheets.characters.models import Character
from sheets.common.addresses import address
from sheets.journal import arrivals, replies
from sheets.live.publishing import tell


@dataclass(frozen=True)
class Awaited:
    player: FormerPlayer
    characters: list[Character]
    showings: list[HeldShowing]
    claimants: list[User]

    @property
    def names(self) -> str:
        return listing(character.name for character in self.characters)

    @property
    def titles(self) -> list[str]:
        return [one.page.title for one in self.showings if one.stands]

    @property
    def rewritten(self) -> list[str]:
        return [one.page.title for one in self.showings if not one.stands and not one.page.deleted]


def awaited(seat: Seat) -> list[Awaited]:
    """Those for whom something waits. Only the GM may be told of their `showings`."""
    players = seat.place.former_players.filter(released=False)
    players = players.prefetch_related("characters", "showings__page", "claimants")
    found = [_awaited(seat, player) for player in players.order_by("name", "pk")]
    if found:
        members = set(seat.place.memberships.values_list("user", flat=True))
        for one in found:
            one.claimants[:] = [user for user in one.claimants if user.pk in members]
    return [one for one in found if one.characters or one.titles or one.rewritten]


def _awaited(seat: Seat, player: FormerPlayer) -> Awaited:
    theirs = {one.pk for one in player.characters.all()}
    # The GM may have given one to somebody else, or deleted it.
    free = [
        one for one in seat.world.characters().values() if one.pk in theirs and not one.owner_id
    ]
    return Awaited(player, free, list(player.showings.all()), list(player.claimants.all()))


def claim(seat: Seat, player: FormerPlayer) -> None:
    """A member says that they are this player, and the GMs are asked."""
    theirs = _awaited(seat, player)
    if not theirs.characters:
        raise Refusal(f"Plus rien n’attend {player.name} à cette table.")
    for other in seat.place.former_players.filter(claimants=seat.user):
        other.claimants.remove(seat.user)
    player.claimants.add(seat.user)
    heading = f"{seat.user.name} demande à reprendre {theirs.names}"
    text = f"Dans l’archive, c’était à {player.name}."
    link = address("members", seat.scope)
    replies.notify(seat.place, _gms(seat), seat.user.pk, "asked", heading, text, link)


def refuse(host: Seat, player: FormerPlayer, user: User) -> None:
    if not player.claimants.filter(pk=user.pk).exists():
        return
    player.claimants.remove(user)
    replies.retract(host.place, _gms(host), user.pk)
    text = f"Reprendre la place de {player.name}"
    replies.notify(host.place, [user.pk], player.pk, "refused", "Le MJ refuse", text)


def release(host: Seat, player: FormerPlayer, *, released: bool) -> None:
    for user in player.claimants.all():
        refuse(host, player, user)
    player.released = released
    player.save(update_fields=["released"])
    tell([f"{host.scope}:all"], host.scope)


def hand_back(host: Seat, player: FormerPlayer, user: User) -> list[Character]:
    """Their characters, the pages that they had been shown, and those that they had written."""
    theirs = _awaited(host, player)
    for character in theirs.characters:
        arrivals.hand_out(host, character, user, f"{user.name} retrouve {character.name}")
    for held in theirs.showings:
        if held.stands:
            when = {"seance": held.seance, "at": held.at}
            Showing.objects.get_or_create(page=held.page, user=user, defaults=when)
    player.written.update(author=user)
    for other in theirs.claimants:
        if other != user:
            refuse(host, player, other)
    replies.retract(host.place, _gms(host), user.pk)
    for links in (player.characters, player.written, player.claimants):
        links.clear()
    player.showings.all().delete()
    if player.user_id is None:
        player.user = user
        player.save(update_fields=["user"])
    if theirs.characters and user != host.user:
        link = theirs.characters[0].get_absolute_url()
        heading = f"Vous retrouvez {theirs.names}"
        replies.notify(host.place, [user.pk], player.pk, "accepted", heading, "", link)
    tell([f"{host.scope}:all"], host.scope)
    return theirs.characters


def _gms(seat: Seat) -> list[str]:
    return list(seat.place.memberships.filter(is_gm=True).values_list("user", flat=True))
