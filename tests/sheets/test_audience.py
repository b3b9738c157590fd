"""The journal's filter, its entries and the live events agree with docs/permissions.md."""

from itertools import product

import pytest

from sheets.access.audience import readable_changes, topics, topics_heard
from sheets.access.seats import load_character, load_table
from sheets.characters.models import Character
from sheets.journal.models import Change, Entry
from sheets.journal.reading import Reader

ALL, OWNER, GM, NOBODY = {"gm", "player", "fellow"}, {"gm", "player"}, {"gm"}, set()
READERS_HERE = {
    "table": {"private": ALL, "shared": ALL, "npc": ALL, "none": ALL},
    "sheet": {"private": OWNER, "shared": ALL, "npc": GM, "none": GM},
    "owner": {"private": OWNER, "shared": OWNER, "npc": GM, "none": GM},
    "gm": {"private": GM, "shared": GM, "npc": GM, "none": GM},
}
READERS_OF_ANOTHER_TABLE = {
    "table": {"private": OWNER, "shared": ALL, "npc": GM, "none": NOBODY},
    "sheet": {"private": OWNER, "shared": ALL, "npc": GM, "none": NOBODY},
    "owner": {"private": {"player"}, "shared": {"player"}, "npc": NOBODY, "none": NOBODY},
    "gm": {"private": NOBODY, "shared": NOBODY, "npc": NOBODY, "none": NOBODY},
}


@pytest.fixture
def holders(party):
    shared, npc = party.add(party.player, "Partagée"), party.add(party.gm, "Ombre")
    Character.objects.filter(pk=shared.pk).update(shared=True)
    Character.objects.filter(pk=npc.pk).update(npc=True, owner=None)
    rows = {"private": party.hero, "shared": shared, "npc": npc}
    return {name: Character.objects.get(pk=row.pk) for name, row in rows.items()} | {"none": None}


def change_at(table, audience, holder):
    entry = Entry.objects.create(table_id=table, sentence="…")
    return Change.objects.create(entry=entry, audience=audience, character=holder)


def seats(party):
    return {name: load_table(getattr(party, name), party.table.pk) for name in ALL}


@pytest.mark.parametrize("here", [True, False])
def test_the_filter_and_the_entries_have_the_documented_readers(party, holders, here):
    table = party.table.pk if here else "elsewhere"
    expected = READERS_HERE if here else READERS_OF_ANOTHER_TABLE
    for audience, kind in product(expected, holders):
        change = change_at(table, audience, holders[kind])
        for name, seat in seats(party).items():
            allowed = name in expected[audience][kind]
            found = Change.objects.filter(readable_changes(seat), pk=change.pk).exists()
            assert found == allowed, (audience, kind, name)
            assert Reader(seat).sees_change(change.entry, change) == allowed, (audience, kind, name)


def test_a_live_event_reaches_the_same_readers(party, holders):
    for audience, kind in product(READERS_HERE, holders):
        told = set(topics(party.table.pk, audience, holders[kind]))
        heard = {name for name, seat in seats(party).items() if told & set(topics_heard(seat))}
        assert heard == READERS_HERE[audience][kind], (audience, kind)


@pytest.mark.parametrize("audience", READERS_HERE)
def test_a_lone_character_s_owner_reads_all_but_a_former_gm_s_secrets(party, audience):
    lone = party.add(party.player, "Solitaire", seated=False)
    seat = load_character(party.player, lone.pk)
    own, brought = change_at(None, audience, lone), change_at("elsewhere", audience, lone)
    found = Change.objects.filter(readable_changes(seat))
    assert own in found
    assert (brought in found) == (audience != "gm")
    assert set(topics(lone.pk, audience, lone)) & set(topics_heard(seat))
