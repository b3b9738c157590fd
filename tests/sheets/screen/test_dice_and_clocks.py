"""The free dice and the clocks that every table has."""

import pytest

from rules.errors import Refusal
from rules.rolls import Roll
from sheets.common.games import shelf
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.publishing import OwnGame


def slip_of(party, entry):
    return party.scene().get(Roll, entry.roll).slip


def clock(party):
    (one,) = party.scene().table.clocks
    return one.name, one.filled, one.size


@pytest.mark.parametrize("game", shelf())
def test_every_game_has_free_dice_and_clocks(db, game):
    party = Party(game)
    entry = party.act("des_libres", party.hero, dice="4 5", de="d8", nombre=2, bonus=-1)
    assert slip_of(party, entry).headline == "8"
    party.act("horloge", nom="L’alarme", taille=6, remplis=2)
    for url in (party.url, party.hero.get_absolute_url()):
        assert "L’alarme : 2 sur 6" in text_of(client_of(party.player).get(url))


def test_a_formula_reads_a_defined_sheet(db):
    own = OwnGame()
    entry = own.act("des_libres", own.hero, dice="1 6 3", formule="(Vigueur)d6kh2 + Souffle")
    assert slip_of(own, entry).headline == "20"


def test_a_formula_reads_a_built_in_sheet_and_tells_others_no_trait(db):
    party = Party("tenebres")
    force = party.sheet(party.hero).attributs["force"]
    entry = party.act("des_libres", party.hero, dice="7", formule="1d10 + force")
    assert slip_of(party, entry).headline == str(7 + force)
    assert "force" not in text_of(client_of(party.fellow).get(party.url)).lower()


@pytest.mark.parametrize(
    ("formula", "told"),
    [
        ("3d6", "De 3 à 18, 10,5 en moyenne"),
        ("1d6 + Dextérit", "Dextérité"),
        ("2 + 2", "ne lance aucun dé"),
        ("1d6 / 0", "zéro"),
        ("100d100", "trop de combinaisons"),
        ("2d6 +", "caractère"),
    ],
)
def test_the_form_tells_the_spread_or_what_is_wrong(db, formula, told):
    party = Party("tenebres")
    url = f"{party.hero.get_absolute_url()}actions/des_libres/"
    assert told in text_of(fetch(client_of(party.player), url, formule=formula))


def test_the_gm_s_secret_dice_reach_no_player(party):
    party.act("des_libres_table", secret=True, formule="1d20", motif="Embuscade")
    assert "Embuscade" in text_of(client_of(party.gm).get(party.url))
    for url in (party.url, f"{party.url}journal/", party.hero.get_absolute_url()):
        assert "Embuscade" not in text_of(client_of(party.player).get(url))


def test_a_clock_is_filled_resized_removed_and_brought_back(party):
    party.act("horloge", nom="L’alarme", taille=6)
    ref = party.scene().table.clocks[0].ref
    mistake = party.act("horloge_avancer", horloge=ref, de=1)
    party.act("horloge_avancer", horloge=ref, de=4)
    party.undo(mistake)
    assert clock(party) == ("L’alarme", 4, 6)
    party.act("horloge", horloge=ref, nom="La ronde", taille=3)
    assert clock(party) == ("La ronde", 3, 3)
    with pytest.raises(Refusal, match="déjà pleine"):
        party.act("horloge_avancer", horloge=ref, de=1)
    removal = party.act("horloge", horloge=ref, retirer=True)
    with pytest.raises(Refusal, match="n’existe plus"):
        party.act("horloge_avancer", horloge=ref, de=-1)
    party.undo(removal)
    url = f"{party.url}actions/horloge/?remplis=0"
    assert send(client_of(party.player), url, horloge=ref).status_code == 403
    send(client_of(party.gm), url, horloge=ref, nom="La ronde", taille=3, remplis=3)
    assert clock(party) == ("La ronde", 0, 3)
