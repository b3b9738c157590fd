"""Characters with some play behind them: wounds, gear, XP, debts and house entries."""

import pytest

from rules.files import character
from sheets.characters.models import Character
from sheets.common.games import installed
from sheets.demo.seeding import GM, Demo, demo_user
from sheets.tables.models import Table
from tests.support.exchange import confirm, upload
from tests.support.party import client_of, make_user


@pytest.mark.parametrize("game", installed())
def test_a_played_party_comes_back_from_its_booklet(db, game):
    installed()[game].seed(Demo(installed()[game]))
    gm, other = client_of(demo_user(GM)), client_of(make_user("Zoé"))
    table = Table.objects.get()

    def files(client, characters):
        addresses = (f"{one.get_absolute_url()}fiche.json" for one in characters.order_by("name"))
        return [character.read(client.get(address).content) for address in addresses]

    booklet = gm.get(f"{table.get_absolute_url()}fichiers/livret.pdf").content
    confirm(other, upload(other, "/importer/", booklet))
    copies = Character.objects.filter(owner=other.user)
    assert len(copies) >= 4
    assert files(other, copies) == files(gm, table.characters.filter(npc=False))
    assert other.get(copies[0].get_absolute_url(), follow=True).status_code == 200
