"""Who a page is shown to, in the GM's words."""

import hashlib
from dataclasses import dataclass

from rules.text import listing, to
from sheets.campaign.models import Page
from sheets.characters.faces import Face, character_face, monogram
from sheets.characters.models import Character
from sheets.tables.models import Table


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    """Their character's, if they play exactly one."""
    own_name: str
    face: Face


@dataclass(frozen=True)
class Readers:
    """The screen implies everyone, and everyone implies each of `players`."""

    players: tuple[Player, ...] = ()
    everyone: bool = False
    screen: bool = False

    @property
    def ids(self) -> set[str]:
        return {one.id for one in self.players}

    @property
    def tag(self) -> str:
        """Changes with them, so that a stale form cannot undo what a co-GM has just done."""
        state = (sorted(self.ids), self.everyone, self.screen)
        return hashlib.sha256(repr(state).encode()).hexdigest()[:12]

    @property
    def words(self) -> str:
        if self.screen:
            return "Sur l’écran partagé"
        if self.everyone:
            return "Montrée à tous"
        if self.players:
            return f"Montrée {to(listing(one.name for one in self.players))}"
        return "Secrète"


def players_of(table: Table) -> list[Player]:
    characters = list(Character.objects.filter(table=table, npc=False).exclude(stage="retired"))
    players = []
    for seat in table.memberships.filter(is_gm=False).select_related("user").order_by("joined"):
        user = seat.user
        own = [one for one in characters if one.owner_id == user.pk and one.name]
        if len(own) == 1:
            players.append(Player(user.pk, own[0].name, user.name, character_face(own[0])))
        else:
            face = Face(monogram(user.name), "pierre")
            players.append(Player(user.pk, user.name, user.name, face))
    return players


def chosen(players: list[Player], ids: set[str], *, everyone: bool, screen: bool) -> Readers:
    if everyone or screen:
        return Readers(tuple(players), True, screen)
    return Readers(tuple(one for one in players if one.id in ids))


def readers_of(page: Page, players: list[Player]) -> Readers:
    users = [one.user_id for one in page.showings.all()]
    ids = {user for user in users if user}
    return chosen(players, ids, everyone=None in users, screen=page.on_screen)
