"""Whatever takes a character out of its table holds what leaving the table would."""

import json
import random

import pytest
from django.test import Client

from rules.dice import Dice
from rules.files import character
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.journal import perform
from sheets.journal.models import Entry
from tests.support.exchange import confirm, unzipped, upload
from tests.support.files import pdf_text, squeezed
from tests.support.monkey import Monkey
from tests.support.party import Party, client_of, send, text_of
from tests.support.seeds import seeds

pytestmark = pytest.mark.full

SEEDS = seeds(1, 2)


def give_the_table_a_hold(party):
    """What random taps seldom reach: XP in the Crucible, an Acquis that only the table names."""
    if party.app.label == "orpheus":
        party.act("donner_xp", party.hero, by=party.gm, xp=20)
        party.act("miser", party.hero, xp=5)
    if party.app.label == "teocali":
        party.act("maison_ecrire", type="acquis", **{"champ.name": "Pirogue"})


def from_archive(response, name):
    files = [file for path, file in unzipped(response).items() if path.endswith("/fiche.json")]
    return next(file for file in files if json.loads(file)["name"] == name)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", installed())
def test_export_then_import_equals_leaving_the_table(db, monkeypatch, game, seed):
    source = random.Random(seed)
    monkeypatch.setattr(perform, "Dice", lambda: Dice(source))
    party = Party(game)
    give_the_table_a_hold(party)
    monkey = Monkey(party, source)
    for _ in range(25):
        monkey.tap()
    for played in (party.hero, party.ally):
        owner, url = client_of(played.owner), played.get_absolute_url()
        name, entries = party.sheet(played).name, Entry.objects.count()
        files = [
            owner.get(f"{url}fiche.json").content,
            from_archive(monkey.gm.get(f"{party.url}fichiers/table.zip"), name),
            from_archive(owner.get("/compte/donnees/"), name),
        ]
        if played == party.hero:
            files.append(owner.get(f"{url}fiche.pdf").content)
        assert Entry.objects.count() == entries
        send(owner, f"{url}copier/")
        copy = Character.objects.filter(owner=played.owner).latest("created")
        outsider = client_of(party.outsider)
        confirm(outsider, upload(outsider, "/importer/", files[0]))
        imported = Character.objects.filter(owner=party.outsider).latest("created")

        send(owner, f"{url}gerer/table/")
        assert Character.objects.get(pk=played.pk).table is None
        left = party.sheet(played)
        assert party.sheet(imported) == left
        assert party.sheet(copy).but(name=name) == left
        for file in files:
            assert character.read(file).sheet == left


def test_staked_xp_is_in_the_file_the_link_and_the_pdf_and_stays_staked(party):
    xp = party.sheet(party.hero).xp + 20
    give_the_table_a_hold(party)
    owner, url = client_of(party.player), party.hero.get_absolute_url()
    file = owner.get(f"{url}fiche.json").content
    assert character.read(file).sheet.xp == xp
    assert owner.get(f"{url}fiche.json").content == file
    assert squeezed("5 XP misés au Crucible") in pdf_text(owner.get(f"{url}fiche.pdf").content)
    send(owner, f"{url}gerer/lien/", ouvert=1)
    shared = Client().get(f"/partage/{Character.objects.get(pk=party.hero.pk).share_token}/")
    assert shared.context["sheet"].xp == xp
    assert party.sheet(party.hero).xp == xp - 5


def test_an_acquis_that_the_table_named_is_on_the_shared_sheet(db):
    party = Party("teocali")
    give_the_table_a_hold(party)
    send(client_of(party.player), f"{party.hero.get_absolute_url()}gerer/lien/", ouvert=1)
    token = Character.objects.get(pk=party.hero.pk).share_token
    assert "Pirogue" in text_of(Client().get(f"/partage/{token}/"))
