"""A hit from the roll to its target: none is lost, and none lands twice."""

import pytest

from rules.engine.asking import open_offers
from rules.errors import Refusal
from rules.records import Npc
from rules.rolls import Offer, Prompt
from tests.support.readings import gauges, new_npc, offers

PASS, FAIL = "1 1", "6 6"


@pytest.fixture
def wolf(sim):
    return new_npc(sim, "ennemi_majeur", "Le Loup", destin=5)


def hit(sim, hero, **args):
    return sim.act("test", hero, valeur="attaque", dice="2 2", **args)


def headings(sim, subject=""):
    return [prompt.heading.split(" de ")[0] for prompt in sim.prompts(subject).values()]


def shown(sim, subject=""):
    found = [open_offers(sim.draft(), prompt) for prompt in sim.prompts(subject).values()]
    return [offer.label for one in found for offer in one.values()]


def harm(sim, id):
    stats = sim.world.get(Npc, id).stats
    return stats["blessures_fraiches"], stats["destin"]


def test_a_second_hit_waits_beside_one_paid_with_destin(sim, hero, wolf):
    hit(sim, hero)
    sim.answer(hero, "Forcer")
    hit(sim, hero)
    assert headings(sim) == ["Coup", "Attaque réussie"]
    sim.answer("", "Le Loup", dice=PASS)
    assert harm(sim, wolf) == (1, 5)
    sim.answer("", "Le Loup", dice=PASS)
    assert (harm(sim, wolf), headings(sim)) == ((2, 4), [])


def test_forcing_changes_only_its_own_hit(sim, hero, wolf):
    first, second = hit(sim, hero), hit(sim, hero)
    sim.answer(hero, "Forcer")
    assert headings(sim) == ["Attaque réussie", "Coup"]
    assert [sim.slip(one).headline for one in (first, second)] == ["Réussite", "Coup de maître"]


@pytest.mark.parametrize("visible", [True, False])
def test_a_hit_that_has_landed_cannot_be_forced(sim, hero, visible):
    new_npc(sim, "second_couteau", "Garde")
    wolf = new_npc(sim, "ennemi_majeur", "Le Loup", destin=5, visible=visible)
    attack = hit(sim, hero)
    sim.answer("", "Le Loup", dice=PASS)
    assert shown(sim, hero) == []
    assert ("Loup" in str(sim.slip(attack))) == visible
    with pytest.raises(Refusal, match="déjà réglé"):
        sim.act("coup_de_maitre", hero)
    assert (harm(sim, wolf), gauges(sim, hero)["destin"]) == ((1, 5), 3)


def test_the_sheets_button_improves_the_waiting_hit_once(sim, hero, wolf):
    hit(sim, hero, mains_nues=True)
    sim.act("coup_de_maitre", hero)
    with pytest.raises(Refusal, match="déjà réglé"):
        sim.act("coup_de_maitre", hero)
    sim.answer("", "Le Loup", dice=PASS)
    # Unarmed, it wounds, and the foe needs no Destin to live.
    assert (harm(sim, wolf), gauges(sim, hero)["destin"], offers(sim, "")) == ((1, 5), 2, [])


def test_with_no_npc_a_hit_is_still_paid_for_once(sim, hero):
    hit(sim, hero)
    sim.act("coup_de_maitre", hero)
    assert (offers(sim, hero), gauges(sim, hero)["destin"]) == ([], 2)


def test_a_hit_is_offered_to_those_who_still_stand(sim, hero):
    guards = [new_npc(sim, "second_couteau", name) for name in ("Garde", "Sbire", "Valet")]
    hit(sim, hero)
    hit(sim, hero)
    sim.answer("", "Garde")
    assert shown(sim) == ["Sbire", "Valet"]
    with pytest.raises(Refusal):
        sim.answer("", "Garde")
    sim.act("pnj_supprimer", pnj=guards[1])
    sim.act("pnj_encaisser", guards[2], gm=True)
    assert (offers(sim, ""), offers(sim, hero)) == ([], [])


def test_a_slip_names_its_target_once(sim, hero, wolf):
    aimed = hit(sim, hero, cible=wolf)
    assert sim.slip(aimed).title == "Test d’Attaque contre Le Loup"
    sim.answer("", "Le Loup", dice=PASS)
    assert sim.slip(aimed).title == "Test d’Attaque"
    assert sim.slip(aimed).endings == ("Touché : Le Loup encaisse le coup et tient debout",)


def test_the_slip_tells_how_the_hit_ended(sim, hero, wolf):
    landed = hit(sim, hero)
    sim.answer("", "Le Loup", dice=PASS)
    dropped = hit(sim, hero)
    sim.act("classer", proposition=next(iter(sim.prompts(""))))
    parried = hit(sim, hero)
    parry = {"valeur": "defense", **sim.form("pnj_test", wolf, gm=True, valeur="defense").start}
    sim.act("pnj_test", wolf, gm=True, dice=FAIL, **parry)
    assert offers(sim, "") == ["Le Loup"]
    sim.act("pnj_test", wolf, gm=True, dice=PASS, **parry)
    assert offers(sim, "") == []
    assert [sim.slip(one).endings for one in (landed, dropped, parried)] == [
        ("Touché : Le Loup encaisse le coup et tient debout",),
        ("Coup laissé sans suite",),
        ("Paré : Le Loup",),
    ]


def test_release_1s_offer_improves_its_hit_or_goes_with_it(sim, hero, wolf):
    blow = {"mains_nues": False, "coup_de_maitre": False}
    args = {"auteur": hero, "pnj": wolf, "suite": "pnj_encaisser", "arguments": blow}
    landing = Offer(label="Le Loup", action="relayer", args=args)
    force = Offer(label="Forcer", action="coup_de_maitre", args={"destin": True})
    sim.put("coup", Prompt(heading="Attaque réussie", offers=[landing], fleeting=False))
    sim.put("suite", Prompt(character=hero, heading="L’attaque porte", offers=[force]))
    forced = sim.answer(hero, "Forcer")
    assert headings(sim) == ["Coup"]
    sim.undo(forced)
    sim.answer("", "Le Loup", dice=PASS)
    assert offers(sim, hero) == []


def test_failed_parries_wait_through_rolls_and_time(sim, hero):
    sim.act("test", hero, valeur="defense", dice=FAIL)
    sim.act("test", hero, valeur="defense", dice=FAIL)
    sim.act("test", hero, valeur="force", dice=PASS)
    sim.act("temps", unite="scene")
    sim.act("encaisser", hero, parade=False, dice=PASS)
    assert offers(sim, hero) == ["Encaisser le coup"] * 2
    sim.act("encaisser", hero, dice=PASS)
    sim.answer(hero, "Encaisser", dice=PASS)
    assert (offers(sim, hero), gauges(sim, hero)["blessures"]) == ([], 3)


@pytest.mark.parametrize("action", ["fin_de_scene", "relever", "mort_certaine"])
def test_the_coup_de_grace_goes_with_its_reason(sim, hero, action):
    sim.act("encaisser", hero, dice=FAIL)
    assert offers(sim, hero) == ["Subir un coup de grâce"]
    sim.act(action, hero, gm=True)
    assert offers(sim, hero) == []


def test_a_secret_endurance_test_wounds_once_it_is_revealed(sim, hero):
    test = sim.act("encaisser", hero, gm=True, secret=True, dice=FAIL)
    assert sim.sheet(hero).standing
    sim.act("reveler_jet", jet=test.roll)
    sim.answer("", "Appliquer")
    assert (sim.sheet(hero).standing, offers(sim, hero)) == (False, ["Subir un coup de grâce"])


def test_an_npc_heals_at_the_tables_pace(sim):
    wolf = new_npc(sim, "animal", "Loup", blessures=2)
    sim.act("regler", reglage="jours_guerison", valeur="7")
    left = []
    for days in (6, 1, 7):
        sim.act("temps", unite="jours", nombre=days)
        left.append(sim.world.get(Npc, wolf).stats["blessures"])
    assert left == [2, 1, 0]


def test_a_request_lapses_once_the_gm_has_given_it_another_way(sim, hero):
    sim.act("retirer_avantage", hero, id="lutteur_hors_pair")
    assert offers(sim, hero) == ["Accorder"]
    sim.act("retirer_avantage", hero, gm=True, id="lutteur_hors_pair")
    assert offers(sim, hero) == []


def ignore_oldest(sim):
    return sim.act("classer", proposition=next(iter(sim.prompts(""))))


@pytest.mark.parametrize("label", ["Forcer", "Déclarer"])
def test_an_ignored_hit_gives_back_only_what_was_paid_for_it(sim, hero, wolf, label):
    sim.act("destin", hero, de=-1)
    attack = hit(sim, hero)
    sim.answer(hero, label)
    assert shown(sim) == ["Le Loup"]
    ignore_oldest(sim)
    assert gauges(sim, hero)["destin"] == 2
    assert ("Le point de Destin est rendu" in sim.slip(attack).endings) == (label == "Forcer")


@pytest.mark.parametrize("visible", [True, False])
def test_a_paid_hit_outlives_its_last_target(sim, hero, visible):
    guard = new_npc(sim, "second_couteau", "Garde")
    sim.act("coup_de_maitre", hero)
    if not visible:
        sim.act("pnj_cacher", pnj=guard)
    sim.act("pnj_encaisser", guard, gm=True)
    assert (shown(sim), gauges(sim, hero)["destin"]) == (["Rendre le point de Destin"], 2)
    sim.answer("", "Rendre")
    assert (shown(sim), gauges(sim, hero)["destin"]) == ([], 3)


def test_a_hit_that_only_a_hidden_npc_could_take_is_forced_like_any_other(sim, hero):
    new_npc(sim, "ennemi_majeur", "Le Loup", visible=False)
    hit(sim, hero)
    sim.answer(hero, "Forcer")
    assert (headings(sim), shown(sim)) == (["Coup"], ["Le Loup"])


def test_destin_that_has_come_back_is_not_given_twice(sim, hero, wolf):
    sim.act("coup_de_maitre", hero)
    sim.act("rendre_destin", hero, gm=True)
    sim.act("destin", hero, de=-1)
    ignore_oldest(sim)
    assert gauges(sim, hero)["destin"] == 2


def test_a_waiting_request_follows_the_grants_made_since(sim, hero):
    sim.act("progresser", hero, id="force")
    sim.act("progresser", hero, gm=True, id="force", de=2)
    assert [prompt.text for prompt in sim.prompts(hero).values()] == ["Force de 9 à 10"]
    last = sim.act("progresser", hero, gm=True, id="force")
    assert offers(sim, hero) == []
    sim.undo(last)
    sim.answer(hero, "Accorder", gm=True)
    assert sim.sheet(hero).traits["force"] == 10
