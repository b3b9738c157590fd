"""A purchase that waits for the GM: each way in which it ends, and what each side reads."""

import re

import pytest

from rules.errors import Refusal
from sheets.access.seats import load_table
from sheets.journal.arrivals import unseat_character
from sheets.journal.models import Reply
from tests.support.party import Party, client_of, text_of


@pytest.fixture(params=["orpheus", "tenebres"])
def party(request, db):
    party = Party(request.param)
    party.act("regler", reglage="accord_achats", valeur="1")
    party.act("donner_xp", party.hero, by=party.gm, xp=40)
    party.act("acheter", party.hero, cle="attributs.force")
    return party


def request_of(party):
    return party.sheet(party.hero).demandes[0].ref


def progression(party, user):
    return text_of(client_of(user).get(f"{party.hero.get_absolute_url()}progression/"))


def told(party):
    return [reply.verdict for reply in Reply.objects.filter(user=party.player)]


def settled(party):
    return party.sheet(party.hero).demandes == () and party.prompts(party.hero) == {}


@pytest.mark.parametrize("road", ["prompt", "page", "ignorer"])
def test_the_gm_refuses(party, road):
    assert re.search(r">\s*Refuser\s*</button>", progression(party, party.gm))
    if road == "prompt":
        entry = party.answer(party.hero, "Refuser")
    elif road == "page":
        entry = party.act("retirer_demande", party.hero, by=party.gm, demande=request_of(party))
    else:
        prompt = next(iter(party.prompts(party.hero)))
        entry = party.act("ignorer", party.hero, by=party.gm, proposition=prompt)
    assert entry.sentence.startswith("Le MJ refuse la demande")
    assert entry.sentence.endswith("Force 3")
    assert told(party) == ["Le MJ refuse"]
    assert settled(party)
    assert party.sheet(party.hero).xp == 40


def test_the_player_withdraws(party):
    assert "Retirer la demande" in progression(party, party.player)
    entry = party.act("retirer_demande", party.hero, demande=request_of(party))
    assert entry.sentence == f"{party.hero.name} retire sa demande : Force 3"
    assert told(party) == []
    assert settled(party)


@pytest.mark.parametrize("road", ["prompt", "page"])
def test_the_gm_grants_once(party, road):
    ref = request_of(party)
    if road == "prompt":
        party.answer(party.hero, "Accorder")
    else:
        party.act("accorder", party.hero, by=party.gm, demande=ref)
    assert told(party) == ["Le MJ accepte"]
    assert settled(party)
    with pytest.raises(Refusal, match="déjà reçu sa réponse"):
        party.act("accorder", party.hero, by=party.gm, demande=ref)
    assert party.sheet(party.hero).attribut("force") == 3


def test_a_request_that_cannot_be_granted_says_why_and_can_be_refused(party):
    party.act("donner_xp", party.hero, by=party.gm, xp=-40)
    assert "Force : il manque" in progression(party, party.player)
    with pytest.raises(Refusal, match="Force : il manque"):
        party.answer(party.hero, "Accorder")
    party.answer(party.hero, "Refuser")
    assert settled(party)


def test_a_speciality_that_is_already_held_is_not_even_asked_for(party):
    held = party.sheet(party.hero).specialites[0]
    with pytest.raises(Refusal, match="déjà sur la fiche"):
        party.act("acheter", party.hero, cle=f"specialites.{held.competence}", label=held.label)


def test_retiring_withdraws_the_request(party):
    party.act("retraite", party.hero)
    assert settled(party)


def test_leaving_the_table_withdraws_the_request(party):
    unseat_character(load_table(party.gm, party.table.pk, gm=True), party.hero)
    assert settled(party)
