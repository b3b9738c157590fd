"""A marker in every kind of secret, searched for in all that the other roles can receive."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from rules.files import character
from rules.records import Fight
from sheets.characters.models import Character
from sheets.journal.arrivals import add_character
from sheets.journal.models import Roll
from sheets.live.hub import hub
from sheets.tables.models import Encounter, Npc, NpcPortrait
from tests.support.cast import short_npc
from tests.support.crawling import crawl
from tests.support.exchange import upload
from tests.support.files import picture
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.seeds import EVERY_GAME
from tests.support.simulation import example

EXPORT = "/compte/donnees/"
_KEYS = r'(csrfmiddlewaretoken" value="|_key=|_key" value=")\w+'


def shared_party(game):
    """The hero's sheet is shared, so that the fellow player reads as much as one ever may."""
    party = Party(game)
    Character.objects.filter(pk=party.hero.pk).update(shared=True)
    party.act("pnj_creer", nom="Le Portier", visible=True)
    if party.app.rules.has_initiative:
        party.act("combat")
    return party


def secret_roll(party, subject):
    """As the dialog sends it, with each menu on its first option."""
    gm, url = client_of(party.gm), subject.get_absolute_url()
    url += f"actions/{party.app.rules.usual_roll}/"
    form = text_of(fetch(gm, url, _secret=1))
    menus = re.findall(
        r'<select[^>]* name="(\w+)">(?:(?!</select>).)*?value="(\w+)" sel', form, re.S
    )
    assert send(gm, url, _secret=1, **dict(menus)).status_code == 200
    return Roll.objects.filter(secret=True).latest("created").pk


def plant_gm_secrets(party):
    """Returns the ids that no player may learn, besides every word that starts with ZZMJ."""
    gm, hero = client_of(party.gm), party.hero.get_absolute_url()
    assert send(gm, f"{party.url}notes/mj/", texte="ZZMJtable").status_code == 200
    assert send(gm, f"{hero}notes/mj/", texte="ZZMJfiche").status_code == 200
    known = Npc.objects.get(name="Le Portier").pk
    party.act("pnj_modifier", known, texte="ZZMJnotes")
    party.act("pnj_valeur", known, nom="ZZMJvaleur", nombre=3)
    party.act("pnj_creer", nom="ZZMJcourt", texte="ZZMJtexte", combat=True)
    short = Npc.objects.get(name="ZZMJcourt").pk
    party.undo(party.act("pnj_copier", short))
    sheet = character.parse(example(party.app.key) | {"name": "ZZMJlong", "stage": "play"}).sheet
    full = add_character(
        party.gm, party.app, sheet.but(npc=True), table=party.table.pk, owned=False
    )
    assert send(gm, f"{full.get_absolute_url()}notes/fiche/", texte="ZZMJbio").status_code == 200
    if party.app.rules.has_initiative:
        party.act("combat_ajouter", qui=[full.pk])
        party.act("combat_rang", qui=short, score=99)
    rolls = [secret_roll(party, party.hero), secret_roll(party, full)]
    return [short, full.pk, *rolls, *plant_cast(party, full.pk)]


def plant_cast(party, full):
    """A reserve, a namesake of someone known, a portrait, and encounters, one of them started."""
    gm = client_of(party.gm)
    waiting = short_npc(party, "ZZMJreserve", reserve=True, ligne="ZZMJligne")
    namesake = short_npc(party, "Le Portier", reserve=True)
    party.act("pnj_role", pnj=full, camp="adversaire", ligne="ZZMJrole")
    upload(gm, f"{party.url}pnj/{waiting}/portrait/", picture())
    upload(gm, reverse("portrait", args=[full]), picture())
    party.act("rencontre_preparer", nom="ZZMJrencontre", qui=[waiting, namesake, full])
    party.act("rencontre_preparer", nom="ZZMJguet", qui=[namesake], caches=[namesake])
    party.act("rencontre_commencer", rencontre=Encounter.objects.get(name="ZZMJguet").pk)
    party.undo(party.act("pnj_sortir", pnj=namesake))
    encounters = Encounter.objects.values_list("pk", flat=True)
    return [waiting, namesake, NpcPortrait.objects.get().pk, *encounters]


def received(party, user, *more):
    sheets = [one.get_absolute_url() for one in (party.hero, party.ally)]
    files = [f"{url}{name}" for url in sheets for name in ("fiche.pdf", "fiche.json")]
    starts = ["/", party.url, f"{party.url}fichiers/table.zip", EXPORT]
    return crawl(client_of(user), [*starts, *sheets, *files, *more])


def holding(pages, *markers):
    return sorted(url for url, text in pages.items() if any(marker in text for marker in markers))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_no_marker_reaches_another_role(db, game):
    party = shared_party(game)
    ids = plant_gm_secrets(party)
    hero, owner = party.hero.get_absolute_url(), client_of(party.player)
    send(owner, f"{hero}notes/privees/", texte="ZZPRIVE")
    send(owner, f"{hero}notes/fiche/", texte="ZZTEMOIN")
    party.undo(party.act("murmurer", a=party.hero.pk, texte="ZZMURMUREannule"))
    party.act("murmurer", a=party.hero.pk, texte="ZZMURMURE")
    party.act("murmurer_mj", party.hero, texte="ZZMURMUREauMJ")
    party.undo(party.act("temps", unite="seance"))

    mine = received(party, party.player)
    assert holding(mine, "ZZMJ", "Portier 2", *ids) == []
    assert f"{party.url}pnj/" in holding(mine, "Le Portier")
    assert hero in holding(mine, "ZZMURMURE")
    assert EXPORT in holding(mine, "ZZPRIVE")

    guessed = [f"/personnages/{ids[1]}/fiche/", f"{party.url}journal/?personnage={ids[1]}"]
    fellows = received(party, party.fellow, *guessed)
    assert holding(fellows, "ZZMJ", "ZZPRIVE", "ZZMURMURE", "MJ murmure", "murmure au") == []
    assert set(holding(fellows, *ids)) <= set(guessed)
    assert {f"{hero}fiche.json", f"{hero}fiche/"} <= set(holding(fellows, "ZZTEMOIN"))

    assert holding(received(party, party.outsider), "ZZTEMOIN", "ZZMJ", "ZZPRIVE") == []

    Character.objects.filter(pk=party.hero.pk).update(share_token="lien")
    linked = crawl(Client(), ["/partage/lien/"])
    assert holding(linked, party.hero.name)
    assert holding(linked, "ZZMJ", "ZZPRIVE", "ZZMURMURE", *ids) == []


def test_an_unknown_npc_answers_a_player_as_one_that_does_not_exist(db):
    party = shared_party("orpheus")
    ids, player = plant_gm_secrets(party), client_of(party.player)
    paths = [party.url + path for path in ("pnj/{}/", "pnj/{}/portrait/", "journal/?pnj={}")]
    paths += ["/personnages/{}/portrait/", party.url + "actions/rencontre_preparer/?rencontre={}"]

    def answers(id):
        replies = [fetch(player, path.format(id)) for path in paths]
        return [(one.status_code, re.sub(_KEYS, "", text_of(one))) for one in replies]

    for id in ids:
        assert answers(id) == answers("a" * len(id))


def test_a_hidden_npc_deleted_during_its_turn_leaves_no_name(db):
    party = shared_party("orpheus")
    short, full, *_ = plant_gm_secrets(party)
    party.act("combat_rang", qui=full, score=0)
    party.act("combat_rang", qui=party.hero.pk, score=-1)
    while party.scene().shared(Fight).turn != full:
        party.act("combat_suivant")
    send(client_of(party.gm), reverse("delete", args=[full]))
    party.act("pnj_supprimer", pnj=short)
    assert not Character.objects.filter(pk=full).exists()
    assert "ZZMJ" not in text_of(client_of(party.player).get(f"{party.url}journal/"))


def test_the_gm_receives_all_but_the_private_notes(db):
    party = shared_party("orpheus")
    plant_gm_secrets(party)
    send(client_of(party.player), f"{party.hero.get_absolute_url()}notes/privees/", texte="ZZPRIVE")
    starts = [party.url, EXPORT]
    pages = crawl(client_of(party.gm), starts, skip=r"^/(static|jeux|aide)/|/(actions|contenu)/")
    assert holding(pages, "ZZPRIVE") == []
    assert EXPORT in holding(pages, "ZZMJtable")
    for word in ("table", "fiche", "notes", "valeur", "court", "texte", "long", "bio"):
        assert holding(pages, f"ZZMJ{word}"), word
    for word in ("reserve", "ligne", "role", "rencontre", "guet"):
        assert f"{party.url}pnj/" in holding(pages, f"ZZMJ{word}"), word
    recap = re.search(r'id="recap".*?</textarea>', pages[f"{party.url}journal/bilan/"], re.S)[0]
    assert "Le Portier entre en scène" in recap
    assert "ZZMJ" not in recap


@pytest.mark.sqlite  # It listens at the in-memory hub; the topics are the same on both databases.
@pytest.mark.parametrize("game", EVERY_GAME)
def test_secrets_wake_no_players_stream_and_change_no_players_page(
    db, game, monkeypatch, django_capture_on_commit_callbacks
):
    party, heard = shared_party(game), set()
    monkeypatch.setattr(hub, "deliver_from_thread", heard.update)
    player, hero = client_of(party.player), party.hero.get_absolute_url()
    urls = [hero, f"{hero}journal/", *(party.url + p for p in ("", "journal/", "journal/bilan/"))]
    urls += [f"{party.url}pnj/", f"{party.url}journal/?pnj={Npc.objects.get().pk}"]

    def pages():
        return [re.sub(_KEYS, "", text_of(fetch(player, url))) for url in urls]

    before = pages()
    with django_capture_on_commit_callbacks(execute=True):
        plant_gm_secrets(party)
    assert heard == {f"{party.table.pk}:gm"}
    assert pages() == before
    with django_capture_on_commit_callbacks(execute=True):
        party.undo(party.act("murmurer", a=party.hero.pk, texte="Il ment."))
    assert heard == {f"{party.table.pk}:gm", f"{party.table.pk}:{party.player.pk}"}
