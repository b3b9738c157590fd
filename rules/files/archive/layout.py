"""Where an archive keeps each thing, and the form of its `table.json`."""

from typing import Annotated

from pydantic import ConfigDict, Field

from rules.files.archive.description import (
    Heading,
    Offered,
    Player,
    RecordId,
    SeanceHeading,
    Standing,
)
from rules.files.archive.limits import MAX_SHEETS
from rules.files.names import file_name
from rules.state import Count, Frozen, Id, Int, Json, Label, Name

FORMAT = "tablee.table"
VERSION = 1

TABLE, PACK, GAME, JOURNAL = "table.json", "pack.json", "jeu.toml", "journal.csv"
SHEET, AT_TABLE = "fiche.json", "a-la-table.json"
PLAYERS, NPCS, ABSENT, DOSSIER, SEANCES = "personnages", "pnj", "absents", "dossier", "seances"
GM_NOTES, GM_RIVAL = "notes-du-mj.txt", "notes-du-mj-autre-version.txt"
SHEET_RIVAL = "notes-autre-version.txt"
PAGE, PAGE_RIVAL = "page.md", "page-autre-version.md"
SUMMARY, SUMMARY_RIVAL = "resume.txt", "resume-autre-version.txt"


def folder(parent: str, number: int, name: str) -> str:
    """Numbered, since names need not differ."""
    return f"{parent}/{file_name(f'{number:02} {name}', 'zip').removesuffix('.zip')}/"


def portrait(tag: str) -> str:
    return f"portraits/{tag}.jpg"


class Member(Frozen):
    name: Name
    gm: bool = False


class PageEntry(Heading):
    pictures: tuple[RecordId, ...] = ()


class Index(Frozen):
    """`table.json`. Release 1 wrote its keys up to `records`."""

    # `cast` and `colours` repeat, for people, what the rest holds.
    model_config = ConfigDict(extra="ignore")

    format: str
    version: Annotated[Int, Field(ge=1)]
    game: Id
    name: Name
    seance: Count = 1
    members: tuple[Member, ...] = ()
    records: dict[str, list[Json]] = {}

    id: RecordId | None = None
    trackers: Json = {}
    clocks: list[Json] = []
    state: Json = {}
    """The other fields of the table's own record."""
    dormant: list[Json] = []
    """House entries that the present version of the game cannot read."""
    prepared: list[Json] = []
    players: tuple[Player, ...] = ()
    sheets: Annotated[tuple[Standing, ...], Field(max_length=MAX_SHEETS)] = ()
    absent: tuple[Label, ...] = ()
    pages: tuple[PageEntry, ...] = ()
    seances: tuple[SeanceHeading, ...] = ()
    ready_mades: tuple[Offered, ...] = ()
