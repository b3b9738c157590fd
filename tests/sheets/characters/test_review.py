"""What a character brings from elsewhere is shown to the GM, and never stops it from playing."""

import pytest

from sheets.characters.models import Character
from sheets.journal.arrivals import open_table
from tests.support.exchange import confirm, upload
from tests.support.files import as_bytes, orpheus
from tests.support.party import Party, client_of, send, text_of
from tests.support.seating import button, row, seat_guest
from tests.support.simulation import example

LADEN = orpheus(
    {"historique": [{"ref": "a", "motif": "Cadeau", "xp": 40}]},
    name="Nora",
    stage="play",
    overrides={"defense": 9},
    exceptions=[{"key": "x", "message": "Trop de points.", "by": "le MJ"}],
)
BROUGHT = ["40 XP", "Valeur ajustée à la main : Défense 9", "Exception : Trop de points"]


def imported(client, data, table=""):
    confirm(client, upload(client, "/importer/", as_bytes(data), pour=f"{table}:"))
    return Character.objects.latest("created")


def move(character, table=None):
    url = f"{character.get_absolute_url()}gerer/table/"
    assert send(client_of(character.owner), url, table=table.pk if table else "").status_code == 200


def clear(party):
    gm = client_of(party.gm)
    return send(gm, button(gm.get(party.url), "C’est relu"))


def by_import(party):
    return imported(client_of(party.player), LADEN, party.table.pk)


def by_bringing(party):
    lone = imported(client_of(party.player), LADEN)
    move(lone, party.table)
    return lone


def by_copy(party):
    phone = seat_guest(party)
    original = imported(phone, LADEN, party.table.pk)
    clear(party)
    send(phone, f"{original.get_absolute_url()}copier/")
    return Character.objects.latest("created")


def by_restoring(party):
    character = by_import(party)
    for path in ("supprimer/", "restaurer/"):
        send(client_of(party.player), character.get_absolute_url() + path)
    return character


def by_stepping_out_and_in(party):
    character = by_import(party)
    move(character)
    move(character, party.table)
    return character


@pytest.mark.parametrize(
    "road", [by_import, by_bringing, by_copy, by_restoring, by_stepping_out_and_in]
)
def test_every_road_is_flagged_until_the_gm_has_read(party, road):
    character, gm = road(party), client_of(party.gm)
    assert row(character).unreviewed == BROUGHT
    for url in (party.url, f"{character.get_absolute_url()}fiche/"):
        assert all(line in text_of(gm.get(url)) for line in BROUGHT)
    party.act("vitalite", character, de=-1)
    undo = button(clear(party), "Annuler")
    assert "À relire" not in text_of(gm.get(party.url))
    send(gm, undo)
    assert row(character).unreviewed == BROUGHT


def test_a_draft_is_flagged_too(party):
    imported(client_of(party.player), LADEN | {"stage": "creation"}, party.table.pk)
    assert "40 XP" in text_of(client_of(party.gm).get(party.url))


def test_its_player_is_told_and_the_others_are_not(party):
    character = by_import(party)
    url = character.get_absolute_url()
    send(client_of(party.player), f"{url}gerer/lecture/", ouvert=1)
    page = text_of(client_of(party.player).get(f"{url}fiche/"))
    assert "Le MJ relira" in page
    assert "C’est relu" not in page
    assert "Le MJ relira" not in text_of(client_of(party.fellow).get(f"{url}fiche/"))


@pytest.mark.parametrize(
    ("game", "fields", "line"),
    [
        ("orpheus", {"beats": 10}, "2 XP"),
        ("tenebres", {"historique": [{"ref": "a", "motif": "Don", "xp": 7}]}, "7 XP"),
        ("sos", {"xp": 9}, "9 XP"),
        ("kane", {"historique": [{"changement": "Force 9"}]}, "Progression : Force 9"),
        ("teocali", {"historique": [{"changement": "Corps 5"}]}, "Progression : Corps 5"),
    ],
)
def test_each_games_advancement_counts_and_a_new_character_does_not(db, game, fields, line):
    party = Party(game)
    player, data = client_of(party.player), example(game) | {"stage": "play"}
    player.post("/personnages/nouveau/", {"table": party.table.pk})
    assert not Character.objects.latest("created").to_review
    data["sheet"] |= fields
    assert row(imported(player, data, party.table.pk)).unreviewed == [line]


def test_coming_back_shows_what_changed_while_away_and_only_that(party):
    party.act("donner_xp", party.hero, by=party.gm, xp=3)
    party.act("ajuster", party.hero, by=party.gm, valeur="defense", total=0)
    move(party.hero)
    party.act("vitalite", party.hero, de=-1)
    move(party.hero, party.table)
    assert not row(party.hero).to_review

    move(party.hero)
    party.act("donner_xp", party.hero, xp=50)
    party.act("ajuster", party.hero, valeur="defense", manuel=False)
    party.act("acheter", party.hero, cle="competences.discretion")
    move(party.hero, party.table)
    price = 53 - party.sheet(party.hero).xp
    assert row(party.hero).unreviewed == [
        f"{53 - price} XP (3 à son départ)",
        f"{price} XP déjà dépensés",
        "Discrétion 2 (1 à son départ)",
        "N’a plus : Valeur ajustée à la main : Défense 0",
    ]


def test_what_one_gm_granted_is_news_to_another(party):
    party.act("donner_xp", party.hero, by=party.gm, xp=3)
    party.act("maison_ecrire", type="atouts", **{"champ.name": "Talisman", "champ.levels": "1"})
    [(_, talisman)] = party.scene().book.catalogue.house
    party.act("acheter", party.hero, cle=f"atouts.{talisman}")
    move(party.hero)
    move(party.hero, open_table(party.player, party.app, "Ailleurs"))
    assert "Contenu maison : Talisman" in row(party.hero).unreviewed


def test_a_stale_screen_clears_nothing_that_it_did_not_show(party):
    character, gm = by_import(party), client_of(party.gm)
    stale = button(gm.get(party.url), "C’est relu")
    move(character)
    party.act("donner_xp", character, xp=900)
    move(character, party.table)
    assert "a changé" in text_of(send(gm, stale))
    assert "940 XP (40 à son départ)" in row(character).unreviewed


def test_an_entry_that_its_former_table_only_hid_is_no_house_content(party):
    party.act("maison_masquer", type="atouts", id="ancre")
    move(party.hero)
    assert [copy.key for copy in party.sheet(party.hero).house] == [("atouts", "ancre")]
    move(party.hero, open_table(party.player, party.app, "Ailleurs"))
    assert row(party.hero).unreviewed == []
