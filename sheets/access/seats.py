"""The one place that loads a table or a character and says what a user may do with it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.utils import timezone

from rules.dice import Dice
from rules.draft import Actor, Draft
from rules.scene import Scene
from sheets.access.audience import may_read
from sheets.accounts.models import User, user_of
from sheets.characters.models import Character
from sheets.common.errors import Unseated
from sheets.common.games import GameConfig
from sheets.journal.models import FRESH, Prompt, Reply, Roll
from sheets.storage.queries import prepared
from sheets.storage.world import StoredWorld
from sheets.tables.models import Departure, Fight, Membership, Table

Need = Literal["glimpse", "read", "edit", "own"]
"""Name and portrait; the sheet; changing it; the owner's alone."""


@dataclass
class Seat:
    """A user before a table, a character, or a character at its table."""

    user: User
    table: Table | None
    character: Character | None = None
    is_gm: bool = False
    just_edited: bool = False
    """This request has changed sheets, and no other record."""
    just_tapped: bool = False
    """And only their `trackers`, or only their game's `tap_fields`."""
    may_have_replies: bool = True
    may_have_rolled: bool = True
    may_have_prompts: bool = True
    may_be_fighting: bool = True
    """Each, when false, spares a page a query."""
    tapped: tuple[str, ...] = ()
    """What this request has changed, if only `tap_fields`, or counters in a definition's lists."""
    unprompted: tuple[str, ...] = ()
    """Characters that have no open prompt, with "" for the table. That spares a query too."""

    @property
    def scope(self) -> str:
        """What a write locks and a stream follows: the table, or else the lone character."""
        holder = self.table or self.character
        assert holder is not None
        return holder.pk

    @property
    def app(self) -> GameConfig:
        holder = self.table or self.character
        assert holder is not None
        return holder.app

    @property
    def subject(self) -> Character:
        assert self.character is not None
        return self.character

    @property
    def place(self) -> Table:
        assert self.table is not None
        return self.table

    @property
    def is_owner(self) -> bool:
        return self.character is not None and self.character.owner_id == self.user.pk

    @property
    def can_edit(self) -> bool:
        return self.is_gm or self.is_owner

    @property
    def is_arbiter(self) -> bool:
        return self.is_gm or (self.is_owner and self.table is None)

    def reads(self, character: Character) -> bool:
        """For a character of this seat's table."""
        return may_read(self, "sheet", character)

    @cached_property
    def world(self) -> StoredWorld:
        world = StoredWorld(self.app, self.table, self.character)
        world.prompts.skip(self.unprompted)
        return world

    def draft(self, dice: Dice | None = None) -> Draft:
        plays = self.character is not None and self.character.owner_id in (None, self.user.pk)
        return Draft(self.app.rules, self.world, Actor(self.user.name, self.is_gm, plays), dice)

    @cached_property
    def scene(self) -> Scene[Any, Any]:
        """For reading. It reaches every record of the table, whatever the user may see."""
        return Scene(self.draft(), self.character.pk if self.character else "")

    def before(self) -> Scene[Any, Any]:
        """`scene`, with the sheets that this request has edited as they were."""
        draft = self.draft()
        draft.edits.update(self.world.replaced)
        return Scene(draft, self.scene.id)


@prepared
def _character(user: str, id: str) -> QuerySet[Any]:
    role = Membership.objects.filter(table=OuterRef("table"), user=user).values("is_gm")
    replies = Reply.objects.filter(table=OuterRef("table"), user=user)
    reply = replies.exclude(prompt=OuterRef("pk")).values("pk")[:1]  # Not a summons to this sheet.
    found = Character.objects.select_related("table").filter(pk=id)
    rolls = Roll.objects.filter(character=OuterRef("pk"), shown__isnull=False).order_by("-shown")
    rolled = Subquery(rolls.values("shown")[:1])
    prompts = Prompt.objects.filter(table=OuterRef("table"), dismissed=False)
    return found.annotate(
        role=Subquery(role),
        reply=Subquery(reply),
        rolled=rolled,
        prompted=Exists(prompts.filter(character=OuterRef("pk"))),
        table_prompted=Exists(prompts.filter(character=None)),
    )


@prepared
def _membership(user: str, table: str) -> QuerySet[Any]:
    found = Membership.objects.select_related("table").filter(table_id=table, user=user)
    return found.annotate(
        replied=Exists(Reply.objects.filter(table=table, user=user)),
        prompted=Exists(Prompt.objects.filter(table=table, dismissed=False)),
        fighting=Exists(Fight.objects.filter(table=table, round__gt=0)),
    )


def load_character(user: User, id: str, need: Need = "read") -> Seat:
    if (character := next(iter(_character(user.pk, id)), None)) is None:
        raise Http404
    seat = Seat(user, character.table, character, bool(character.role))
    seat.may_have_replies = character.reply is not None
    seat.may_have_rolled = bool(character.rolled and character.rolled > timezone.now() - FRESH)
    if character.table is not None:
        prompted = {character.pk: character.prompted, "": character.table_prompted}
        seat.unprompted = tuple(id for id, some in prompted.items() if not some)
    present = seat.is_owner if character.table is None else character.role is not None
    glimpses = character.is_known
    if not present or not (seat.reads(character) or (need == "glimpse" and glimpses)):
        raise Http404
    if (need == "edit" and not seat.can_edit) or (need == "own" and not seat.is_owner):
        raise PermissionDenied("Cette fiche n’est pas la vôtre.")
    return seat


def load_table(user: User, id: str, *, gm: bool = False) -> Seat:
    if (membership := next(iter(_membership(user.pk, id)), None)) is None:
        if Departure.objects.filter(table=id, user=user).exists():
            raise Unseated("Vos personnages vous attendent à l’accueil, qui dit comment revenir.")
        raise Http404
    if gm and not membership.is_gm:
        raise PermissionDenied("Seul le MJ peut faire cela.")
    seat = Seat(user, membership.table, None, membership.is_gm)
    seat.may_have_replies = membership.replied
    seat.may_have_prompts = membership.prompted
    seat.may_be_fighting = membership.fighting
    return seat


def onlooker(table: Table) -> Seat:
    """A player who owns nothing, and so reads exactly what every player may. It never writes."""
    return Seat(User(pk="onlooker"), table, may_have_replies=False)


def character_seat(request: HttpRequest, id: str, need: Need = "read") -> Seat:
    fresh: Seat | None = getattr(request, "fresh_seat", None)
    if fresh and fresh.character and fresh.character.pk == id and need != "own":
        return fresh
    return load_character(user_of(request), id, need)


def table_seat(request: HttpRequest, id: str, *, gm: bool = False) -> Seat:
    return load_table(user_of(request), id, gm=gm)


def _tapped(seat: Seat, fields: set[str]) -> set[str]:
    others = fields - seat.app.tap_fields
    if not others:
        return fields
    if others != {"block_rows"}:
        return set()
    game, scene, found = seat.app.rules, seat.scene, set(fields)
    for (_, id), before in seat.world.replaced.items():
        after = scene.get(game.sheet, id)
        lists = None if before is None else game.tapped_lists(before, after, scene.book)
        if lists is None:
            return set()
        found |= lists
    return found


def keep_for_redraw(request: HttpRequest, seat: Seat, fields: set[str]) -> None:
    """Spare the page that follows an edit from loading what the edit has just written."""
    if seat.can_edit:
        seat.just_edited = True
        seat.tapped = tuple(sorted(_tapped(seat, fields)))
        only_trackers = bool(fields) and fields <= seat.app.rules.sheet.trackers
        seat.just_tapped = only_trackers or bool(seat.tapped)
        request.fresh_seat = seat  # type: ignore[attr-defined]
