"""The tables that are measured. All play Orpheus, with the demo's characters."""

from collections.abc import Awaitable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, Model
from django.urls import reverse

from rules.draft import new_id
from scripts.harness.wire import Person, Reply, Wire
from sheets.access.seats import load_table
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.demo import seeding
from sheets.games.orpheus.models import Sheet
from sheets.journal.arrivals import add_character, open_table
from sheets.journal.models import Entry
from sheets.tables.models import Membership, Table


@dataclass
class Player:
    person: Person
    character: Character
    steps: Iterator[int] = field(default_factory=lambda: cycle((-1, 1)))

    @property
    def page(self) -> str:
        return self.character.get_absolute_url()

    def tap(self, wire: Wire, key: str = "") -> Awaitable[Reply]:
        """Vitalité down, then up, in turns, from the sheet's first tab, which the reply redraws."""
        path = reverse("character-action", args=[self.character.pk, "vitalite"])
        return wire.intent(path, self.page, key, de=next(self.steps))


@dataclass
class Group:
    table: Table
    gm_user: User
    gm: Person
    players: list[Player]

    @property
    def page(self) -> str:
        return self.table.get_absolute_url()

    def sheets(self) -> list[Any]:
        return [one.sheet for one in load_table(self.gm_user, self.table.pk).scene.party()]

    def seat(self, sheets: Iterable[Any]) -> None:
        for sheet in sheets:
            owner = User.objects.create_passwordless(f"Membre {len(self.players) + 1}")
            Membership.objects.create(table=self.table, user=owner)
            character = add_character(owner, self.table.app, sheet, table=self.table.pk)
            self.players.append(Player(Person.signed_in(owner), character))


def demo() -> Group:
    """The demo's Orpheus table, brought up to six characters."""
    seeding.seed()
    gm = seeding.demo_user(seeding.GM)
    table = Table.objects.get(game="orpheus", memberships__user=gm)
    characters = table.characters.filter(npc=False, stage="play").order_by("created")
    players = [Player(Person.signed_in(one.owner), one) for one in characters if one.owner]
    group = Group(table, gm, Person.signed_in(gm), players)
    group.seat(group.sheets()[: 6 - len(players)])
    return group


@transaction.atomic
def club(model: Group, *, tables: int, players: int) -> list[Group]:
    groups, sheets = [], model.sheets()
    for number in range(tables):
        gm = User.objects.create_passwordless("MJ")
        table = open_table(gm, model.table.app, f"Table {number + 1}")
        groups.append(group := Group(table, gm, Person.signed_in(gm), []))
        group.seat(islice(cycle(sheets), players))
    return groups


@transaction.atomic
def enlarge(group: Group, *, characters: int, entries: int) -> None:
    """Adds characters at other tables of five, and copies of the last tap to this journal."""
    hero = group.players[0].character
    ids, tables = [new_id() for _ in range(characters)], [new_id() for _ in range(characters // 5)]
    seats = list(zip(ids, cycle(tables)))  # Each owner has the id of their character.
    _copy(group.table, ({"id": id} for id in tables))
    _copy(group.gm_user, ({"id": id, "username": f"#{id}"} for id in ids))
    _copy(hero, ({"id": id, "owner_id": id, "table_id": table} for id, table in seats))
    _copy(Sheet.objects.get(pk=hero.pk), ({"character_id": id} for id in ids))
    Membership.objects.bulk_create(Membership(user_id=id, table_id=table) for id, table in seats)

    tap = Entry.objects.filter(table=group.table, action="vitalite").latest("pk")
    last = Entry.objects.aggregate(last=Max("pk"))["last"]
    _copy(tap, ({"ref": f"copy{n:010}", "key": f"copy{n}"} for n in range(entries)))
    copies = Entry.objects.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)
    holders = zip(copies, cycle(player.character.pk for player in group.players))
    changes = ({"entry_id": entry, "record": id, "character_id": id} for entry, id in holders)
    _copy(tap.changes.earliest("pk"), changes)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum would have, over the months.


def _copy(row: Model, variants: Iterable[dict[str, Any]]) -> None:
    """In SQL: the ORM would take longer to build these rows than the bench takes to run."""
    quote = connection.ops.quote_name
    fields = [one for one in row._meta.concrete_fields if one is not row._meta.auto_field]
    values = {
        one.attname: one.get_db_prep_save(getattr(row, one.attname), connection) for one in fields
    }
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(row._meta.db_table),
        ", ".join(quote(str(one.column)) for one in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, [list((values | one).values()) for one in variants])
