"""Every link that opens something of a table: its invitation, seats, sheets and shared screen."""

import hashlib
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from rules.text import count, of
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.campaign.models import ScreenLink
from sheets.characters.models import Character
from sheets.journal.models import Change
from sheets.live.publishing import end_streams, tell
from sheets.play.sharing import unshare
from sheets.seating import seat_links
from sheets.tables.models import Invitation, Membership, SeatLink, Table


@dataclass(frozen=True)
class LiveLink:
    row: Invitation | SeatLink | Character | ScreenLink
    token: str
    label: str
    grants: str
    author: User | None
    path: str = ""
    """Only for the table's own sheets: a player's link is theirs, and the others have a code."""

    @property
    def ref(self) -> str:
        """Names this very link, and not its successor, without giving it away."""
        return hashlib.sha256(self.token.encode()).hexdigest()[:16]


def live(table: Table) -> list[LiveLink]:
    found = []
    for invitation in table.invitations.select_related("author"):
        grants = "Donne une place à la table"
        found.append(
            LiveLink(invitation, invitation.token, "Invitation", grants, invitation.author)
        )
    for link in seat_links.valid().filter(membership__table=table).select_related("author"):
        label = f"Place {of(link.membership.user.name)}"
        found.append(LiveLink(link, link.token, label, "Ouvre sa place, une fois", link.author))
    shared = Character.objects.filter(table=table).exclude(share_token="")
    for character in shared.select_related("share_author").order_by("created"):
        found.append(_of_sheet(character))
    for screen in ScreenLink.objects.filter(table=table).select_related("author"):
        found.append(of_screen(screen))
    return found


def of_screen(link: ScreenLink) -> LiveLink:
    grants = "Montre ce que voient tous les joueurs, sans compte"
    return LiveLink(link, link.token, "Écran partagé", grants, link.author)


def _of_sheet(character: Character) -> LiveLink:
    grants = "Montre la fiche, sans compte"
    if character.npc:
        grants = "Montre ce PNJ et tous ses chiffres, sans compte"
    path = ""
    if not character.owner_id:
        path = reverse("shared", args=[character.share_token])
    label = f"Fiche {of(character.name)}"
    return LiveLink(character, character.share_token, label, grants, character.share_author, path)


def revoke(seat: Seat, link: LiveLink) -> None:
    """Call it, like what follows, under the table's lock."""
    if isinstance(link.row, Character):
        unshare(link.row)
    elif isinstance(link.row, ScreenLink):
        link.row.delete()
        end_streams(scope=seat.scope)
    else:
        link.row.delete()
        tell_gms(seat.scope)


def move_screen(seat: Seat, table: Table) -> None:
    """Open screens reconnect, and so show the other table. Its one GM now answers for the link."""
    if ScreenLink.objects.filter(table=table).exists():
        return
    if ScreenLink.objects.filter(table=seat.place).update(table=table, author=seat.user):
        end_streams(scope=seat.scope)


def tell_gms(table: str) -> None:
    """A shared screen that shows the invitation hears too, and it only follows the whole table."""
    if ScreenLink.objects.filter(table=table, invites=True).exists():
        tell([f"{table}:all"], table)
    else:
        tell([f"{table}:gm"], table)


def renew_invitation(seat: Seat) -> list[str]:
    """Replace the invitation, if one is open. Returns what to tell the GM."""
    if not Invitation.objects.filter(table=seat.place).delete()[0]:
        return []
    # Whoever acts may be the very GM who is stepping down.
    gms = [one.user for one in Membership.objects.filter(table=seat.place, is_gm=True)]
    author = seat.user
    if author not in gms:
        author = gms[0]
    Invitation.objects.create(table=seat.place, author=author)
    tell_gms(seat.scope)
    # Whoever must not learn the new invitation may have the shared screen's link.
    if ScreenLink.objects.filter(table=seat.place, invites=True).update(invites=False):
        return ["Le lien d’invitation a changé, et l’écran partagé ne le montre plus."]
    return ["Le lien d’invitation a changé."]


def revoke_those_of(seat: Seat, former: User, *, any_invitation: bool = False) -> list[str]:
    """End the links that someone made as a GM, once they no longer are one.

    A link with no known author may be theirs, so it ends too. Returns what to tell the GM.
    """
    table = seat.place
    theirs = Q(author=former) | Q(author=None)
    remarks = []
    if any_invitation or Invitation.objects.filter(theirs, table=table).exists():
        remarks += renew_invitation(seat)
    seats = seat_links.valid().filter(theirs, membership__table=table)
    ended = seats.delete()[0] + ScreenLink.objects.filter(theirs, table=table).delete()[0]
    for character in _shared_as_gm(table, former):
        unshare(character)
        ended += 1
    if ended:
        remarks.append(f"{count(ended, 'lien révoqué', 'liens révoqués')}.")
    if any(link.path or isinstance(link.row, SeatLink | ScreenLink) for link in live(table)):
        remarks.append("Il en reste que cette personne a pu voir : relisez « Liens actifs ».")
    return remarks


def _shared_as_gm(table: Table, former: User) -> list[Character]:
    """Those in the table's bin too, whose links would come back with them."""
    shared = Character.with_deleted.filter(table=table).exclude(share_token="")
    # Only its owner can have shared a character that they made, unlike a ready-made.
    made_by_owner = Change.objects.filter(
        character=OuterRef("pk"), entry__action="creer", entry__author=OuterRef("owner")
    )
    unknown = Q(share_author=None) & ~Exists(made_by_owner)
    found = shared.filter(Q(share_author=former) | unknown)
    return [character for character in found if character.owner_id != former.pk]
