"""A secret roll changes nothing. Once revealed it shows its dice and offers its consequences."""

from unittest.mock import patch

import pytest

from rules.dice import Dice
from rules.errors import Refusal
from rules.kane import derived
from rules.records import Npc
from sheets.journal.models import Roll
from tests.support.party import Party, client_of, text_of


@pytest.fixture
def kane(db):
    return Party("kane")


def secret_blow(party):
    """A passed test of Endurance, which leaves a wound."""
    return party.act("encaisser", party.hero, by=party.gm, secret=True, dice="1 1")


def test_a_revealed_roll_offers_what_it_withheld_once(kane):
    roll = secret_blow(kane).roll
    kane.act("reveler_jet", jet=roll)
    [prompt] = kane.prompts().values()
    assert "Rien n’est encore appliqué." in prompt.text
    assert kane.sheet(kane.hero).wounds == 0
    applied = kane.answer(None, "Appliquer")
    assert (kane.sheet(kane.hero).wounds, kane.prompts()) == (1, {})
    kane.undo(applied)
    assert (kane.sheet(kane.hero).wounds, len(kane.prompts())) == (0, 1)


def test_a_consequence_adds_to_what_has_happened_since(db):
    party = Party("sos")
    horror = {"action": "faire_face_a_l_horreur", "dice": "1 1"}
    roll = party.act("lancer", party.hero, by=party.gm, secret=True, **horror).roll
    party.act("xp", party.hero, de=1)
    party.act("reveler_jet", jet=roll)
    party.answer(None, "Appliquer")
    assert (party.sheet(party.hero).xp, len(party.sheet(party.hero).afflictions)) == (2, 1)


def test_a_consequence_that_no_longer_fits_is_left_to_the_gm(kane):
    entry = kane.act(
        "encaisser", kane.hero, by=kane.gm, secret=True, coup_de_maitre=True, dice="1 1"
    )
    kane.act("reveler_jet", jet=entry.roll)
    scene = kane.scene(kane.hero)
    kane.act("destin", kane.hero, de=-derived.destin(scene.sheet, scene.book)[0])
    with pytest.raises(Refusal, match="a changé depuis ce jet"):
        kane.answer(None, "Appliquer")
    assert kane.sheet(kane.hero).wounds == 0


def test_declined_consequences_say_so_on_the_slip(kane):
    kane.act("reveler_jet", jet=secret_blow(kane).roll)
    kane.act("classer", proposition=next(iter(kane.prompts())))
    assert "Sans effet" in text_of(client_of(kane.player).get(kane.hero.get_absolute_url()))
    assert (kane.sheet(kane.hero).wounds, kane.prompts()) == (0, {})


def test_a_revealed_roll_comes_to_the_front(party):
    secret = party.act("jet", party.hero, by=party.gm, secret=True, attribut="force", dice="2")
    party.act("jet", party.ally, attribut="force", dice="7")
    assert party.prompts(party.hero) == {}
    party.act("reveler_jet", jet=secret.roll)
    page = text_of(client_of(party.fellow).get(party.ally.get_absolute_url()))
    assert f"roll-{secret.roll}" in page
    assert "Un échec peut rapporter un Beat" in [
        p.heading for p in party.prompts(party.hero).values()
    ]


def test_an_old_secret_roll_says_that_it_applies_nothing(kane):
    roll = secret_blow(kane).roll
    Roll.objects.update(withheld=None)
    kane.act("reveler_jet", jet=roll)
    [prompt] = kane.prompts().values()
    assert "à la main" in prompt.text


@pytest.mark.parametrize("old", [False, True])
def test_renaming_a_hidden_npc_does_not_let_its_roll_out(party, old):
    party.act("pnj_creer", nom="Le Liftier")
    [id] = party.scene().all(Npc)
    roll = party.act("pnj_jet", id, dice="7").roll
    party.act("pnj_modifier", id, nom="Le Portier")
    if old:
        Roll.objects.update(npc="", withheld=None)
    with pytest.raises(Refusal, match="trahir"):
        party.act("reveler_jet", jet=roll)
    if not old:
        party.act("pnj_reveler", pnj=id)
        assert "Le Portier" in party.act("reveler_jet", jet=roll).sentence


def test_a_hidden_npcs_secret_attack_lands_once_both_are_revealed(party):
    party.act("pnj_creer", nom="Le Liftier")
    [id] = party.scene().all(Npc)
    roll = party.act("pnj_attaquer", id, secret=True, cible=party.hero.pk, dice="9").roll
    party.act("pnj_reveler", pnj=id)
    party.act("reveler_jet", jet=roll)
    party.answer(None, "Appliquer")
    [prompt] = party.prompts(party.hero).values()
    assert "Opposer sa Défense" in [offer.label for offer in prompt.offers]


def test_the_damage_is_still_offered_when_the_targets_defense_has_moved(db):
    party = Party("tenebres")
    party.act("pnj_creer", nom="Brute", visible=True)
    [id] = party.scene().all(Npc)
    with patch.object(Dice, "_next", lambda dice, sides: 9 + (len(dice.faces) == 0)):
        roll = party.act("pnj_attaquer", id, secret=True, cible=party.hero.pk).roll
    party.act("reveler_jet", jet=roll)
    party.act("defendre", party.hero)
    [offer] = party.prompts().values()
    assert "Encaisser" in offer.text
    party.answer(None, "Appliquer")
    [hit] = party.prompts(party.hero).values()
    assert hit.offers[0].label.startswith("Encaisser")


def test_undoing_the_hiding_of_an_npc_does_not_let_its_secret_attack_out(party):
    party.act("pnj_creer", nom="Le Liftier", visible=True)
    [id] = party.scene().all(Npc)
    hiding = party.act("pnj_cacher", pnj=id)
    party.act("pnj_attaquer", id, cible=party.hero.pk, reveler=False, dice="9")
    with pytest.raises(Refusal, match="Annulez d’abord"):
        party.undo(hiding)
    assert party.prompts(party.hero) == {}
