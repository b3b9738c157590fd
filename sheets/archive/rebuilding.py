"""The one way to make a table from a description. Every id is new: its source may be here too."""

from collections.abc import Iterable
from typing import Any

from django.db import DataError, IntegrityError, connection, transaction

from rules.changes import Change
from rules.draft import Key, new_id
from rules.engine.results import Result, Row
from rules.errors import Refusal
from rules.files.archive import ids
from rules.files.archive.description import Description, Text, Told
from rules.records import House, Record, Sheet, TableState
from rules.rolls import Prompt, Roll
from rules.text import searchable
from sheets.access.seats import Seat, load_table
from sheets.accounts.models import User
from sheets.archive import returns
from sheets.campaign.models import (
    FormerPlayer,
    HeldShowing,
    OldLine,
    Page,
    Picture,
    ReadyMade,
    Seance,
    Showing,
)
from sheets.characters.models import Character, Note, Portrait
from sheets.dossier.markup import rewrite_ids
from sheets.exchange.describing import account_of
from sheets.journal import models as journal
from sheets.journal.arrivals import open_table
from sheets.journal.perform import append
from sheets.play import notes
from sheets.quotas import descriptions, space
from sheets.storage.locks import lock_user
from sheets.storage.world import stores
from sheets.tables import definitions
from sheets.tables.models import NpcPortrait, Table

_BATCH = 500
_LINE_COLUMNS = (
    *("table_id", "player_id", "signature", "when", "topic", "sentence", "detail", "state"),
    *("public", "words", "detail_words"),
)
_Line = tuple[Told, str, str]
"""A line of the old journal, then the words that its sentence and its detail are searched by."""


def rebuild(gm: User, source: Description, sentence: str, key: str) -> Table:
    """Once per key, and whole or not at all. `sentence` opens the new table's journal."""
    # Before the transaction, which on SQLite holds up every other table.
    lines = [(one, searchable(one.sentence), searchable(one.detail)) for one in source.journal]
    try:
        with transaction.atomic():
            lock_user(gm.pk)
            again = journal.Entry.objects.filter(author=gm, key=key).exists()
            table = open_table(gm, definitions.keep(source.game), source.table.name, key)
            if not again:
                descriptions.check(gm, source)
                _Builder(gm, source, table).build(sentence, lines)
                space.check_account(gm)
            return table
    except (DataError, IntegrityError):
        raise Refusal("Ces données se contredisent : aucune table n’a été créée.") from None


class _Builder:
    def __init__(self, gm: User, source: Description, table: Table) -> None:
        self.gm, self.source, self.table = gm, source, table
        self.ids = _new_ids(source) | {source.id: table.pk}
        self.players: list[FormerPlayer] = []

    def seat(self) -> Seat:
        """Loaded again after each step, since a seat keeps what it has read."""
        return load_table(self.gm, self.table.pk, gm=True)

    def build(self, sentence: str, lines: list[_Line]) -> None:
        self._players()
        self._characters()
        self._records(sentence)
        self._notes()
        self._dossier()
        self._seances()
        self._ready_mades()
        self._journal(lines)
        for player in self.players:
            if player.user_id == self.gm.pk:
                returns.hand_back(self.seat(), player, self.gm)

    def _players(self) -> None:
        accounts = [account_of(player) for player in self.source.players]
        known = set(User.objects.filter(pk__in=accounts).values_list("pk", flat=True))
        self.players = FormerPlayer.objects.bulk_create(
            FormerPlayer(table=self.table, name=one.name, user_id=id if id in known else None)
            for one, id in zip(self.source.players, accounts, strict=True)
        )

    def _characters(self) -> None:
        for person in self.source.people:
            standing, sheet = person.standing, self.source.sheet(person)
            character = Character.objects.create(
                pk=self.ids[standing.id],
                game=self.table.game,
                definition=self.table.definition,
                table=self.table,
                name=sheet.name,
                npc=sheet.npc,
                shared=standing.shared and not sheet.npc,
                colour=standing.colour,
                brought=list(standing.brought),
                to_review=standing.to_review,
                portrait_tag=new_id() if person.portrait else "",
            )
            if person.portrait:
                Portrait.objects.create(character=character, image=person.portrait)
            if standing.player is not None and not sheet.npc:
                self.players[standing.player].characters.add(character)
        for tag, image in self.source.portraits.items():
            NpcPortrait.objects.create(pk=self.ids[tag], table=self.table, image=image)

    def _renamed(self, records: dict[Key, Record]) -> dict[Key, Record]:
        return {
            (kind, self.ids[id]): type(record).parse(ids.renamed(record.dump(), self.ids))
            for (kind, id), record in records.items()
        }

    def _records(self, sentence: str) -> None:
        now, prepared = self._renamed(self.source.records), self._renamed(self.source.prepared)
        # The rules come first, since a sheet is read under them.
        self._store(now, (TableState, House))
        Table.objects.filter(pk=self.table.pk).update(revision=new_id())
        unjournalled = (TableState, House, Roll, Prompt)
        first = {
            key: one for key, one in (now | prepared).items() if not isinstance(one, unjournalled)
        }
        self._enter([(key, None, one) for key, one in first.items()], sentence, public=True)
        # The journal then knows the NPCs as they were before play, for « Rejouer cette table ».
        since = [(key, one, now.get(key)) for key, one in prepared.items() if one != now.get(key)]
        if since:
            self._enter(since, "Les PNJ reprennent là où le jeu les avait laissés", public=False)
        # No entry made these, so the GM is not taken for the one who asked each question.
        self._store(now, (Roll, Prompt))
        journal.Roll.objects.filter(table=self.table).update(shown=None)

    def _store(self, records: dict[Key, Record], kinds: tuple[type[Record], ...]) -> None:
        seat = self.seat()
        for (kind, id), record in records.items():
            if isinstance(record, kinds):
                stores(seat.app)[kind].create(seat.world, id, record.dump())

    def _enter(
        self,
        steps: Iterable[tuple[Key, Record | None, Record | None]],
        sentence: str,
        *,
        public: bool,
    ) -> None:
        """Not through `conclude`, which would take these records for news, and act on them."""
        seat, rows = self.seat(), []
        for (kind, id), old, new in steps:
            record = new or old
            assert record is not None
            gauges = {}
            if isinstance(new, Sheet):
                book = seat.scene.draft.book(id, new)
                gauges = {one.id: one.value for one in seat.app.rules.gauges(new, book)}
            change = Change.between(kind, id, old, new)
            rows.append(
                Row(change, new, record.audience(), record.holder(id), record.title(), "", gauges)
            )
        result = Result(sentence, "table", rows, public, False, False, "")
        done = append(seat, seat.draft(), result, "ouvrir", final=True)
        # Nobody met or died in this séance.
        journal.Change.objects.filter(entry=done.entry).update(milestones=None)

    def _notes(self) -> None:
        table = self.table.pk
        written: list[tuple[Note, Text]] = [(notes.blank(Note.GM, None, table), self.source.notes)]
        for person in self.source.people:
            id = self.ids[person.standing.id]
            written.append((notes.blank(Note.SHEET, id), person.notes))
            written.append((notes.blank(Note.GM, id, table), person.gm_notes))
        for name, text in self.source.absent:
            note = notes.blank(Note.GM, new_id(), table)
            note.character_id, note.subject = None, name
            written.append((note, text))
        for note, text in written:
            note.text, note.rival = text.text, text.rival
        Note.objects.bulk_create([note for note, text in written if text], _BATCH)

    def _dossier(self) -> None:
        for one in self.source.pages:
            heading = one.heading
            page = Page.objects.create(
                pk=self.ids[heading.id],
                table=self.table,
                title=heading.title,
                folder=heading.folder,
                of_group=heading.of_group,
                on_screen=heading.on_screen,
                created=heading.created,
                text=rewrite_ids(one.text.text, self.ids),
                rival=rewrite_ids(one.text.rival, self.ids),
            )
            if heading.author is not None:
                self.players[heading.author].written.add(page)
            for id, image in one.pictures.items():
                Picture.objects.create(pk=self.ids[id], page=page, image=image)
            for player, shown in {shown.player: shown for shown in heading.shown}.items():
                when: dict[str, Any] = {"page": page, "seance": shown.seance, "at": shown.at}
                if player is None:
                    Showing.objects.create(**when)
                else:
                    HeldShowing.objects.create(player=self.players[player], **when)

    def _seances(self) -> None:
        Seance.objects.bulk_create(
            Seance(
                table=self.table,
                text=one.summary.text,
                rival=one.summary.rival,
                **one.heading.dump(),
            )
            for one in self.source.seances
        )

    def _ready_mades(self) -> None:
        standings = [person.standing for person in self.source.people]
        # One that a player had taken waits for them: the invitation must not offer it again.
        free = {one.id for one in standings if one.player is None}
        for one in self.source.offered:
            ReadyMade.objects.create(
                table=self.table,
                character_id=self.ids[one.character] if one.character in free else None,
                pitch=one.pitch,
                for_beginners=one.for_beginners,
                played=one.played or one.character not in free,
                sheet=ids.renamed(one.sheet, self.ids),
                notes=one.notes,
            )

    def _journal(self, lines: list[_Line]) -> None:
        """In plain SQL: for 100,000 lines, `bulk_create` holds SQLite's write lock for seconds."""
        players = {player.name: player.pk for player in reversed(self.players)}
        rows = []
        for line, words, detail_words in lines:
            player = players.get(line.author)
            author = (self.table.pk, player, "" if player else line.author)
            told = (line.when, line.topic, line.sentence, line.detail, line.state, line.public)
            rows.append((*author, *told, words, detail_words))
        columns = ", ".join(map(connection.ops.quote_name, _LINE_COLUMNS))
        values = ", ".join(["%s"] * len(_LINE_COLUMNS))
        with connection.cursor() as cursor:
            insert = f"INSERT INTO {OldLine._meta.db_table} ({columns}) VALUES ({values})"
            cursor.executemany(insert, rows)


def _new_ids(source: Description) -> dict[str, str]:
    old = [id for _, id in source.records | source.prepared]
    old += [*source.portraits, *(one.character for one in source.offered)]
    for page in source.pages:
        old += [page.heading.id, *page.pictures]
    values = [one.dump() for one in (*source.records.values(), *source.prepared.values())]
    named = ids.mentioned([values, [one.sheet for one in source.offered]])
    return {id: new_id() for id in (*old, *_characters_among(named))}


def _characters_among(words: set[str]) -> Iterable[str]:
    """A Dette may name a character that has left. The new table must have no link to it."""
    listed = sorted(words)
    for start in range(0, len(listed), _BATCH):
        found = Character.with_deleted.filter(pk__in=listed[start : start + _BATCH])
        yield from found.values_list("pk", flat=True)
