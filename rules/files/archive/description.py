"""All that makes a table, without a database: what an archive holds, and what is rebuilt."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from rules.changes import Rec
from rules.draft import Draft, Key
from rules.engine.world import MemoryWorld
from rules.files.limits import MAX_NOTES
from rules.game import AnyGame
from rules.records import Record, Sheet, TableState
from rules.scene import Scene
from rules.state import Count, Id, Json, Label, Line, Name, Prose, Short, State

RecordId = Annotated[str, Field(pattern=r"^[a-z0-9]{14}$")]
Sentence = Annotated[Prose, Field(min_length=1)]


@dataclass(frozen=True)
class Text:
    text: str = ""
    rival: str = ""
    """The other version, which a conflict has kept."""

    def __bool__(self) -> bool:
        return bool(self.text or self.rival)


class Player(State):
    """Someone who sat at the table. Others name them by their index in `Description.players`."""

    name: Name
    account: Line = ""
    """Their account, under the signature of the server that knows it."""


class Standing(State):
    """How a sheet's character sits at its table."""

    id: RecordId
    player: Count | None = None
    shared: bool = False
    colour: Annotated[Id, Field(max_length=20)] = ""
    brought: tuple[Prose, ...] = ()
    to_review: bool = False


@dataclass(frozen=True)
class Person:
    """What a character has besides its sheet."""

    standing: Standing
    portrait: bytes = b""
    notes: Text = Text()
    gm_notes: Text = Text()


class Shown(State):
    player: Count | None = None
    """None for the whole table."""
    seance: Count
    at: AwareDatetime


class Heading(State):
    """A page of the Dossier, without its text."""

    id: RecordId
    title: Name
    folder: Label = ""
    of_group: bool = False
    on_screen: bool = False
    author: Count | None = None
    created: AwareDatetime
    shown: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class Page:
    heading: Heading
    text: Text
    pictures: dict[str, bytes]


class SeanceHeading(State):
    number: Count
    title: Label = ""
    given: bool = False
    """The players read its summary."""
    inherited: Annotated[tuple[tuple[Sentence, bool], ...], Short] = ()
    """What its summary is drafted from: each sentence, and whether it was public."""


@dataclass(frozen=True)
class Seance:
    heading: SeanceHeading
    summary: Text


class Offered(State):
    """A ready-made character of the invitation."""

    character: RecordId
    """It may have left with its player, and so be none of the table's sheets."""
    pitch: Line = ""
    for_beginners: bool = False
    played: bool = False
    sheet: Json
    """As it stood before anybody played it."""
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    """The sheet's notes at the same moment."""
    same_portrait: bool = False
    """Its character still has the portrait that it had then."""


@dataclass(frozen=True, slots=True)
class Told:
    """A line of the journal, in words."""

    when: str
    author: str
    topic: str
    sentence: str
    detail: str
    state: str
    public: bool
    """Every player could read its sentence. Its detail may still have been secret."""


@dataclass
class Description:
    game: AnyGame
    id: str
    records: dict[Key, Record] = field(default_factory=dict)
    """Oldest first within each kind."""
    prepared: dict[Key, Record] = field(default_factory=dict)
    """The NPCs that play has changed or removed, as they stood before it."""
    people: list[Person] = field(default_factory=list)
    portraits: dict[str, bytes] = field(default_factory=dict)
    """The short-form NPCs', by the tag in their casting."""
    players: list[Player] = field(default_factory=list)
    notes: Text = Text()
    absent: list[tuple[str, Text]] = field(default_factory=list)
    """The GM's notes on the characters that have left, with their names."""
    pages: list[Page] = field(default_factory=list)
    seances: list[Seance] = field(default_factory=list)
    offered: list[Offered] = field(default_factory=list)
    journal: list[Told] = field(default_factory=list)
    aside: list[str] = field(default_factory=list)
    """A French sentence for each thing that its source had, or lacked, and that it leaves out."""

    @property
    def table(self) -> TableState:
        return self.all(TableState)[self.id]

    def put(self, id: str, record: Record) -> None:
        self.records[record.record_kind, id] = record

    def all(self, kind: type[Rec]) -> dict[str, Rec]:
        return {key[1]: one for key, one in self.records.items() if isinstance(one, kind)}

    def sheet(self, person: Person) -> Sheet:
        sheet = self.records[Sheet.record_kind, person.standing.id]
        assert isinstance(sheet, Sheet)
        return sheet

    def scene(self) -> Scene[Any, Any]:
        """For reading it as the rules would."""
        records = ((key[1], record) for key, record in self.records.items())
        return Scene(Draft(self.game, _World(self.id, records)))


class _World(MemoryWorld):
    """Nothing changes in it, so its book is made once."""

    _book: Any = None

    def book(self, game: Any) -> Any:
        if self._book is None:
            self._book = super().book(game)
        return self._book
