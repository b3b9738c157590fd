import pytest

from rules.errors import Refusal
from rules.records import Fight, Npc
from tests.support.company import FIGHTING, GAMES, add_npc, add_sheet_npc, overheard
from tests.support.simulation import Simulation


@pytest.fixture(params=GAMES)
def sim(request):
    return Simulation(request.param)


def npc(sim, id):
    return sim.world.get(Npc, id)


def numbered_profile(sim):
    for profile in sim.game.npc_profiles:
        for stat in profile.stats:
            if stat.label:
                return profile, stat
    pytest.skip("This game’s NPCs have only the numbers that the GM adds.")


def test_one_tap_makes_a_hidden_npc_of_each_profile(sim):
    for profile in sim.game.npc_profiles:
        assert sim.form("pnj_creer", profil=profile.id).title == "Nouveau PNJ"
        result = sim.act("pnj_creer", profil=profile.id)
        made = result.rows[0].state
        assert (made.name, made.revealed, overheard(result)) == (profile.label, False, "")
        assert made.stats == {stat.id: stat.default for stat in profile.stats}


def test_a_number_out_of_its_range_is_refused_by_name(sim):
    profile, stat = numbered_profile(sim)
    with pytest.raises(Refusal, match=stat.label):
        sim.act("pnj_creer", profil=profile.id, **{f"{profile.id}_{stat.id}": stat.high + 1})


def test_copies_and_namesakes_are_numbered_and_start_hidden(sim):
    first = add_npc(sim, "Garde", combien=2, visible=True)
    copied = sim.act("pnj_copier", first, gm=True)
    assert [(one.name, one.revealed) for one in sim.world.all(Npc).values()] == [
        ("Garde", True),
        ("Garde 2", True),
        ("Garde 3", False),
    ]
    assert overheard(copied) == ""


def test_an_added_number_steps_undoes_and_goes(sim):
    id = add_npc(sim, "Garde", visible=True)
    sim.act("pnj_valeur", id, gm=True, nom="Complices", nombre=4)
    (key,) = npc(sim, id).labels
    first = sim.act("pnj_compteur", id, gm=True, valeur=key, de=-1)
    sim.act("pnj_compteur", id, gm=True, valeur=key, de=-2)
    sim.undo(first)
    assert (npc(sim, id).stats[key], first.rows[0].summary) == (2, "Complices de 4 à 3")
    assert overheard(first) == ""
    with pytest.raises(Refusal, match="déjà une valeur"):
        sim.act("pnj_valeur", id, gm=True, nom="complices")
    sim.act("pnj_valeur", id, gm=True, valeur=key, retirer=True)
    assert key not in npc(sim, id).stats


def test_a_stale_form_does_not_put_an_old_number_back(sim):
    profile, stat = numbered_profile(sim)
    field = {f"{profile.id}_{stat.id}": stat.high}
    id = add_npc(sim, "Garde", profil=profile.id, **field)
    opened = sim.form("pnj_modifier", id, gm=True).start
    sim.act("pnj_compteur", id, gm=True, valeur=stat.id, de=-1)
    sim.act("pnj_modifier", id, gm=True, **opened | field | {"nom": "Sergent"})
    assert (npc(sim, id).name, npc(sim, id).stats[stat.id]) == ("Sergent", stat.high - 1)


@pytest.mark.parametrize("make", [add_npc, add_sheet_npc])
def test_revealing_tells_players_the_name_and_nothing_else(sim, make):
    id = make(sim, "Le Liftier")
    assert overheard(sim.act("pnj_reveler", pnj=id)) == repr(["Le Liftier entre en scène", []])
    assert overheard(sim.act("pnj_cacher", pnj=id)) == repr(["Le Liftier quitte la scène", []])


def test_a_players_character_is_not_hidden(sim):
    with pytest.raises(Refusal, match="n’est pas un PNJ"):
        sim.act("pnj_cacher", pnj=sim.add("Maud"))


def test_a_player_touches_no_npc(sim):
    with pytest.raises(Refusal, match="Seul le MJ"):
        sim.act("pnj_copier", add_npc(sim, "Garde"))


@pytest.mark.parametrize("game", FIGHTING)
def test_an_npc_joins_and_leaves_a_fight_unheard_and_its_deletion_undoes(game):
    sim = Simulation(game)
    sim.act("combat", qui=[sim.add("Maud")])
    id = add_npc(sim, "Liftier", combat=True)
    before = sim.scene().shared(Fight)
    deleted = sim.act("pnj_supprimer", pnj=id)
    assert (len(before.order), len(sim.scene().shared(Fight).order)) == (2, 1)
    assert overheard(deleted) == ""
    sim.undo(deleted)
    assert (npc(sim, id).name, sim.scene().shared(Fight)) == ("Liftier", before)
