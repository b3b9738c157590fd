import json
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission

from rules.records import Npc
from scripts.harness.instance import Instance
from scripts.harness.site import stranger
from sheets.campaign.models import ReadyMade, ScreenLink, Seance, Webhook
from sheets.characters.models import Note, Portrait
from sheets.demo.seeding import seed
from sheets.tables.models import NpcPortrait
from tests.support.archives import exported, imported, write_dossier
from tests.support.cast import short_npc
from tests.support.party import Party, client_of
from tests.support.publishing import OwnGame, publish, redraft
from tests.support.visitor import Visitor

pytestmark = pytest.mark.full

# Both run in another instance's shell, and share no code with the backup.
EVERYTHING = """
import json
from django.apps import apps
def shown(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else repr(value)
def rows(model):
    found = model._base_manager.values()
    return sorted(json.dumps(row, default=shown, sort_keys=True) for row in found)
models = apps.get_models(include_auto_created=True)
print(json.dumps({one._meta.label: rows(one) for one in models}))
"""
REPLAYS = """
from sheets.characters.models import Character
from sheets.journal.replay import replay
from sheets.tables.access import load_character
sheets = {one.pk: load_character(one.owner, one.pk).scene.sheet for one in Character.objects.all()}
print([replay(type(sheet), id) == sheet for id, sheet in sheets.items()])
"""


def shell(instance, code):
    return instance.check("manage", "shell", "-v0", "-c", code).strip()


def everything(instance):
    return json.loads(shell(instance, EVERYTHING))


def refusal(instance, *arguments):
    done = instance.run(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def rewritten(path, member, change):
    with ZipFile(path) as source, ZipFile(copy := path.with_name("autre.zip"), "w") as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, change(content) if name == member else content)
    return copy


def play_a_game_of_ones_own():
    own = OwnGame()
    redraft(own.project, lambda data: data.update(tagline="La suite"))
    publish(own.project, note="Un mot")
    own.act("horloge", nom="L’avalanche")
    own.act("bloc_compteur_table", id="soupcon", de=1)
    own.act("pnj_creer", nom="Loup")
    (npc,) = own.scene().all(Npc)
    picture = NpcPortrait.objects.create(table=own.table, image=bytes(range(256)))
    own.act("pnj_portrait", pnj=npc, image=picture.pk)
    own.act("rencontre_preparer", nom="La meute", qui=[npc])


def keep_a_campaign(party):
    """A row in each of the campaign's models."""
    table = party.table
    write_dossier(table, party.player, short_npc(party, "Odile"))
    Seance.objects.create(table=table, number=1, title="L’arrivée", text="Il pleut.")
    ReadyMade.objects.create(table=table, sheet=party.sheet(party.hero).dump(), played=True)
    ScreenLink.objects.create(table=table, author=party.gm)
    # Without its token it has stopped, so the restored server sends nothing.
    webhook = Webhook.objects.create(table=table, author=party.gm, number="1")
    webhook.dispatches.create(kind="test", place=1, pending=False)
    copy = imported(exported(table), party.gm)
    copy.former_players.get(name="Léa").claimants.add(party.outsider)


@pytest.mark.postgresql
def test_every_row_survives_each_move_between_databases(shared, instance, tmp_path):
    seed()
    party = Party("orpheus")
    party.undo(party.act("vitalite", party.hero, de=-1))
    Portrait.objects.create(character=party.hero, image=bytes(range(256)))
    Note.objects.create(slot="x", character=party.hero, text='« ź » \\ %s "\n\u2028 🎲')
    party.gm.user_permissions.add(Permission.objects.first())
    client_of(party.gm)
    play_a_game_of_ones_own()
    keep_a_campaign(party)
    shared.check("backup", file := tmp_path / "tablee.zip")
    original = everything(shared)
    assert original["characters.Portrait"]
    assert original["workshop.Version"]
    for model in ("Definition", "FormerGame", "Encounter", "NpcPortrait"):
        assert original[f"tables.{model}"]
    campaign = {label: rows for label, rows in original.items() if label.startswith("campaign.")}
    assert campaign
    assert [label for label, rows in campaign.items() if not rows] == []
    assert file.stat().st_mode & 0o077 == 0

    assert "SECRET_KEY n’est pas celle" in instance.check("restore", file)
    assert everything(instance) == original
    (laptop := Instance(tmp_path / "laptop")).check("restore", file)
    assert everything(laptop) == original
    laptop.check("backup", file)
    with stranger(tmp_path / "club") as club:
        club.check("restore", file)
        assert everything(club) == original

    assert "contient déjà des données" in refusal(instance, "restore", file)
    instance.environment["SECRET_KEY"] = shared.environment["SECRET_KEY"]
    with instance.serve() as server, Visitor(server.url) as newcomer:
        newcomer.sign_up("Noé")  # New rows take ids that follow the restored ones.
        assert newcomer.submit("/tables/nouvelle/", jeu="orpheus").status_code == 302


def test_a_backup_made_during_play_is_one_instant(shared, instance, tmp_path):
    party, stop = Party("orpheus"), threading.Event()

    def play(player):
        statuses = []
        while not stop.is_set() and len(statuses) < 5000:
            statuses.append(player.act(party.hero, "beat", de=1).status_code)
        return statuses

    with (
        shared.serve() as server,
        Visitor(server.url, party.player) as player,
        ThreadPoolExecutor() as pool,
    ):
        playing = pool.submit(play, player)
        done = shared.run("backup", file := tmp_path / "tablee.zip")
        stop.set()
        assert (done.returncode, set(playing.result())) == (0, {200})
    assert "4 comptes, 1 table et 2 personnages" in instance.check("restore", file)
    assert shell(instance, REPLAYS) == "[True, True]"


def test_an_earlier_release_s_backup_brings_its_key_to_a_started_instance(instance, tmp_path):
    laptop = Instance(tmp_path / "laptop")
    with laptop.serve() as server, Visitor(server.url) as visitor:
        visitor.sign_up("Léa")
    laptop.check("manage", "migrate", "axes", "0008")
    laptop.check("backup", file := tmp_path / "tablee.zip")

    instance.check("manage", "migrate")
    assert "La clé secrète est restaurée" in instance.check("restore", file)
    with instance.serve() as server, Visitor(server.url, cookies=visitor.cookies) as again:
        assert "Léa" in again.get("/").text
    assert "Copie" not in server.output, "Nothing was left to migrate."


@pytest.mark.sqlite
def test_a_bad_backup_is_named_and_leaves_the_instance_ready_for_a_good_one(
    shared, instance, tmp_path
):
    Party("orpheus")
    shared.check("backup", file := tmp_path / "tablee.zip")
    (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:-100])
    assert "incomplet" in refusal(instance, "restore", cut)
    later = rewritten(file, "manifest.json", lambda text: text.replace(b"0001_", b"0999_", 1))
    assert "version plus récente" in refusal(instance, "restore", later)
    emptied = rewritten(file, "journal.change.jsonl", lambda text: b"")
    assert "abîmée" in refusal(instance, "restore", emptied)
    instance.check("restore", file)
    assert everything(instance) == everything(shared)


@pytest.mark.sqlite
def test_a_backup_overwrites_nothing_else_and_is_never_empty(shared, instance, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("À garder")
    assert "existe déjà" in refusal(shared, "backup", notes)
    assert notes.read_text() == "À garder"
    assert "ce chemin n’existe pas" in refusal(shared, "backup", tmp_path / "absent" / "a.zip")
    assert "Rien à sauvegarder" in refusal(instance, "backup", tmp_path / "a.zip")
    assert not list(tmp_path.glob("*.zip")) + list(tmp_path.glob(".*"))
