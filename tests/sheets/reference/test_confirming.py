"""A GM who owns the book marks a guess as confirmed."""

import pytest

from rules.errors import Refusal
from rules.files import character, pack
from tests.support.party import client_of, fetch, send, text_of


def origin(party):
    return party.scene().rulings.origin("base_vitesse")


def line(party, user):
    page = text_of(fetch(client_of(user), f"{party.url}regles/"))
    return page.split('id="ruling-base_vitesse"')[1].split('id="ruling-')[0]


def test_a_confirmed_guess_is_no_longer_marked_until_it_is_undone(party):
    assert "supposé" in line(party, party.player)
    assert "Mon livre le confirme" not in line(party, party.player)
    assert "Mon livre le confirme" in line(party, party.gm)
    entry = party.act("confirmer_regle", reglage="base_vitesse", valeur="5")
    assert entry.sentence.startswith("Règle confirmée d’après le livre. Vitesse")
    assert "supposé" not in line(party, party.player)
    assert "confirmé" in line(party, party.player)
    scene = party.scene(party.hero)
    assert scene.game.derived(scene.sheet, scene.book)["vitesse"].origin == "published"
    party.undo(entry)
    assert origin(party) == "assumed"


def test_the_book_may_give_another_value_and_a_later_change_is_a_house_rule(party):
    party.act("regler", reglage="base_vitesse", valeur="6")
    assert origin(party) == "house"
    party.act("confirmer_regle", reglage="base_vitesse")
    party.act("regler", reglage="gain_pari", valeur="2")
    assert origin(party) == "published"
    party.act("regler", reglage="base_vitesse", valeur="7")
    assert origin(party) == "house"


def test_a_confirmation_can_be_taken_back(party):
    party.act("confirmer_regle", reglage="base_vitesse")
    party.act("confirmer_regle", reglage="base_vitesse", confirme=False)
    assert party.scene().table.rulings == {}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"reglage": "gain_pari"}, "pas une supposition"),
        ({"reglage": "base_vitese"}, "base_vitesse"),
        ({"reglage": "base_vitesse", "valeur": "4"}, "vient de changer"),
    ],
)
def test_what_cannot_be_confirmed_says_why(party, args, cause):
    with pytest.raises(Refusal, match=cause):
        party.act("confirmer_regle", **args)


def test_a_player_confirms_nothing(party):
    client = client_of(party.player)
    send(client, f"{party.url}actions/confirmer_regle/", reglage="base_vitesse")
    address = f"{party.hero.get_absolute_url()}actions/confirmer_regle_seul/"
    assert "règles de sa table" in text_of(send(client, address, reglage="base_vitesse"))
    assert origin(party) == "assumed"


def test_a_pack_and_a_character_file_carry_it(party):
    party.act("confirmer_regle", reglage="base_vitesse")
    game, scene = party.app.rules, party.scene(party.hero)
    read = pack.read(pack.write(game, scene.book, "Pack"), game)
    assert read.rulings == {"confirmees": ["base_vitesse"]}
    sheet = character.portable(scene.sheet, scene.book)
    file = character.read(character.write(character.CharacterFile(game, sheet)))
    assert file.book.rulings.origin("base_vitesse") == "published"
