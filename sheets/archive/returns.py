"""Handing back what an archive's players had. Call each function under the table's lock."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from rules.errors import Refusal
from rules.text import listing, of, to
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.campaign.models import FormerPlayer, HeldShowing, Page, Showing
from sheets.characters.models import Character, Note
from sheets.common.addresses import address
from sheets.journal import arrivals, replies
from sheets.live.publishing import tell
from sheets.play import sharing

_SECOND_THOUGHTS = timedelta(days=1)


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
    text = f"Dans l’archive, c’était {to(player.name)}."
    link = address("members", seat.scope)
    replies.notify(seat.place, _gms(seat), seat.user.pk, "asked", heading, text, link)


def refuse(host: Seat, player: FormerPlayer, user: User) -> None:
    if not player.claimants.filter(pk=user.pk).exists():
        return
    player.claimants.remove(user)
    replies.retract(host.place, _gms(host), user.pk)
    text = f"Reprendre la place {of(player.name)}"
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
    shown = []
    for held in theirs.showings:
        if held.stands:
            when = {"seance": held.seance, "at": held.at}
            _, new = Showing.objects.get_or_create(page=held.page, user=user, defaults=when)
            shown += [held.page_id] if new else []
    player.handed = None
    # Whoever comes back with their own account is not there by mistake.
    if player.user_id != user.pk:
        player.handed = {
            "to": user.pk,
            "at": timezone.now().isoformat(),
            "had_account": player.user_id is not None,
            "characters": {one.pk: one.shared for one in theirs.characters},
            "held": [[one.page_id, one.seance, one.at.isoformat()] for one in theirs.showings],
            "shown": shown,
            "written": list(player.written.values_list("pk", flat=True)),
        }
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
    player.save(update_fields=["user", "handed"])
    if theirs.characters and user != host.user:
        link = theirs.characters[0].get_absolute_url()
        heading = f"Vous retrouvez {theirs.names}"
        replies.notify(host.place, [user.pk], player.pk, "accepted", heading, "", link)
    tell([f"{host.scope}:all"], host.scope)
    return theirs.characters


def just_handed(host: Seat) -> list[tuple[FormerPlayer, User]]:
    """The places that the GM may still take back, each with the member who was given it."""
    since = timezone.now() - _SECOND_THOUGHTS
    found = []
    for player in host.place.former_players.filter(handed__isnull=False).order_by("name", "pk"):
        assert player.handed is not None
        if datetime.fromisoformat(player.handed["at"]) > since:
            holders = User.objects.filter(pk=player.handed["to"])
            found += [(player, user) for user in holders]
    return found


def take_back(host: Seat, player: FormerPlayer) -> User:
    """Undoes `hand_back`. What the member wrote on the sheets meanwhile stays on them."""
    user = dict(just_handed(host)).get(player)
    if user is None or player.handed is None:
        raise Refusal(f"La place {of(player.name)} n’est pas, ou plus, à reprendre.")
    handed = player.handed
    characters = [
        one
        for one in host.world.characters().values()
        if one.pk in handed["characters"] and one.owner_id in (user.pk, None)
    ]
    if len(characters) < len(handed["characters"]):
        raise Refusal(f"{user.name} n’a plus tous ces personnages à cette table.")
    private = Note.objects.filter(character__in=characters, kind=Note.PRIVATE)
    if private.exclude(text="", rival="").exists():
        raise Refusal(f"{user.name} doit d’abord effacer ses notes privées sur cette fiche.")
    for character in characters:
        if character.share_author_id == user.pk:
            sharing.unshare(character)
        character.shared = handed["characters"][character.pk]
        character.save(update_fields=["shared"])
        arrivals.take_back(host, character)
    player.characters.set(characters)
    pages = Page.objects.filter(table=host.place)
    Showing.objects.filter(page__in=handed["shown"], user=user).delete()
    still = set(pages.values_list("pk", flat=True))
    HeldShowing.objects.bulk_create(
        HeldShowing(player=player, page_id=page, seance=seance, at=at)
        for page, seance, at in handed["held"]
        if page in still
    )
    player.written.set(pages.filter(pk__in=handed["written"]))
    player.written.update(author=None)
    if not handed["had_account"]:
        player.user = None
    player.handed = None
    player.save(update_fields=["user", "handed"])
    if user != host.user:
        heading = f"Le MJ reprend la place {of(player.name)}"
        replies.notify(host.place, [user.pk], player.pk, "withdrawn", heading, "")
    tell([f"{host.scope}:all"], host.scope)
    return user


def _gms(seat: Seat) -> list[str]:
    return list(seat.place.memberships.filter(is_gm=True).values_list("user", flat=True))
