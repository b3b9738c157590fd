import pytest

from rules.errors import Refusal
from tests.support.simulation import Simulation


@pytest.fixture(params=["orpheus", "tenebres"])
def table(request):
    return Simulation(request.param)


def test_volonte_stays_between_zero_and_its_niveau(table):
    id = table.add()
    niveau = {"orpheus": 3 + 3, "tenebres": 2 + 2}[table.game.id]
    with pytest.raises(Refusal, match=f"son niveau, {niveau}"):
        table.act("volonte", id, de=1)
    table.act("volonte", id, de=-niveau)
    with pytest.raises(Refusal, match="aucun point"):
        table.act("volonte", id, de=-1)
    table.act("volonte", id, de=1)
    assert table.sheet(id).volonte_depensee == niveau - 1


def test_only_marked_wounds_are_erased(table):
    id = table.add(letal=2)
    with pytest.raises(Refusal, match="aucun contondant"):
        table.act("guerir", id)
    with pytest.raises(Refusal, match="que 2 létaux"):
        table.act("guerir", id, type="letal", nombre=3)
    table.act("guerir", id, type="letal")
    assert table.sheet(id).letal == 1


def test_a_favourite_takes_a_skill_or_a_second_attribute_but_not_both(table):
    both = {"nom": "Trop", "attribut": "astuce", "competence": "empathie", "second": "calme"}
    with pytest.raises(Refusal, match="pas les deux"):
        table.add(favoris=[both])


def test_damage_is_one_tap_for_the_amount_and_one_for_the_type(table):
    id, action = table.add(), {"orpheus": "degats", "tenebres": "blesser"}[table.game.id]
    form = table.form(action, id)
    amount, kind = form.parts[0], form.buttons[1]
    assert (amount.style, amount.options[4].label, kind.label) == ("buttons", "5", "Létaux")
    table.act(action, id, **{amount.name: amount.options[4].value}, **kind.args)
    assert table.sheet(id).letal == 5


@pytest.mark.parametrize("game", ["orpheus", "tenebres"])
def test_buying_what_a_player_asked_for_settles_that_request_alone(game):
    table = Simulation(game, accord_achats=True)
    id = table.add(historique=[{"ref": "don", "motif": "Don", "xp": 40}])
    table.act("acheter", id, cle="competences.occulte")
    table.act("acheter", id, cle="attributs.calme")
    table.act("acheter", id, cle="competences.occulte", gm=True)
    assert [one.achat.cle for one in table.sheet(id).demandes] == ["attributs.calme"]
    assert len(table.prompts(id)) == 1


@pytest.mark.parametrize(
    ("action", "args", "verb"),
    [
        ("acheter", {"cle": "specialites.occulte"}, "Acheter"),
        ("crucible_prendre", {"id": "tutelle"}, "Prendre"),
    ],
)
def test_a_dialog_that_only_asks_the_gm_says_so(action, args, verb):
    table = Simulation("orpheus", accord_achats=True)
    id = table.add()
    assert table.form(action, id, **args).submit == "Demander au MJ"
    assert table.form(action, id, gm=True, **args).submit == verb
