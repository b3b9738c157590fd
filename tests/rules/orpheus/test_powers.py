import pytest

from rules.errors import Refusal
from tests.support.orpheus import alerts, atouts, bonus, track
from tests.support.simulation import Simulation


def test_volonte_refills_to_the_niveau_and_a_gift_beyond(table):
    id, friend = table.add(vitalite_points=4), table.add()
    table.act("depenser_volonte", id, usage="vitalite")
    assert table.sheet(id).vitalite_points == 5
    table.act("donner", friend, cible=id, points=3)
    table.act("temps", unite="nuit")
    assert table.sheet(id).vitalite_points == 8


def test_undoing_a_gift_keeps_a_later_hit(table):
    id, friend = table.add(projete=True), table.add()
    gift = table.act("donner", id, cible=friend, points=2)
    table.act("degats", id)
    table.undo(gift)
    assert [table.sheet(one).vitalite_points for one in (id, friend)] == [4, 5]


@pytest.mark.parametrize(
    ("points", "seen"),
    [
        (11, ["Un phare dans la nuit"]),
        (10, ["Camouflage"]),
        (7, ["Camouflage"]),
        (6, []),
        (5, []),
        (4, ["Visible des Spectres"]),
    ],
)
def test_who_senses_the_character(table, points, seen):
    assert alerts(table, table.add(projete=True, vitalite_points=points)) == seen


def test_spending_adds_up_within_a_turn(table):
    id = table.add(projete=True, vitalite_points=10)
    table.act("combat")
    table.act("employer_horreur", id, id="wail", points=2)
    assert alerts(table, id) == ["Camouflage"]
    table.act("capacite", id, id="sentir_les_entraves")
    assert "Les morts ont senti quelque chose" in alerts(table, id)
    table.act("se_manifester", id, points=2)
    assert "Les Spectres approchent" in alerts(table, id)
    table.act("combat_tour")
    assert alerts(table, id) == ["Manifestation"]


@pytest.mark.parametrize(
    ("reading", "look"), [("depensee", "Aspect inhumain"), ("detenue", "Aspect humain")]
)
def test_looking_human_follows_the_ruling(reading, look):
    table = Simulation("orpheus", apparence=reading)
    id = table.add(projete=True, vitalite_points=9)
    table.act("se_manifester", id, points=2)
    assert table.game.alerts(table.scene(id))[-1].text.startswith(look)


@pytest.mark.parametrize(("reading", "paid"), [("volonte", (5, 1)), ("vitalite", (4, 0))])
def test_becoming_intangible_follows_the_ruling(reading, paid):
    table = Simulation("orpheus", cout_intangible=reading)
    id = table.add(projete=True)
    table.act("intangible", id)
    assert (table.sheet(id).vitalite_points, table.sheet(id).volonte_depensee) == paid


@pytest.mark.parametrize(("reading", "bonuses"), [("un_tour", [6, 4, 4]), ("endurance", [6, 6, 4])])
def test_volonte_numbs_wounds_for_some_turns(reading, bonuses):
    table = Simulation("orpheus", duree_blessures=reading)
    id, seen = table.add(contondant=6), []
    table.act("combat")
    table.act("depenser_volonte", id, usage="blessures")
    for _ in bonuses:
        seen.append(bonus(table, id))
        table.act("combat_tour")
    assert seen == bonuses


def test_a_bond_helps_social_rolls_for_the_scene(table):
    id, args = table.add(), {"attribut": "astuce", "trait": "empathie", "coches": ["lien"]}
    table.act("capacite", id, id="le_chagrin_aime_la_compagnie", identique=True)
    assert (bonus(table, id, **args), table.sheet(id).vitalite_points) == (10, 4)
    table.act("temps")
    assert bonus(table, id, **args) == 6


@pytest.mark.parametrize(
    ("way", "dice", "out"),
    [
        ("lente", None, True),
        ("jet", "5", True),
        ("jet", "4", False),
        ("stress", "9", False),
        ("stress", "10 4", True),
    ],
)
def test_a_skimmer_leaves(table, way, dice, out):
    id = table.add(lament="skimmer", contondant=6)
    table.act("projeter", id, methode=way, dice=dice)
    assert table.sheet(id).projete is out


@pytest.mark.parametrize(
    ("lament", "reading", "args", "after"),
    [
        ("skimmer", "contondant", {}, "......."),
        ("skimmer", "contondant", {"brutal": True}, "/......"),
        ("skimmer", "letal", {"brutal": True}, "X......"),
        ("sleeper", "letal", {}, "......."),
        ("sleeper", "letal", {"heures": 3}, "//....."),
        ("sleeper", "letal", {"brutal": True}, "X/////."),
    ],
)
def test_coming_back(lament, reading, args, after):
    table = Simulation("orpheus", retour_skimmer=reading)
    id = table.add(lament=lament, projete=True)
    table.act("revenir", id, **args)
    assert (track(table, id), table.sheet(id).projete) == (after, False)


def test_ancre_serves_once_a_game(table):
    id = table.add(vitalite=8, vitalite_points=1)
    table.act("utiliser_atout", id, id="ancre")
    assert table.sheet(id).vitalite_points == 7
    with pytest.raises(Refusal, match="une fois par séance"):
        table.act("utiliser_atout", id, id="ancre")
    table.act("temps", unite="seance")
    table.act("utiliser_atout", id, id="ancre")
    assert table.sheet(id).vitalite_points == 7 + 6


def test_allies_wear_out_until_the_chapter_ends(table):
    id = table.add()
    table.act("utiliser_atout", id, id="allies", label="Hôpital")
    table.act("faveur", id, dice="5")
    table.act("temps", unite="seance")
    assert bonus(table, id, "faveur") == 4
    with pytest.raises(Refusal, match="une fois par chapitre"):
        table.act("utiliser_atout", id, id="allies")
    table.act("temps", unite="chapitre")
    assert (bonus(table, id, "faveur"), table.sheet(id).usages) == (5, {})


def test_vice_serves_once_a_game_or_once_a_scene_with_its_atout(table):
    plain = table.add(volonte_depensee=4)
    worse = table.add(volonte_depensee=4, atouts=atouts(ronge_par_le_vice=2))
    for id in (plain, worse):
        table.act("jouer_ancre", id, ancre="vice")
    table.act("temps")
    table.act("jouer_ancre", worse, ancre="vice")
    assert table.sheet(worse).volonte_depensee == 2
    with pytest.raises(Refusal, match="cette séance"):
        table.act("jouer_ancre", plain, ancre="vertu")


def test_a_quick_recharge_costs_a_letal(table):
    id = table.add(vitalite_points=0, atouts=atouts(recharge_rapide=2))
    table.act("recharge_rapide", id)
    assert (table.sheet(id).vitalite_points, track(table, id)) == (5, "X......")
