import pytest

from rules.errors import Refusal
from rules.forms import Checks
from rules.tenebres.game import GAME
from tests.support.simulation import Simulation


def size(table, id, action="jet", **args):
    return table.form(action, id, **args).throw.formula


def boxes(table, id, **args):
    parts = table.form("jet", id, **args).parts
    return {o.label: o.value for p in parts if isinstance(p, Checks) for o in p.options}


@pytest.mark.parametrize(
    ("attribut", "second", "pool"),
    [
        ("astuce", "investigation", "8 dés"),
        ("astuce", "calme", "6 dés"),
        ("astuce", "aucun", "4 dés"),
        ("astuce", "larcin", "3 dés"),
        ("astuce", "science", "1 dé"),
        ("intelligence", "science", "Dé de chance"),
    ],
)
def test_pools_and_untrained_penalties(table, noe, attribut, second, pool):
    assert size(table, noe, attribut=attribut, second=second) == pool


def test_every_modifier_is_a_line_of_the_roll(table):
    id = table.add(contondant=6)
    table.act("objet", id, nom="Loupe", competence="investigation", bonus=1)
    ticked = boxes(table, id, attribut="astuce", second="investigation")
    assert list(ticked) == ["Scènes de crime", "Loupe", "Sens du danger"]
    args = {
        "bonus": list(ticked.values())[:2],
        "circonstances": -3,
        "attribut": "astuce",
        "volonte": True,
    }
    result = table.act("jet", id, second="investigation", dice="8 9 1 1 1 1 1 1", **args)
    assert table.slip(result).lines == (
        "Astuce 4 + Investigation 4 − Blessures 2 + Scènes de crime 1 + Loupe 1"
        " − Circonstances 3 + Volonté 3",
    )
    assert (table.slip(result).headline, table.sheet(id).volonte_depensee) == ("2 succès", 1)
    table.undo(result)
    assert table.sheet(id).volonte_depensee == 0


def test_a_speciality_stays_with_its_skill(table, noe):
    key = boxes(table, noe, second="investigation")["Scènes de crime"]
    assert size(table, noe, second="empathie", bonus=[key]) == "3 dés"


@pytest.mark.parametrize(("niveau", "pool"), [(2, "4 dés"), (4, "5 dés")])
def test_striking_looks_give_one_die_a_step(table, niveau, pool):
    id = table.add(atouts=[{"id": "physique_frappant", "niveau": niveau}])
    traits = {"attribut": "presence", "second": "persuasion"}
    assert size(table, id, bonus=list(boxes(table, id, **traits).values()), **traits) == pool


def test_iron_stamina_offsets_wounds_and_gives_no_bonus(table):
    picks = [{"id": "constitution_de_fer", "niveau": 2}]
    assert size(table, table.add(atouts=picks, contondant=7)) == "5 dés"
    assert size(table, table.add(atouts=picks, contondant=5)) == "6 dés"


def test_spent_volonte_cannot_buy_dice(table):
    with pytest.raises(Refusal, match="plus de Volonté"):
        table.act("jet", table.add(volonte_depensee=4), volonte=True)


def test_a_contest_asks_the_other_player(table, noe):
    rival = table.add("Inès")
    table.act("jet", noe, adversaire=rival, dice="8 8 1 1 1 1")
    result = table.answer(rival, "opposition", second="aucun", score=0, dice="8 1 1 1")
    assert result.sentence == "Noé Varenne contre Inès : Noé Varenne l’emporte, 2 à 1"


@pytest.mark.parametrize("seated", [True, False])
def test_a_contest_against_an_npc(seated):
    table = Simulation("tenebres", table=seated)
    id = table.add()
    table.act("jet", id, adversaire="mj", dice="8 1 1 1 1 1")
    result = table.answer("" if seated else id, "opposition", des=2, dice="9 2")
    assert result.sentence.endswith("égalité à 1")


def test_the_answer_to_a_secret_roll_is_secret(table, noe):
    table.act("jet", noe, gm=True, secret=True, adversaire="mj")
    assert table.answer("", "opposition").secret


def test_an_extended_roll_adds_up_to_its_target(table, noe):
    table.act("etendu", noe, nom="Archives", second="aucun", objectif=3)
    ref = table.sheet(noe).etendus[0].ref
    table.act("poursuivre", noe, ref=ref, dice="8 9")
    result = table.answer(noe, "Continuer", dice="8 2")
    assert table.slip(result).text == "3 succès sur 3 en 2 jets (10 minutes par jet) : c’est fait."
    with pytest.raises(Refusal, match="déjà atteint"):
        table.act("poursuivre", noe, ref=ref)
    table.act("clore", noe, ref=ref)
    assert table.sheet(noe).etendus == ()


def test_favourites_are_added_and_removed(table, noe):
    table.act("favori", noe, attribut="dexterite", second="larcin")
    table.act("retirer_favori", noe, ref="percevoir")
    names = [one.nom for one in table.sheet(noe).favoris]
    assert names == ["Enquêter", "Se faufiler", "Convaincre", "Dextérité + Larcin"]


def test_initiative_adds_a_d10(table):
    id = table.add(atouts=[])
    assert table.slip(table.act("jet_initiative", id, dice="7")).headline == "12"
    table.act("combat", dice="7")
    assert table.scene().table.order[0].score == 12


def test_a_players_own_initiative_roll_is_offered_to_the_order(table):
    id = table.add(atouts=[])
    table.act("combat", dice="1")
    table.act("jet_initiative", id, dice="7")
    table.answer("", "Changer son rang")
    assert table.scene().table.order[0].score == 12


def test_a_fresh_start_asks_the_gm_for_the_new_rank(table):
    id = table.add(atouts=[{"id": "nouveau_depart"}])
    table.act("combat", dice="1")
    table.act("nouveau_depart", id, rang=20)
    table.answer("", "Changer son rang")
    assert table.scene().table.order[0].score == 20


def test_every_form_draws_with_its_defaults(table):
    picks = [{"id": "inspirateur", "niveau": 4}, {"id": "allies"}]
    id = table.add(atouts=picks, armes=[{"id": "carabine"}], armure="gilet_en_kevlar")
    table.add("Inès")
    needs_a_subject = {"poursuivre", "se_maitriser", "acheter", "preciser_atout"}
    for action in GAME.actions:
        open_to_all = action.on == "sheet" and action.who != "offer" and action.stage != "creation"
        if action.form and open_to_all and action.name not in needs_a_subject:
            assert table.form(action.name, id, gm=True).title
