"""Publishing, and what a change of version does to a table."""

import pytest

from rules.checks.renaming import renamed
from rules.errors import Refusal
from rules.records import Fight, Npc
from sheets.characters.models import Character
from sheets.journal.arrivals import seat_character
from sheets.journal.models import Entry
from sheets.tables.models import Membership, Table
from sheets.workshop import projects
from sheets.workshop.models import Project
from tests.support.defined import definition
from tests.support.party import Party, client_of, send, text_of
from tests.support.publishing import OwnGame, form_of, publish, redraft, words

VAMPIRES = """
trackers = [{ name = "Vitae", max = "5 + Vigueur", start = "Max" }]
groups = [{ name = "Disciplines", fields = [{ name = "Célérité", kind = "dots", max = 5 }] }]
"""


@pytest.fixture
def own(db):
    return OwnGame()


def stronger(data):
    data["values"][0]["formula"] = "5 + Vigueur × 2 + Métier.Endurance"


def without_devise(data):
    del data["groups"][0]["fields"][2]


def keep_only_fields(own):
    kept = ("format", "version", "id", "name", "groups", "tables")
    Project.objects.update(draft={key: own.project.draft[key] for key in kept})


def playing(party):
    return Table.objects.get(pk=party.table.pk).app.key


def move(party, to, **data):
    data = {"vers": to, "depuis": playing(party)} | data
    return send(client_of(party.gm), f"{party.url}jeu/changer/", **data)


def sheet_page(party, tab="fiche/"):
    return text_of(client_of(party.player).get(f"{party.hero.get_absolute_url()}{tab}"))


def test_the_preview_tells_each_sheet_s_values_before_and_after(own):
    own.act("bloc_compteur", own.hero, id="points_de_vie", de=-4)
    revision = Table.objects.get().revision
    redraft(own.project, stronger)
    page = words(publish(own.project, note="Plus de souffle"))
    assert "Valeurs calculées › Souffle Formule : « 5 + Vigueur" in page
    assert "Souffle 11 → devient 13" in page
    assert "Points de vie 7 sur 11 → devient 7 sur 13" in page
    assert Table.objects.get().revision != revision
    entry = Entry.objects.latest("pk")
    assert (entry.sentence, entry.public) == (
        "La table change de version : Haute Combe, version 2",
        True,
    )
    assert "Plus de souffle" in text_of(client_of(own.player).get(f"{own.url}jeu/"))


def test_the_preview_tells_of_new_problems(own):
    rule = {"name": "Frêle", "requires": "Vigueur ≤ 2", "stage": "always"}
    redraft(own.project, lambda data: data["constraints"].append(rule))
    assert "Frêle" in words(publish(own.project)).partition("Maëlle")[2]


def test_the_preview_shows_no_table_that_its_author_does_not_run(own):
    Membership.objects.filter(user=own.gm).update(is_gm=False)
    redraft(own.project, stronger)
    url, author = f"{own.project.get_absolute_url()}publier/", client_of(own.gm)
    page = text_of(author.get(url))
    assert "Maëlle" not in page
    forced = form_of(page) | {"suivre": f"{own.table.pk}:{own.app.key}"}
    assert author.post(url, forced).status_code == 422
    assert (playing(own), own.project.versions.count()) == (own.app.key, 1)


def test_only_the_draft_that_was_shown_is_published_and_only_once(own):
    url, author = f"{own.project.get_absolute_url()}publier/", client_of(own.gm)
    redraft(own.project, stronger)
    stale = form_of(text_of(author.get(url)))
    redraft(own.project, without_devise)
    refused = text_of(author.post(url, stale))
    assert "Le brouillon a changé" in refused
    entries = Entry.objects.count()
    assert [author.post(url, form_of(refused)).status_code for _ in range(2)] == [302, 302]
    assert (own.project.versions.count(), Entry.objects.count()) == (2, entries + 1)


def test_renaming_loses_nothing(own):
    draft = renamed(own.app.rules, ("groups", 1, "fields", 0), "name", "Force")
    projects.store(own.project, draft)
    page = words(publish(own.project))
    assert "« Vigueur » devient « Force »" in page
    assert "Aucune valeur ne change pour Maëlle" in page
    scene = own.scene(own.hero)
    assert scene.game.facts(scene.sheet, scene.book)["vigueur"].value == 3
    assert "Force" in sheet_page(own)


def test_a_removed_field_s_data_comes_back_with_it(own):
    redraft(own.project, without_devise)
    assert "Mis de côté. Devise : Jamais sans corde" in words(publish(own.project))
    assert "Jamais sans corde" not in sheet_page(own)
    own.act("renommer", own.hero, nom="Maëlle Arvan")
    gm = client_of(own.gm)
    assert f"?vers={own.app.key}" in text_of(gm.get(f"{own.url}jeu/"))
    preview = words(text_of(gm.get(f"{own.url}jeu/", {"vers": own.app.key})))
    assert "De retour. Devise : Jamais sans corde" in preview
    move(own, own.app.key)
    assert "Jamais sans corde" in sheet_page(own)


def test_a_table_goes_on_when_everything_under_way_is_removed(own):
    own.act("pnj_creer", nom="Loup", visible=True)
    own.act("combat")
    tap = own.act("bloc_compteur", own.hero, id="chance", de=1)
    own.act("bloc_jet_test", own.hero, dice="2 3", q_trait="adresse")
    assert own.prompts(own.hero)
    keep_only_fields(own)
    page = words(publish(own.project))
    assert "Le combat en cours prend fin" in page
    assert "cela retire 1 proposition en attente" in page
    assert "Le profil « Bête » disparaît" in page
    assert (own.scene().shared(Fight).round, own.scene().table.order) == (0, ())
    assert not own.prompts(own.hero)
    with pytest.raises(Refusal, match="changé de version"):
        own.undo(tap)
    player, gm, sheet = client_of(own.player), client_of(own.gm), own.hero.get_absolute_url()
    assert send(player, f"{sheet}actions/bloc_compteur/", id="chance", de=1).status_code == 422
    assert send(player, f"{sheet}actions/bloc_jet_test/").status_code == 422
    (npc,) = own.scene().all(Npc)
    for url in (own.url, f"{own.url}journal/", f"{own.url}pnj/{npc}/", sheet, f"{sheet}journal/"):
        assert gm.get(url).status_code == 200
    assert gm.get(f"{own.url}pnj/{npc}/actions/pnj_modifier/").status_code == 200
    own.undo(own.act("renommer", own.hero, nom="Maëlle Arvan"))
    assert own.sheet(own.hero).name == "Maëlle"


def test_an_offer_outlives_a_version_that_leaves_its_rules_alone(own):
    own.act("bloc_jet_test", own.hero, dice="2 3", q_trait="adresse")
    redraft(own.project, stronger)
    publish(own.project)
    assert own.answer(own.hero, "+2")


def test_a_move_is_refused_once_the_table_has_left_the_version_that_was_shown(own):
    redraft(own.project, stronger)
    publish(own.project)
    assert "entre-temps" in text_of(move(own, own.app.key, depuis="0" * 64))
    assert move(own, "fate_accelere").status_code == 422
    assert playing(own) != own.app.key


def test_a_version_becomes_the_draft_again_and_that_can_be_undone(own):
    redraft(own.project, stronger)
    gm, url, draft = (
        client_of(own.gm),
        f"{own.project.get_absolute_url()}versions/",
        own.project.draft,
    )
    send(gm, f"{url}1/reprendre/", url)
    project = Project.objects.get()
    assert projects.draft_of(project) == own.app.rules.definition
    send(gm, f"{url}brouillon/", url, revision=project.revision)
    assert Project.objects.get().draft == draft


def test_a_lone_character_follows_its_owner_s_version(own):
    lone = own.add(own.gm, "Ysé", seated=False)
    redraft(own.project, stronger)
    publish(own.project, suivre=[])
    newer, url = (
        own.project.versions.get(number=2).definition_id,
        f"{lone.get_absolute_url()}version/",
    )
    assert "Souffle 11 → devient 13" in words(text_of(client_of(own.gm).get(url, {"vers": newer})))
    send(client_of(own.gm), f"{url}changer/", vers=newer, depuis=own.app.key)
    scene = own.scene(lone)
    assert scene.game.derived(scene.sheet, scene.book)["souffle"].total == 13


def test_the_gm_is_told_of_a_character_from_another_version(own):
    lone = own.add(own.player, "Ysé", seated=False)
    assert not Character.objects.get(pk=own.hero.pk).to_review
    redraft(own.project, stronger)
    publish(own.project)
    seat_character(own.player, lone.pk, own.table.pk)
    assert "une autre version du jeu" in text_of(client_of(own.gm).get(own.url))


def test_a_table_moves_to_its_adaptation_of_a_shipped_game_and_back(db):
    party = Party("fate_accelere")
    for _ in range(2):
        send(client_of(party.gm), f"{party.url}jeu/adapter/")
    project = Project.objects.get()
    redraft(project, lambda data: data["trackers"].append({"name": "Mana", "max": "3"}))
    assert "Nouveau. Mana : 0 sur 3" in words(publish(project))
    assert "Mana" in sheet_page(party, "")
    move(party, "fate_accelere")
    assert "Mana" not in sheet_page(party, "")


def test_a_built_in_game_gains_blocks_and_loses_them_again(db):
    party = Party("tenebres")
    send(client_of(party.gm), f"{party.url}jeu/adapter/")
    project, added = Project.objects.get(), definition(VAMPIRES).dump()
    redraft(project, lambda data: data.update(trackers=added["trackers"], groups=added["groups"]))
    publish(project)
    extended, full = playing(party), 5 + party.sheet(party.hero).attributs["vigueur"]
    party.act("bloc_compteur", party.hero, id="vitae", de=-2)
    assert "Célérité" in sheet_page(party)
    preview = text_of(client_of(party.gm).get(f"{party.url}jeu/", {"vers": "tenebres"}))
    assert f"Mis de côté. Vitae : {full - 2} sur {full}" in words(preview)
    move(party, "tenebres")
    assert "Célérité" not in sheet_page(party)
    move(party, extended)
    assert f"Vitae {full - 2}" in sheet_page(party, "")


def test_a_character_brings_no_offer_from_other_rules(own):
    lone = own.add(own.player, "Ysé", seated=False)
    own.act("bloc_jet_test", lone, dice="2 3", q_trait="adresse")
    redraft(own.project, lambda data: data["rolls"][0]["offers"][0].update(name="+3"))
    publish(own.project)
    seat_character(own.player, lone.pk, own.table.pk)
    assert not own.prompts(lone)


def test_house_entries_wait_for_their_list_s_return(own):
    own.act("maison_ecrire", type="armes", **{"champ.name": "Faux"})
    keep_only_fields(own)
    assert "faute de convenir à sa liste : Faux" in words(publish(own.project))
    gm = client_of(own.gm)
    for page in ("contenu/", "reference/", "fichiers/pack.json", "fichiers/table.zip"):
        assert gm.get(own.url + page).status_code == 200
    assert "Contenu maison de retour : Faux" in text_of(gm.get(f"{own.url}jeu/?vers={own.app.key}"))


def test_a_secret_roll_can_be_revealed_once_its_rules_are_gone(own):
    secret = own.act(
        "bloc_jet_test", own.hero, by=own.gm, secret=True, dice="2 3", q_trait="adresse"
    )
    keep_only_fields(own)
    publish(own.project)
    own.act("reveler_jet", jet=secret.roll)
    assert "Échec" in text_of(client_of(own.player).get(own.url))
    assert "reportez ses conséquences à la main" in text_of(client_of(own.gm).get(own.url))
    assert not own.prompts(own.hero)


def test_a_game_s_text_stays_text_wherever_its_versions_are_shown(own):
    hostile = "<script>x"

    def change(data):
        data.update(name=hostile, tagline=hostile, credit=hostile)
        data["groups"][0]["fields"][2].update(id="autre", name=hostile, start=hostile)

    own.act("renommer", own.hero, nom=hostile)
    own.act("horloge", nom=hostile)
    redraft(own.project, change)
    pages = [publish(own.project, note=hostile)]
    urls = ["/atelier/", f"{own.project.get_absolute_url()}versions/", "/tables/nouvelle/"]
    urls += [own.url, f"{own.url}jeu/", f"{own.url}jeu/?vers={own.app.key}"]
    pages += [text_of(client_of(own.gm).get(url)) for url in urls]
    assert all("&lt;script&gt;x" in page and hostile not in page for page in pages)
