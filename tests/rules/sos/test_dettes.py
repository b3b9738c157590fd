import pytest

from rules.errors import Refusal
from rules.files import character
from rules.sos import dettes
from rules.sos.game import GAME
from rules.time import Span


def ledger(sim, id):
    return [(one and one.id, d.envers, d.score) for one, d in dettes.ledger(sim.scene(id))]


def test_a_dette_survives_a_rename_a_departure_and_an_export(sim, aubin, ysolde):
    sim.act("renommer", ysolde, nom="Ysolde la Rousse")
    assert ledger(sim, aubin) == [(ysolde, "Ysolde la Rousse", 2)]
    del sim.world.records["sheet", ysolde]
    assert ledger(sim, aubin) == [(None, "Ysolde la Rousse", 2)]
    file = character.read(character.write(character.CharacterFile(GAME, sim.sheet(aubin))))
    assert file.sheet.dettes[0].raison == "Elle l'a tiré du charnier."


def test_a_bare_name_is_linked_later(sim, ysolde):
    sim.act("dette", ysolde, envers="Le grand", niveau=1, raison="Un pari")
    gaspard = sim.add("Gaspard")
    assert ledger(sim, ysolde) == [(gaspard, "Gaspard", 0), (None, "Le grand", 1)]
    ref = sim.sheet(ysolde).dettes[0].ref
    sim.act("dette", ysolde, ref=ref, personnage=gaspard)
    assert ledger(sim, ysolde) == [(gaspard, "Gaspard", 1)]


def test_one_dette_per_character_and_none_to_oneself(sim, aubin, ysolde):
    with pytest.raises(Refusal, match="déjà écrite"):
        sim.act("dette", aubin, envers="ysolde", niveau=1)
    with pytest.raises(Refusal, match="un autre personnage"):
        sim.act("dette", aubin, personnage=aubin, niveau=1)


def reckon(sim, who, **marks):
    sim.call(GAME.pass_time, who, Span("seance"))
    sim.answer(who, "Faire le point", **marks)
    return sim.answer(who, "Confirmer", gm=True)


def test_feeling_indebted_stops_at_three_and_says_why(sim, aubin, ysolde):
    reckon(sim, aubin, redevable=[ysolde])
    assert ledger(sim, aubin) == [(ysolde, "Ysolde", 3)]
    reckon(sim, aubin, redevable=[ysolde])
    assert ledger(sim, aubin) == [(ysolde, "Ysolde", 3)]
    assert [p.text for p in sim.prompts(aubin).values()] == ["Une Dette ne dépasse jamais +3."]


def test_a_settled_dette_gives_xp_once_the_gm_confirms(sim, aubin, ysolde):
    sim.call(GAME.pass_time, aubin, Span("seance"))
    sim.answer(aubin, "Faire le point", reglees=[ysolde, ysolde])
    with pytest.raises(Refusal):
        sim.answer(aubin, "Confirmer")
    assert sim.sheet(aubin).xp == 0
    sim.answer(aubin, "Confirmer", gm=True)
    assert (sim.sheet(aubin).xp, ledger(sim, aubin)) == (1, [(ysolde, "Ysolde", 1)])


def test_a_dette_at_zero_cannot_be_settled_but_can_begin(sim, aubin, ysolde):
    with pytest.raises(Refusal, match="rien à régler"):
        reckon(sim, ysolde, reglees=[aubin])
    reckon(sim, ysolde, redevable=[aubin], raison="Une flèche retirée")
    assert [(d.score, d.raison) for d in sim.sheet(ysolde).dettes] == [(1, "Une flèche retirée")]
    assert not sim.prompts(ysolde)
