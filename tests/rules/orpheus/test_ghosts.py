"""Ghosts as NPCs. Each character has Astuce 3, and Rancœur at niveau 3 with 3 points."""

import pytest

from rules.errors import Refusal
from rules.orpheus import npc_health
from rules.orpheus.ghosts.state import ghost_of
from rules.records import Fight, Npc
from tests.support.orpheus import npc
from tests.support.simulation import Simulation

CHAINS, SENSE = "briser_les_chaines", "sentir_les_entraves"


def agent(table, **fields):
    return table.add(**{"projete": True, "vertus": ["Espoir"], "vices": ["Colère"]} | fields)


def card(table, id):
    return table.world.get(Npc, id)


def haunt(table, *entraves, profile="blip", etat="secrete", revealed=True, **stats):
    id = npc(table, profile=profile, revealed=revealed, **stats)
    table.act("pnj_nature", id, gm=True, vertu="espoir", vice="Avarice")
    for text in entraves:
        table.act("pnj_entrave", id, gm=True, texte=text, etat=etat)
    return id


def refs(table, id):
    return [one.ref for one in ghost_of(card(table, id)).entraves]


def break_chain(table, maud, ghost, **args):
    table.act("capacite", maud, id=CHAINS, cible=ghost)
    return table.answer(maud, "Briser", gm=True, **args)


def read_by_players(table):
    """Every sentence, change and prompt that has reached a player so far."""
    texts = []
    for result in table.results:
        rows = [row for row in result.rows if row.audience != "gm"]
        if rows or result.public:
            texts += [result.sentence, *(f"{row.change} {row.summary}" for row in rows)]
    return " ".join(texts)


@pytest.mark.parametrize(("profile", "points"), [("drone", 1), ("blip", 2), ("echo", 4)])
def test_each_rank_of_ghost_starts_with_its_vitalite(table, profile, points):
    assert card(table, npc(table, profile=profile)).stats["vitalite"] == points


@pytest.mark.parametrize("profile", ["drone", "blip", "echo", "spectre"])
def test_a_punch_takes_one_vitalite_from_any_preset(table, profile):
    id = npc(table, profile=profile, vitalite=3, defense=0)
    table.act("attaquer", agent(table), arme="poings", cibles=[id], dice="9")
    table.answer("", "Opposer")
    assert card(table, id).stats["vitalite"] == 2


def test_nature_and_entraves_stay_secret_until_revealed(table):
    maud, id = agent(table), haunt(table, "Sa montre", "Sa fille")
    table.act("capacite", maud, id=SENSE, cible=id)
    seen = read_by_players(table) + str(table.form("capacite", maud, id=CHAINS, cible=id))
    assert not any(word in seen for word in ("montre", "fille", "Avarice", "espoir"))

    table.act("pnj_reveler_entrave", id, gm=True, entrave=refs(table, id)[0])
    table.act("pnj_nature", id, gm=True, vice_revele=True)
    for seen in (read_by_players(table), str(table.form("capacite", maud, id=SENSE))):
        found = [word in seen for word in ("montre", "fille", "Avarice", "espoir")]
        assert found == [True, False, True, False]


def test_nothing_is_told_of_a_hidden_ghost(table):
    maud, id = agent(table), haunt(table, "Sa montre", etat="resolue", revealed=False)
    for ability in (SENSE, CHAINS, "detecter_la_nature"):
        assert "Liftier" not in str(table.form("capacite", maud, id=ability))
        with pytest.raises(Refusal, match="n’est plus là"):
            table.act("capacite", maud, id=ability, cible=id)
    assert read_by_players(table) == ""


def test_sensing_costs_a_point_and_shows_every_entrave(table):
    maud, id = agent(table), haunt(table, "Sa montre", "Sa fille")
    table.act("capacite", maud, id=SENSE, cible=id)
    with pytest.raises(Refusal, match="pas encore répondu"):
        table.act("capacite", maud, id=SENSE, cible=id)
    answer = table.answer("", "Répondre", entraves=refs(table, id))
    assert table.sheet(maud).vitalite_points == 4
    assert answer.public
    assert "Sa montre" in answer.sentence
    assert "Sa fille" in answer.sentence


def test_the_gm_may_invent_an_entrave_when_asked(table):
    id = haunt(table)
    table.act("capacite", agent(table), id=SENSE, cible=id)
    table.answer("", "Répondre", texte="Un ascenseur en panne")
    assert [one.texte for one in ghost_of(card(table, id)).known().entraves] == [
        "Un ascenseur en panne"
    ]


@pytest.mark.parametrize(("die", "headline"), [("3", "3 points de Vitalité"), ("2", "Échec")])
def test_seconde_vue_adds_the_targets_niveau_to_astuce(table, die, headline):
    id = haunt(table, vitalite=3)
    slip = table.slip(table.act("jauger", agent(table), cible=id, dice=die))
    assert (slip.headline, slip.sum) == (headline, f"{die} + 3 = {int(die) + 3}")


def test_seconde_vue_tells_the_points_left_and_costs_volonte_in_the_body(table):
    maud, id = agent(table, projete=False), haunt(table, profile="echo")
    table.act("pnj_compteur", id, gm=True, valeur="vitalite", de=-3)
    with pytest.raises(Refusal, match="1 Volonté"):
        table.act("jauger", maud, dice="2")
    table.act("depenser_volonte", maud, usage="seconde_vue")
    assert table.slip(table.act("jauger", maud, dice="2")).headline == "1 point de Vitalité"


@pytest.mark.parametrize(
    ("vertu", "vice", "bond"), [("Espoir", "Avarice", 4), ("Foi", "Avarice", 2), ("Foi", "Hâte", 0)]
)
def test_a_ghosts_nature_decides_detection_and_the_bond(table, vertu, vice, bond):
    maud, id = agent(table, vertus=[vertu], vices=[vice]), haunt(table)
    assert not table.form("capacite", maud, id="detecter_la_nature").preview
    table.act("capacite", maud, id="detecter_la_nature", cible=id)
    (message,) = table.prompts(maud).values()
    assert message.text.startswith("Vous êtes de même nature") is bool(bond)
    table.act("capacite", maud, id="le_chagrin_aime_la_compagnie", cible=id, identique=True)
    assert (table.sheet(maud).scene.lien, table.sheet(maud).vitalite_points) == (bond, 3)


def test_nothing_is_stolen_from_a_ghost_of_another_nature(table):
    maud, id = agent(table, vertus=["Foi"]), haunt(table)
    table.act("voler", maud, cible=id, dice="9")
    assert (table.sheet(maud).vitalite_points, card(table, id).stats["vitalite"]) == (5, 2)


def test_breaking_a_chain_needs_a_resolved_entrave_and_ten_vitalite(table):
    maud, id = agent(table, vitalite_points=9), haunt(table, "Sa montre", etat="revelee")
    with pytest.raises(Refusal, match="déclare résolue"):
        table.act("capacite", maud, id=CHAINS, cible=id)
    table.act("pnj_resoudre_entrave", id, gm=True, entrave=refs(table, id)[0])
    with pytest.raises(Refusal, match="Il faut 10 Vitalité"):
        table.act("capacite", maud, id=CHAINS, cible=id)


@pytest.mark.parametrize(
    ("profile", "before", "after"),
    [("drone", 1, ("blip", 2)), ("blip", 3, ("echo", 4)), ("echo", 5, ("echo", 5))],
)
def test_a_broken_chain_raises_the_ghost_and_eases_rancoeur(table, profile, before, after):
    maud = agent(table, vitalite_points=10)
    id = haunt(table, "Sa montre", profile=profile, etat="resolue", vitalite=before)
    table.act("pnj_entrave", id, gm=True, texte="Sa fille")
    break_chain(table, maud, id, rancoeur=2)
    assert (card(table, id).profile, card(table, id).stats["vitalite"]) == after
    assert (table.sheet(maud).vitalite_points, table.sheet(maud).rancoeur_total) == (10, 31)
    assert "fille" not in read_by_players(table)
    with pytest.raises(Refusal, match="déclare résolue"):
        break_chain(table, maud, id)


def test_a_hurt_ghost_gains_its_niveau_too(table):
    id = haunt(table, "Sa montre", etat="resolue", vitalite=3)
    table.act("pnj_compteur", id, gm=True, valeur="vitalite", de=-2)
    break_chain(table, agent(table, vitalite_points=10), id)
    assert (npc_health.left(card(table, id)), npc_health.maximum(card(table, id))) == (2, 4)


def test_the_last_entrave_frees_the_ghost_and_takes_a_niveau(table):
    maud, id = agent(table, vitalite_points=10), haunt(table, "Sa montre", etat="resolue")
    table.act("combat")
    freeing = break_chain(table, maud, id)
    assert (table.sheet(maud).rancoeur_niveau, table.sheet(maud).rancoeur_points) == (2, 3)
    assert [alert.title for alert in table.game.npc_alerts(card(table, id))] == ["Transcendé"]
    assert [place.ref for place in table.scene().shared(Fight).order] == [maud]
    table.undo(freeing)
    assert table.sheet(maud).rancoeur_niveau == 3
    assert [one.etat for one in ghost_of(card(table, id)).entraves] == ["resolue"]


def test_one_entrave_is_broken_once_whoever_asks(table):
    maud, idris = agent(table, vitalite_points=10), agent(table, vitalite_points=10)
    id = haunt(table, "Sa montre", etat="resolue")
    table.act("capacite", idris, id=CHAINS, cible=id)
    with pytest.raises(Refusal, match="pas encore répondu"):
        table.act("capacite", idris, id=CHAINS, cible=id)
    with pytest.raises(Refusal, match="déjà reçu sa réponse"):
        table.answer(idris, "Briser")
    break_chain(table, maud, id)
    assert all(prompt.dismissed for prompt in table.prompts(idris).values())
    assert table.sheet(idris).rancoeur_total == 33


@pytest.mark.parametrize(
    ("crosses", "total", "origin"), [(False, 30, "assumed"), (True, 28, "house")]
)
def test_crossing_a_niveau_is_a_ruling(crosses, total, origin):
    table = Simulation("orpheus", chaines_franchissent=crosses)
    maud = agent(table, vitalite_points=10)
    assert table.form("capacite", maud, id=CHAINS).parts[-1].origin == origin
    table.act("capacite", maud, id=CHAINS, rancoeur=5)
    assert table.sheet(maud).rancoeur_total == total


def test_a_stale_button_does_not_take_an_entrave_back(table):
    id = haunt(table, "Sa montre", etat="resolue")
    with pytest.raises(Refusal, match="déjà révélée"):
        table.act("pnj_reveler_entrave", id, gm=True, entrave=refs(table, id)[0])


def test_a_copy_has_a_story_of_its_own(table):
    id = haunt(table, "Sa montre", etat="revelee")
    table.act("pnj_copier", id, gm=True)
    assert [len(ghost_of(one).entraves) for one in table.world.all(Npc).values()] == [1, 0]


def test_the_living_have_no_vitalite_to_steal(table):
    id, guard = table.add(projete=True), npc(table, "Vigile", "vivant")
    with pytest.raises(Refusal, match="plus là"):
        table.act("voler", id, cible=guard, dice="9")
