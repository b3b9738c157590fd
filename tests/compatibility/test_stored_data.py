"""Release 1's database and its backup open whole."""

import pytest
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.urls import reverse

from rules.records import House, Npc
from sheets.characters.models import Character, Note
from sheets.journal.models import Entry, Roll
from sheets.journal.replay import replay
from tests.support.party import client_of, send, text_of
from tests.support.release1 import GAMES, MANIFEST, OldTable, cut_to, scene_of, user

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("each_source"), pytest.mark.full]
SPOILED_TABLES = [table["id"] for table in MANIFEST["spoiled"].values()]


def characters():
    for id, then in MANIFEST["characters"].items():
        yield Character.objects.get(pk=id), then


def assert_same_sheet(sheet, then):
    """An exception's key is the program's own business; its message is the user's."""
    state = then["state"] | {
        "exceptions": [{"message": one["message"]} for one in then["state"]["exceptions"]]
    }
    assert cut_to(state, sheet.dump()) == state


def gauges(scene):
    found = scene.game.gauges(scene.sheet, scene.book)
    return {one.id: [one.value, one.maximum] for one in found}


def signed_in(session):
    client = Client()
    client.cookies["sessionid"] = session
    return client


def test_every_sheet_is_as_it_was_and_agrees_with_its_journal():
    for character, then in characters():
        scene = scene_of(character)
        assert (character.table_id, character.owner_id) == (then["table"], then["owner"])
        assert_same_sheet(scene.sheet, then)
        assert replay(type(scene.sheet), character.pk) == scene.sheet
        if then["table"] not in SPOILED_TABLES:
            assert cut_to(then["gauges"], gauges(scene)) == then["gauges"], character.name


def test_accepted_exceptions_are_still_accepted_and_open_problems_still_open():
    excused = set()
    for character, then in characters():
        if then["table"] in SPOILED_TABLES:
            continue
        scene = scene_of(character)
        still_open = scene.game.open_problems(scene.sheet, scene.book)
        fields = sorted(field for field, _message in then["open_problems"])
        assert sorted(one.field for one in still_open) == fields, (character.name, still_open)
        broken = scene.game.problems(scene.sheet, scene.book)
        assert len(broken) - len(still_open) == len(then["accepted"]), character.name
        if len(then["accepted"]) > 2:
            excused.add((character.game, character.stage))
    assert excused == {(game, stage) for game in GAMES for stage in ("creation", "play")}


def test_every_table_is_as_it_was():
    tables = [OldTable(game) for game in GAMES]
    tables += [OldTable(game, spoiled=True) for game in MANIFEST["spoiled"]]
    for old in tables:
        scene = old.scene()
        now = {
            "state": scene.table.dump(),
            "npcs": {id: npc.dump() for id, npc in scene.all(Npc).items()},
            "house": [one.entry.dump() for one in scene.all(House).values()],
            "entries": Entry.objects.filter(table=old.table).count(),
            "rolls": Roll.objects.filter(table=old.table).count(),
        }
        then = {name: old.then[name] for name in now}
        assert cut_to(then, now) == then


def test_notes_and_portraits_are_kept():
    for note in MANIFEST["notes"]:
        assert Note.objects.filter(**note).exists(), note
    for old in map(OldTable, GAMES):
        portrait = client_of(old.fellow).get(reverse("portrait", args=[old.hero.pk]))
        assert (portrait.status_code, portrait["Content-Type"][:6]) == (200, "image/")


def test_stored_sign_ins_still_work():
    assert "Sans table" in text_of(signed_in(MANIFEST["session"]).get("/"))
    for old in map(OldTable, GAMES):
        page = signed_in(old.then["guest_session"]).get(old.url)
        assert (page.status_code, page.wsgi_request.user) == (200, old.guest)


def test_a_stored_password_still_works(client, settings):
    from config.settings import PASSWORD_HASHERS

    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    client.post(reverse("sign-in"), {"username": "Max", "password": MANIFEST["password"]})
    assert client.get("/").wsgi_request.user == user("Max")


def test_links_still_lead_where_they_did():
    for old in map(OldTable, GAMES):
        assert old.hero.name in text_of(Client().get(old.then["share_link"]))
        seated = Client().post(old.then["seat_link"], follow=True)
        assert (seated.wsgi_request.path, seated.wsgi_request.user.name) == (old.url, "Rose")
        joined = Client().post(old.then["invitation"], {"name": "Noé"}, follow=True)
        assert (joined.wsgi_request.path, joined.wsgi_request.user.name) == (old.url, "Noé")


def test_the_deleted_character_comes_back_from_the_bin():
    client = client_of(user("Léa"))
    assert "À la corbeille" in text_of(client.get("/"))
    assert send(client, reverse("restore", args=[MANIFEST["deleted"]])).status_code == 200
    restored = Character.objects.get(pk=MANIFEST["deleted"])
    assert_same_sheet(scene_of(restored).sheet, MANIFEST["deleted_sheet"])


def test_the_newest_entry_of_each_table_is_undone():
    for old in map(OldTable, GAMES):
        newest = old.then["newest"]
        assert newest["before"]["state"] != MANIFEST["characters"][newest["character"]]["state"]
        response = send(client_of(old.guest), reverse("undo", args=[newest["ref"]]))
        assert response.status_code == 200, text_of(response)
        scene = scene_of(Character.objects.get(pk=newest["character"]))
        assert_same_sheet(scene.sheet, newest["before"])
        assert cut_to(newest["before"]["gauges"], gauges(scene)) == newest["before"]["gauges"]


def test_a_tap_still_queued_after_release_1_applied_it_is_not_applied_again():
    for old in map(OldTable, GAMES):
        tap = old.then["newest"]
        url = reverse("character-action", args=[tap["character"], tap["action"]])
        response = send(client_of(old.guest), url, _key=tap["key"], **tap["args"])
        assert response.status_code == 200, text_of(response)
        assert Entry.objects.filter(table=old.table).count() == old.then["entries"]


def test_every_migration_can_be_taken_back():
    """Restoring into an instance that was started first takes its schema back to the backup's."""
    for name, migration in MigrationLoader(None).graph.nodes.items():
        assert all(step.reversible for step in migration.operations), name
