"""Who the shared screen shows: the party and the fight's order. Its seat is an onlooker's."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from rules.cast import is_known, whole_cast
from rules.scene import Scene
from rules.text import figure
from sheets.access.seats import Seat
from sheets.characters.faces import Face
from sheets.characters.models import Character
from sheets.journal.terse import short_names
from sheets.play.faces import face_of
from sheets.play.turns import Fighter, turns_of
from sheets.tables.models import Membership

_MOST_MEMBERS = 12
_MOST_FIGHTERS = 15
_MEMBERS_IN_A_ROW = 5
_FIGHTERS_IN_A_ROW = 8


@dataclass(frozen=True)
class Person:
    name: str
    face: Face | None


@dataclass(frozen=True)
class Member(Person):
    player: str
    state: str = ""
    hurt: bool = False
    aura: str = ""
    fallen: bool = False


@dataclass(frozen=True)
class Party:
    members: list[Member]
    more: int
    """How many there is no room for."""

    @property
    def crowded(self) -> bool:
        return len(self.members) > _MEMBERS_IN_A_ROW


@dataclass(frozen=True)
class Rank(Person):
    fallen: bool
    status: str


@dataclass(frozen=True)
class Order:
    round: int
    acting: Rank
    coming: list[Rank]
    done: list[Rank]
    """Those who have played, and the fallen."""
    more: int

    @property
    def columns(self) -> int:
        """Beside the one who acts, if they take two rows. Otherwise 0."""
        others = len(self.coming) + len(self.done) + bool(self.more)
        if others < _FIGHTERS_IN_A_ROW:
            return 0
        return math.ceil(others / 2)


class People:
    def __init__(self, seat: Seat, token: str) -> None:
        self.seat, self.token = seat, token

    @cached_property
    def characters(self) -> list[Character]:
        """The players', with any ready-made that has joined the fight."""
        fighting = {turn.ref for turn in self.seat.scene.table.order}
        return [
            one
            for one in self.seat.world.characters().values()
            if not one.npc and one.stage != "retired" and (one.owner_id or one.pk in fighting)
        ]

    @cached_property
    def known(self) -> dict[str, str]:
        """By id, the name of everyone whose face players may see."""
        characters = self.seat.world.characters().values()
        names = {one.pk: one.name for one in characters if not one.npc}
        cast = whole_cast(self.seat.scene)
        return names | {id: npc.name for id, npc in cast.items() if is_known(npc)}

    @cached_property
    def short(self) -> dict[str, str]:
        """As the journal's rail shortens them."""
        characters = self.seat.world.characters().values()
        return short_names(one.name for one in characters if not one.npc)

    def face(self, id: str) -> Face | None:
        if id not in self.known:
            return None
        face = face_of(self.seat, id)
        if face is None or not face.picture:
            return face
        version = face.picture.partition("?")[2]
        url = reverse("screen-portrait", args=[self.token, id])
        return replace(face, picture=f"{url}?{version}")

    def person(self, id: str, name: str) -> Person:
        return Person(self.short.get(name, name), self.face(id))

    def party(self) -> Party:
        seated = Membership.objects.filter(table=self.seat.place).select_related("user")
        players = {one.user_id: one.user.name for one in seated}
        shown = self.characters
        if len(shown) > _MOST_MEMBERS:
            shown = shown[: _MOST_MEMBERS - 1]
        members = [self._member(one, players.get(one.owner_id or "", "")) for one in shown]
        return Party(members, len(self.characters) - len(shown))

    def _member(self, character: Character, player: str) -> Member:
        person = self.person(character.pk, character.name)
        member = Member(person.name, person.face, player)
        if character.stage == "creation":
            return replace(member, state="En création")
        scene: Scene[Any, Any] = Scene(self.seat.scene.draft, character.pk)
        tactics = scene.game.tactics
        # Of a sheet that is not shared, players only learn this much, and only from the order.
        fighting = any(turn.ref == character.pk for turn in scene.table.order)
        readable = self.seat.reads(character)
        fallen = tactics.fallen(scene)
        if fallen and readable:
            return replace(member, state=fallen, hurt=True, fallen=True)
        if fallen and fighting:
            return replace(member, state="Hors de combat", hurt=True, fallen=True)
        if not readable:
            return member
        return _with_state(member, scene)

    def order(self) -> Order | None:
        turns = turns_of(self.seat)
        if turns is None:
            return None
        others = turns.others
        if len(others) >= _MOST_FIGHTERS:
            others = others[: _MOST_FIGHTERS - 2]
        coming, done = [], []
        for one in others:
            if one is turns.next:
                coming.append(self._rank(one, "Ensuite"))
            elif one.fallen:
                done.append(self._rank(one, "Hors de combat"))
            elif one.turn.played:
                done.append(self._rank(one, "A joué"))
            elif one.turn.delayed:
                coming.append(self._rank(one, "Retarde"))
            else:
                coming.append(self._rank(one, ""))
        acting = self._rank(turns.acting, "À son tour")
        return Order(turns.round, acting, coming, done, len(turns.others) - len(others))

    def _rank(self, fighter: Fighter, status: str) -> Rank:
        person = self.person(fighter.turn.ref, fighter.turn.name)
        return Rank(person.name, person.face, fighter.fallen, status)


def _with_state(member: Member, scene: Scene[Any, Any]) -> Member:
    """For a shared sheet: its wounds, or else its aura, or else its most telling tracker."""
    tactics = scene.game.tactics
    member = replace(member, aura=tactics.aura(scene))
    vitals = tactics.vitals(scene)
    gauges = {gauge.id: gauge for gauge in scene.game.gauges(scene.sheet, scene.book)}
    for vital in vitals:
        gauge = gauges.get(vital.id)
        if vital.track is not None and gauge and gauge.value < gauge.maximum:
            return replace(member, state=gauge.shown, hurt=True)
    if member.aura or not vitals:
        return replace(member, state=member.aura)
    first = vitals[0]
    state = f"{first.label} {figure(first.value)}"
    if first.maximum:
        state += f"/{first.maximum}"
    return replace(member, state=state)
