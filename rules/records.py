"""Records: the states that the journal tracks. Each game adds its sheet, and any others."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules.blocks.state import MAX_CLOCKS, MAX_PURCHASES, Bought, Cells, Clock, ListRow
from rules.calendar import StoryDate
from rules.catalogue import HouseEntry
from rules.state import Count, Id, Int, Json, Label, Name, Prose, Short, State, Undo
from rules.text import slug
from rules.values import Value

Audience = Literal["table", "sheet", "owner", "gm"]
"""Who reads a change: every member, those who read the sheet, its owner and GM, the GM alone."""

Stage = Literal["creation", "play", "retired"]
Side = Literal["allie", "neutre", "adversaire"]


class Record(State):
    record_kind: ClassVar[str]
    one_per_table: ClassVar[bool] = False
    """Such a record has its table's id, and exists with its defaults until first changed."""

    @classmethod
    def upgrade(cls, stored: Json) -> Json:
        """Some fields, as an earlier version wrote them in the journal, in today's form.

        Override it beside any migration that renames a field or changes what it holds.
        """
        return stored

    def audience(self) -> Audience:
        return "table"

    def holder(self, id: str) -> str:
        """The character that this record belongs to, and moves with; empty for the table's."""
        return ""

    def title(self) -> str:
        """Its name in the journal."""
        return ""

    def describe(self, before: Self | None) -> list[str]:
        """What changed, in a few French words each, for those who may read this record."""
        return []

    def contents(self) -> list[str]:
        """For a game's shared record: what it holds, as the preview of an archive lists it."""
        return []

    def flaws(self) -> list[str]:
        """For a table's record, what `Game.flaws` is for a sheet. Undo refuses a new one."""
        return []

    def without_links(self) -> tuple[Self, str]:
        """What stands of it once nothing tells whom its ids named, and in French what is lost.

        Release 1's archives give a table's records, but not the ids of its characters.
        """
        return self, ""


class Waiver(State):
    """A broken rule that the GM, or a lone owner, accepted."""

    key: Prose
    message: Prose
    by: Label = ""


class Casting(State):
    """An NPC's place in the cast, which `rules.cast` reads. Unused on a player's sheet."""

    away: bool = False
    """Off stage. A revealed NPC is on stage, whatever this says."""
    met: bool = False
    """The players know it, even while they do not see it."""
    side: Side = "neutre"
    line: Label = ""
    """What the players who know it read under its name."""
    colour: Id = ""
    """One of `rules.cast.COLOURS`. Unless the GM chose it, it is given when the players meet it."""
    portrait: Id = ""
    """For a short-form NPC, the tag of a picture that its table keeps."""

    def of_a_copy(self) -> Self:
        """Nobody has met a copy yet."""
        return self.but(met=False, colour="")


class Sheet(Record):
    """What all games' sheets share."""

    record_kind = "sheet"

    name: Name = "Sans nom"
    stage: Stage = "creation"
    submitted: Annotated[bool, Undo.LOOSE] = False
    """Waiting for the GM to accept its exceptions."""
    exceptions: Annotated[tuple[Waiver, ...], Short] = ()
    overrides: dict[Id, Int] = {}
    rulings: Json = {}
    """Only in force while the character has no table."""
    house: Annotated[tuple[HouseEntry, ...], Short, Undo.KEPT] = ()
    npc: bool = False
    revealed: bool = False
    casting: Casting = Casting()
    block_fields: Cells = {}
    """With the three that follow, what it holds for the blocks of a definition."""
    block_trackers: Annotated[Cells, Undo.COUNTER] = {}
    block_rows: Annotated[tuple[ListRow, ...], Short] = ()
    block_purchases: Annotated[tuple[Bought, ...], Field(max_length=MAX_PURCHASES)] = ()

    def audience(self) -> Audience:
        return "gm" if self.npc else "sheet"

    def holder(self, id: str) -> str:
        return id

    def title(self) -> str:
        return self.name

    def settle(self, id: str, value: Value) -> Value:
        """Apply the GM's override, if any. Call it before using a value in another."""
        if id in self.overrides:
            return value.forced(self.overrides[id], "Ajusté à la main", "house")
        return value


class Turn(State):
    """A character or an NPC in the initiative order, as players see it."""

    ref: str
    name: Name
    score: Int
    played: bool = False
    delayed: bool = False


class TableState(Record):
    record_kind = "table"
    one_per_table = True

    name: Name = "Table"
    rulings: Json = {}
    seance: Annotated[Count, Undo.COUNTER] = 1
    order: Annotated[tuple[Turn, ...], Short, Undo.KEPT] = ()
    """With `round` and `turn`, what players see of the `Fight`. Only `rules.fight` writes them."""
    round: Annotated[Count, Undo.KEPT] = 0
    turn: Annotated[str, Undo.KEPT] = ""
    block_trackers: Annotated[Cells, Undo.COUNTER] = {}
    """A definition's shared trackers."""
    clocks: Annotated[tuple[Clock, ...], Field(max_length=MAX_CLOCKS)] = ()
    date: Annotated[StoryDate | None, Undo.LOOSE] = None
    """In the story, if the GM keeps one."""

    def describe(self, before: Self | None) -> list[str]:
        old = {clock.ref: clock for clock in before.clocks} if before else {}
        lines = [
            line for one in self.clocks if one.ref in old for line in one.describe(old[one.ref])
        ]
        if before and before.date and self.date and before.date != self.date:
            lines.append(f"Date : {before.date} → {self.date}")
        return lines


class Place(State):
    """A character or an NPC in the GM's initiative order."""

    ref: str
    score: Int
    detail: str = ""
    surprised: bool = False

    @property
    def rank(self) -> int:
        return 0 if self.surprised else self.score


class Fight(Record):
    """The whole initiative order, hidden NPCs included. There is no fight while `round` is 0."""

    record_kind = "fight"
    one_per_table = True

    order: Annotated[tuple[Place, ...], Short] = ()
    round: Count = 0
    turn: str = ""
    """The `ref` of whoever acts now."""
    played: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    """Those of `played` who were down when their turn came."""
    delayed: tuple[str, ...] = ()
    """Those who have put off their turn to the end of this round."""
    owed: tuple[str, ...] = ()
    """Hidden NPCs whose turn a player's « J'ai fini » went past. The GM plays them first."""
    key: Id = ""
    """Drawn when it starts, so that a button of one fight does nothing in the next."""

    def audience(self) -> Audience:
        return "gm"

    def without_links(self) -> tuple[Self, str]:
        if not self.round:
            return type(self)(), ""
        return type(self)(), "Elle ne dit pas qui se battait : l’initiative est à relancer."


class House(Record):
    """One entry of a table's own content."""

    record_kind = "house"

    entry: HouseEntry


class Attack(State):
    """One of a short-form NPC's attacks. Its game says what the figures mean."""

    name: Name
    score: Int = 0
    damage: Int = 0
    kind: Id = ""

    @property
    def id(self) -> str:
        return slug(self.name)[:80]


class Npc(Record):
    """An NPC in its game's short form. Players never see its numbers or its notes."""

    record_kind = "npc"

    name: Name
    profile: Id
    stats: Annotated[dict[Id, Int], Undo.COUNTER] = {}
    labels: dict[Id, Name] = {}
    """Names of the stats that the GM added to the profile's."""
    text: Prose = ""
    details: Json = {}
    """What its game keeps of this one individual besides numbers. A copy starts without it."""
    attacks: Annotated[tuple[Attack, ...], Short] = ()
    """With none, it has the one that its stats give it."""
    revealed: bool = False
    casting: Casting = Casting()

    def audience(self) -> Audience:
        return "gm"

    def title(self) -> str:
        return self.name


class Member(State):
    """An NPC of an encounter. It stays listed once deleted, since that can be undone."""

    ref: Id
    hidden: bool = False


class Encounter(Record):
    """NPCs that the GM has prepared to bring on together. Players never read even its name."""

    record_kind = "encounter"

    name: Name
    members: Annotated[tuple[Member, ...], Short] = ()
    ambush: bool = False
    """The players' characters start the fight surprised."""
    played: bool = False

    def audience(self) -> Audience:
        return "gm"

    def title(self) -> str:
        return self.name
