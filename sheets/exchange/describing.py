"""A stored table's description, as its GM may read it. Players' private notes are not in it."""

from collections.abc import Iterator
from typing import Any

from django.core import signing
from django.db.models import Q
from django.utils import timezone

from rules.actions import TOPICS
from rules.draft import new_id
from rules.files.archive import ids
from rules.files.archive.description import (
    Description,
    Heading,
    Offered,
    Page,
    Person,
    Player,
    Seance,
    SeanceHeading,
    Shown,
    Standing,
    Text,
    Told,
)
from rules.records import Npc, Record
from rules.rolls import Prompt, Roll
from sheets.access.pages import readable_pages
from sheets.access.seats import Seat, onlooker
from sheets.accounts.models import User
from sheets.campaign.models import HeldShowing, ReadyMade
from sheets.campaign.signals import facts_wanted
from sheets.characters.faces import own_colour
from sheets.characters.models import Note
from sheets.common.texts import SharedText
from sheets.exchange.characters import image_of
from sheets.journal import models as journal
from sheets.journal.before_play import prepared_cast
from sheets.journal.reading import Reader
from sheets.play import notes, ready_mades
from sheets.storage.world import stores
from sheets.tables.models import NpcPortrait

_PAGE = 500
_DRAFTED = 1000
"""Séances. A table's number may be any, and each draft takes its own queries."""
_SALT = "tablee.archive"


def describe(seat: Seat) -> Description:
    """Without the journal, which `whole_journal` gives."""
    table = Description(seat.app.rules, seat.scope)
    players = _Players(seat)
    for kind in table.game.record_types.values():
        if not issubclass(kind, Roll | Prompt):
            for id, record in seat.world.all(kind).items():
                table.put(id, record)
    _add_pending(seat, table)
    table.prepared = prepared_cast(seat)
    records = (*table.records.values(), *table.prepared.values())
    tags = [one.casting.portrait for one in records if isinstance(one, Npc)]
    worn = NpcPortrait.objects.filter(table=seat.place, pk__in=tags)
    table.portraits = {one.pk: bytes(one.image) for one in worn.order_by("pk")}
    _add_people(seat, table, players)
    table.absent = [(note.subject, _text(note)) for note in notes.about_absent(seat)]
    table.pages = list(_pages(seat, players))
    table.seances = list(_seances(seat))
    table.offered = [_offered(seat, ready) for ready in ready_mades.of_table(seat.place)]
    table.players = players.listed
    return table


def account_of(player: Player) -> str:
    """The id of their account, if this server made the archive."""
    try:
        return signing.Signer(salt=_SALT).unsign(player.account)
    except signing.BadSignature:
        return ""


class _Players:
    """The members, the journal's authors, and those who have yet to come back from an archive."""

    def __init__(self, seat: Seat) -> None:
        self.listed: list[Player] = []
        self._places: dict[str, int] = {}
        self.holders: dict[str, int] = {}
        """By character or by page: the absent player to whom it belongs."""
        for membership in seat.place.memberships.select_related("user").order_by("joined"):
            self._add(membership.user_id, membership.user.name, membership.user_id)
        authors = journal.Entry.objects.filter(table=seat.place).values("author")
        for user in User.objects.filter(pk__in=authors).order_by("date_joined"):
            self._add(user.pk, user.name, user.pk)
        formers = seat.place.former_players.prefetch_related("characters", "written")
        for former in formers.order_by("name", "pk"):
            place = self._add(former.pk, former.name, former.user_id)
            if not former.released:
                self.holders |= {one.pk: place for one in former.characters.all()}
            self.holders |= {one.pk: place for one in former.written.all()}

    def _add(self, id: str, name: str, account: str | None) -> int:
        signed = signing.Signer(salt=_SALT).sign(account) if account else ""
        player = Player(name=name or "Sans nom", account=signed)
        if not account or player not in self.listed:
            self.listed.append(player)
            self._places[id] = len(self.listed) - 1
        return self._places.setdefault(id, self.listed.index(player))

    def place(self, id: str | None) -> int | None:
        """For a user's id, or a former player's."""
        return self._places.get(id or "")


def _add_pending(seat: Seat, table: Description) -> None:
    """The open prompts and the latest rolls, with the older ones that they name."""
    found: dict[str, Record] = {**seat.world.all(Roll), **seat.world.all(Prompt)}
    named = ids.mentioned([one.dump() for one in (*table.records.values(), *found.values())])
    while named:
        more: dict[str, Record] = {}
        for kind in (Roll, Prompt):
            store = stores(seat.app)[kind.record_kind]
            rows = store.in_scope(seat.world).filter(pk__in=named - found.keys())
            more |= {row.pk: store.load(row) for row in rows.order_by("created")}
        found = more | found
        named = ids.mentioned([one.dump() for one in more.values()])
    for id, record in found.items():
        if not record.holder(id) or seat.world.character(record.holder(id)):
            table.put(id, record)


def _seances(seat: Seat) -> Iterator[Seance]:
    table = seat.place
    stored = {one.number: one for one in table.seances.all()}
    latest = range(1, table.seance + 1)[-_DRAFTED:]
    for number in sorted({*stored, *latest}):
        answers: Any = facts_wanted.send(None, table=table, number=number)
        facts = [fact for _, answer in answers for fact in answer]
        one = stored.get(number)
        if one or facts:
            title, given = (one.title, one.given) if one else ("", False)
            heading = SeanceHeading(number=number, title=title, given=given, inherited=tuple(facts))
            yield Seance(heading, _text(one))


def _offered(seat: Seat, ready: ReadyMade) -> Offered:
    character, background = ready.character, ready.notes
    same_portrait = character is not None and character.portrait_tag == ready.portrait_tag
    if character and not ready.played:
        background, same_portrait = ready_mades.sheet_notes(character), True
    return Offered(
        character=ready.character_id or new_id(),
        pitch=ready.pitch,
        for_beginners=ready.for_beginners,
        played=ready.played,
        sheet=ready_mades.unplayed_sheet(seat, ready).dump(),
        notes=background,
        same_portrait=same_portrait,
    )


def _text(stored: SharedText | None) -> Text:
    return Text(stored.text, stored.rival) if stored else Text()


def _add_people(seat: Seat, table: Description, players: _Players) -> None:
    characters = seat.world.characters()
    wanted = Q(kind=Note.GM, table=seat.place) | Q(kind=Note.SHEET, character__table=seat.place)
    texts = {(note.kind, note.ref): note for note in Note.objects.filter(wanted)}
    table.notes = _text(texts.get((Note.GM, "")))
    for id, one in characters.items():
        standing = Standing(
            id=id,
            player=players.place(one.owner_id) if one.owner_id else players.holders.get(id),
            shared=one.shared,
            colour="" if one.npc else own_colour(one),
            brought=one.brought,
            to_review=one.to_review,
        )
        own, gm = (_text(texts.get((kind, id))) for kind in (Note.SHEET, Note.GM))
        table.people.append(Person(standing, image_of(one), own, gm))


def _pages(seat: Seat, players: _Players) -> Iterator[Page]:
    held = HeldShowing.objects.filter(player__table=seat.place, player__released=False)
    waiting = [one for one in held.select_related("page").order_by("at") if one.stands]
    for page in readable_pages(seat).order_by("created", "pk"):
        shown = [
            Shown(player=players.place(one.user_id), seance=one.seance, at=one.at)
            for one in page.showings.order_by("at", "pk")
            # With no player it would be the whole table's.
            if one.user_id is None or players.place(one.user_id) is not None
        ]
        shown += [
            Shown(player=players.place(one.player_id), seance=one.seance, at=one.at)
            for one in waiting
            if one.page_id == page.pk
        ]
        heading = Heading(
            id=page.pk,
            title=page.title,
            folder=page.folder,
            of_group=page.of_group,
            on_screen=page.on_screen,
            author=players.holders.get(page.pk, players.place(page.author_id)),
            created=page.created,
            shown=tuple(shown),
        )
        pictures = {one.pk: bytes(one.image) for one in page.pictures.order_by("created", "pk")}
        yield Page(heading, _text(page), pictures)


def whole_journal(seat: Seat, character: str = "") -> list[Told]:
    """As this seat reads it, oldest first. A table's starts with what its own archive told."""
    public: set[str] = set()
    if seat.is_gm and not character:
        public = set(Reader(onlooker(seat.place)).table_entries().values_list("ref", flat=True))
    reader, before, lines = Reader(seat), "", []
    while True:
        page = reader.page(character=character, before=before, size=_PAGE)
        for line in page.lines:
            state = "secrète" if line.secret else ""
            told = Told(
                when=f"{timezone.localtime(line.at):%Y-%m-%d %H:%M:%S}",
                author=line.author,
                topic=TOPICS.get(line.topic, ""),
                sentence=line.sentence,
                detail=" ; ".join(line.details),
                state="annulée" if line.undone else state,
                public=line.ref in public,
            )
            lines.append(told)
        before = page.older
        if not before:
            break
    older = [] if character else list(_old_lines(seat))
    return older + lines[::-1]


def _old_lines(seat: Seat) -> Iterator[Told]:
    lines = seat.place.old_lines.select_related("player").defer("words", "detail_words")
    if not seat.is_gm:
        lines = lines.filter(public=True)
    for one in lines.order_by("pk").iterator(2000):
        detail = one.detail if seat.is_gm else ""
        yield Told(one.when, one.author, one.topic, one.sentence, detail, one.state, one.public)
