import json

import pytest

from rules.cast import is_known, whole_cast
from rules.records import Encounter, House
from rules.rolls import Prompt
from sheets.access.seats import load_table
from sheets.campaign.models import FormerPlayer, OldLine, Picture, ScreenLink, Showing, Webhook
from sheets.common.games import installed
from sheets.demo.seeding import demo_user
from sheets.games.sos.models import Dette
from sheets.journal.models import Entry
from sheets.seating import members
from sheets.seating.deletion import delete_account
from sheets.tables.models import Table
from sheets.workshop.models import Project
from tests.support import release1
from tests.support.archives import (
    assert_same,
    exported,
    files_of,
    gm_of,
    imported,
    played,
    replayed,
)
from tests.support.defined import haute_combe
from tests.support.exchange import confirm, upload
from tests.support.party import Party, client_of, make_user, send, text_of
from tests.support.publishing import published


def come_back(original, copy):
    """Each player's account joins the copy, and takes its place in one tap."""
    for former in copy.former_players.exclude(user=gm_of(original)):
        members.join(former.user, copy)
        send(client_of(former.user), f"{copy.get_absolute_url()}attendus/{former.pk}/reprendre/")


def assert_it_replays_unplayed(old):
    before, seat = load_table(gm_of(old), old.pk).scene, replayed(old)
    new, scene = seat.place, seat.scene
    assert (new.name, new.seance, new.round, new.clocks) == (f"{old.name} (2)", 1, 0, [])
    assert new.rulings == old.rulings
    assert list(scene.all(House).values()) == list(before.all(House).values())
    cast = whole_cast(scene)
    assert [one.name for one in cast.values()] == [one.name for one in whole_cast(before).values()]
    assert not any(map(is_known, cast.values()))
    assert all(one.ref in cast for plan in scene.all(Encounter).values() for one in plan.members)
    assert {page.title for page in new.pages.all()} == {"Le plan", "La lettre", "Le scénario"}
    assert Picture.objects.get(page__table=new).pk in new.pages.get(title="Le plan").text
    assert not Showing.objects.filter(page__table=new).exists()
    assert not scene.all(Prompt)
    assert new.memberships.count() == 1
    for left in (new.characters.filter(npc=False), new.seances, new.old_lines, new.former_players):
        assert not left.exists()


@pytest.mark.parametrize("game", [*installed(), "blades"])
def test_a_table_comes_back_field_by_field_and_is_played_again(db, game):
    original = played(game)
    copy = imported(exported(original))
    come_back(original, copy)
    assert_same(original, copy)
    assert copy.old_lines.count() == Entry.objects.filter(table=original).count()
    hero = copy.characters.filter(npc=False).earliest("created")
    assert client_of(gm_of(copy)).get(copy.get_absolute_url()).status_code == 200
    assert "CHUCHOTÉ" in text_of(client_of(hero.owner).get(hero.get_absolute_url(), follow=True))
    assert_it_replays_unplayed(original)


def test_a_question_is_answered_at_the_copy_and_undone_there(party):
    party.act("murmurer", a=[party.hero.pk], texte="Derrière toi")
    party.act("demander_jet", personnages=[party.hero.pk], attribut="astuce", trait="empathie")
    copy = imported(exported(party.table), party.gm)
    come_back(party.table, copy)
    waiting = party.scene().all(Prompt)
    original, party.table = party.table, copy
    hero = copy.characters.get(owner=party.player)
    entry = party.answer(hero, "", dice="7")
    assert entry.table_id == copy.pk
    assert entry.roll
    party.undo(entry)
    assert len(party.scene().all(Prompt)) == len(waiting) == 3
    assert load_table(party.gm, original.pk).scene.all(Prompt) == waiting


def test_a_dette_to_someone_who_left_names_nobody_of_the_original(db):
    party = Party("sos")
    party.act("dette", party.hero, personnage=party.ally.pk, niveau=2)
    seat = load_table(party.gm, party.table.pk)
    members.remove(seat, members.member(seat, party.fellow.pk))
    copy = imported(exported(party.table), party.gm)
    dette = Dette.objects.get(sheet__character__table=copy, envers="Idris Valmont")
    assert (dette.score, dette.personnage) == (2, None)


def test_a_game_of_ones_own_comes_along_and_its_new_gm_edits_it(db):
    author, heir = make_user("Camille"), make_user("Zoé")
    project = published(author, haute_combe())
    client_of(author).post("/tables/nouvelle/", {"jeu": project.versions.get().definition_id})
    original = Table.objects.get()
    archive, definition = exported(original), original.app.rules.definition
    delete_account(author)
    copy = imported(archive, heir)
    assert copy.app.rules.definition == definition
    send(client_of(heir), f"{copy.get_absolute_url()}jeu/adapter/")
    assert Project.objects.get(author=heir).name == definition.name


def test_the_preview_stores_nothing_and_a_double_tap_makes_one_table(party):
    archive, client = exported(party.table), client_of(party.outsider)
    before = release1.stored_rows()
    preview = upload(client, "/importer/", archive)
    assert release1.stored_rows() == before
    assert "À rendre à Léa" in text_of(preview)
    assert confirm(client, preview).url == confirm(client, preview).url
    assert Table.objects.count() == 2


def test_a_second_export_keeps_the_old_journal_and_whose_each_character_was(party):
    party.act("murmurer", a=[party.hero.pk], texte="Derrière toi")
    first = imported(exported(party.table), party.outsider)
    second = imported(exported(first), party.outsider)

    def told(table):
        return [(one.author, one.sentence, one.public) for one in table.old_lines.order_by("pk")]

    assert told(second)[: len(told(first))] == told(first)
    assert second.former_players.get(characters__name="Idris Valmont").user == party.fellow


def test_no_link_or_invitation_is_in_an_archive(party):
    link = ScreenLink.objects.create(table=party.table, author=party.gm)
    Webhook.objects.create(table=party.table, author=party.gm, number="1", token="JETON")
    everything = b"".join(files_of(exported(party.table)).values()).decode()
    for secret in (party.table.invitations.get().token, link.token, "JETON"):
        assert secret not in everything


def test_deleting_an_account_takes_its_name_from_an_imported_table(party):
    copy = imported(exported(party.table), party.outsider)
    assert "par Léa" in text_of(client_of(party.outsider).get(f"/tables/{copy.pk}/journal/ancien/"))
    delete_account(party.player)
    assert "Léa" not in b"".join(files_of(exported(copy)).values()).decode()
    delete_account(party.outsider)
    assert not OldLine.objects.exists()
    assert not FormerPlayer.objects.exists()


@pytest.mark.sqlite
@pytest.mark.parametrize("game", release1.GAMES)
def test_release_1s_archives_come_back(db, game):
    content = (release1.FOLDER / f"{game}-archive.zip").read_bytes()
    files, gm = files_of(content), client_of(demo_user("Zoé"))
    preview = upload(gm, "/importer/", content)
    assert "première version de Tablée" in text_of(preview)
    assert "Ne fait pas partie" not in text_of(preview)
    confirm(gm, preview)
    table, index = Table.objects.get(), json.loads(files["table.json"])
    scene = load_table(gm.user, table.pk).scene
    assert (table.name, table.seance) == (index["name"], index["seance"])
    assert table.rulings == json.loads(files["pack.json"])["rulings"]
    sheets = [json.loads(one) for name, one in files.items() if name.endswith("fiche.json")]
    for file, sheet in zip(sheets, scene.all(scene.game.sheet).values(), strict=True):
        assert sheet.name == file["name"]
        assert release1.cut_to(file["sheet"], sheet.dump()) == file["sheet"]
    npcs = [one.dump() for one in scene.all(scene.game.record_types["npc"]).values()]
    assert release1.cut_to(index["records"]["npc"], npcs) == index["records"]["npc"]
    assert not table.characters.get(npc=True).is_known
    assert table.former_players.get(characters__name=sheets[0]["name"]).name == "Léa"
    assert not table.old_lines.filter(public=True).exists()
    assert gm.get(table.get_absolute_url()).status_code == 200
    if game == "orpheus":
        crucible = scene.shared(scene.game.record_types["crucible"])
        assert (crucible.cagnotte, len(crucible.acquis)) == (7, 4)
