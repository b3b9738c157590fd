"""One's own projects, and the games that one may choose."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules import registry
from rules.definitions import files
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.journal.arrivals import open_table
from sheets.play import bin
from sheets.seating.deletion import delete_account
from sheets.tables.definitions import Definition, keep
from sheets.tables.models import Membership, Table
from sheets.workshop import projects
from sheets.workshop.models import Project
from tests.support.defined import HAUTE_COMBE, haute_combe
from tests.support.party import client_of, make_user, send, text_of
from tests.support.publishing import OwnGame, publish, published, redraft

NEW = "/atelier/nouveau/"
DIGEST = files.digest(haute_combe())


@pytest.fixture
def author(db):
    return client_of(make_user("Camille"))


def start(client, **data):
    return client.post(NEW, data)


def upload(client, content):
    return client.post(NEW, {"fichier": SimpleUploadedFile("jeu.toml", content)})


def test_a_double_tap_starts_one_empty_project(author):
    for _ in range(2):
        response = start(author, nom="Brumes", _key="une-seule-cle")
    project = Project.objects.get()
    assert response["Location"] == project.get_absolute_url()
    assert project.draft["name"] == "Brumes"


def test_a_copy_is_another_game_with_the_same_credit(author):
    start(author, jeu="fate_accelere")
    copy, model = (
        projects.draft_of(Project.objects.get()),
        registry.game("fate_accelere").definition,
    )
    assert copy.id != model.id
    assert copy.but(id=model.id, name=model.name) == model


def test_a_file_comes_back_as_it_left(author):
    upload(author, HAUTE_COMBE.read_bytes())
    exported = author.get(f"{Project.objects.get().get_absolute_url()}jeu.toml")
    assert files.read(exported.content) == haute_combe()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'format = "tablee.game"\nversion = 1\nname = Brumes', "ligne 3, colonne 8"),
        (b'format = "tablee.game"\nversion = 1\nname = "B"\nextends = "tenebre"', "tenebres"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(author, content, cause):
    response = upload(author, content)
    assert response.status_code == 422
    assert cause in text_of(response)
    assert not Project.objects.exists()


def test_a_file_that_fails_its_check_is_a_draft_that_cannot_be_published(author):
    upload(author, HAUTE_COMBE.read_bytes().replace(b"3 + Vigueur", b"3 + Vigeur"))
    project = Project.objects.get()
    digest = files.digest(projects.draft_of(project))
    response = author.post(f"{project.get_absolute_url()}publier/", {"vu": digest})
    assert response.status_code == 422
    assert "Vigeur" in text_of(response)
    assert not project.versions.exists()


def test_a_guest_is_told_to_choose_a_password(author, party):
    User.objects.filter(pk=author.user.pk).update(guest_of=party.table.pk)
    assert "Choisissez d’abord un mot de passe" in text_of(author.get("/atelier/"))
    assert start(author, nom="Brumes").status_code == 403


def test_projects_are_capped(author, limit):
    limit(definitions=1)
    start(author, nom="Un")
    assert "Votre atelier a déjà" in text_of(start(author, nom="Deux"))
    assert Project.objects.count() == 1


def test_a_deleted_project_comes_back_and_its_table_goes_on(db):
    own = OwnGame()
    gm, url = client_of(own.gm), own.project.get_absolute_url()
    assert f"{url}restaurer/" in text_of(send(gm, f"{url}supprimer/", "/atelier/"))
    assert gm.get(f"{url}versions/").status_code == 404
    assert own.act("bloc_compteur", own.hero, id="chance", de=1)
    send(gm, f"{url}restaurer/")
    assert "Version 1" in text_of(gm.get(f"{url}versions/"))


@pytest.mark.parametrize("url", ["/tables/nouvelle/", "/personnages/nouveau/"])
def test_a_game_is_offered_only_to_those_who_may_read_it(db, url):
    own = OwnGame()
    outsider = client_of(own.outsider)
    assert DIGEST not in text_of(outsider.get(url))
    assert outsider.post(url, {"jeu": DIGEST}).status_code == 404
    for client in map(client_of, (own.gm, own.player)):
        assert DIGEST in text_of(client.get(url))
        assert client.post(url, {"jeu": DIGEST}).status_code == 302


def test_a_player_cannot_choose_a_version_that_their_table_does_not_play(db):
    own = OwnGame()
    redraft(own.project, lambda data: data.update(tagline="La suite"))
    publish(own.project, suivre=[])
    newer = own.project.versions.get(number=2).definition_id
    assert client_of(own.player).post("/tables/nouvelle/", {"jeu": newer}).status_code == 404
    offered = text_of(client_of(own.gm).get("/tables/nouvelle/"))
    assert (newer in offered, DIGEST in offered) == (True, False)


def test_an_account_s_archive_holds_its_games_and_its_tables_counters(db):
    own = OwnGame()
    own.act("bloc_compteur_table", id="soupcon", de=2)
    own.act("horloge", nom="L’avalanche", taille=6)
    archive = zipfile.ZipFile(io.BytesIO(client_of(own.gm).get("/compte/donnees/").content))
    table = "tables/01-le-col-des-loups"
    for name in (
        "atelier/01-haute-combe/brouillon",
        "atelier/01-haute-combe/version-1",
        f"{table}/jeu",
    ):
        assert files.read(archive.read(f"{name}.toml")) == haute_combe()
    data = json.loads(archive.read(f"{table}/table.json"))
    assert (data["trackers"], data["clocks"][0]["name"]) == ({"soupcon": 2}, "L’avalanche")


def test_a_deleted_account_leaves_only_the_versions_that_others_still_play(db):
    own = OwnGame()
    published(own.gm, haute_combe().but(name="Jamais joué"))
    Membership.objects.filter(user=own.player).update(is_gm=True)
    delete_account(own.gm)
    assert not Project.objects.exists()
    assert Definition.objects.get().pk == Table.objects.get().definition

    heroes = Character.objects.filter(owner=own.player)
    client_of(own.player).post(
        reverse("close-table", args=[Table.objects.get().pk]), {"certain": "1"}
    )
    assert Definition.objects.get().pk == heroes.get().definition
    bin.destroy(Character.with_deleted.all())
    assert not Definition.objects.exists()


def test_closing_a_table_erases_the_game_that_only_it_had(db):
    gm = make_user("Maud")
    table = open_table(
        gm, keep(registry.playing(haute_combe().but(name="Importé"))), "Le col", "une-cle-1"
    )
    client_of(gm).post(reverse("close-table", args=[table.pk]), {"certain": "1"})
    assert not Definition.objects.exists()
