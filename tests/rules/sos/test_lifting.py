"""A lifted roll leaves the sheets as the higher result would have, or else the GM is asked."""

import random
from contextlib import suppress

import pytest

from rules.errors import Refusal
from rules.rolls import Roll
from rules.sos.state import Presages, Voyage
from tests.support.simulation import Simulation

GEAR = [
    {"ref": "arc", "nom": "Arc", "nature": "arme", "portee": "distance", "valeur": 5},
    {"ref": "fleches", "nom": "Flèches", "nature": "munitions", "usages": 1},
    {"ref": "cuir", "nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 1},
    {"ref": "stock", "nom": "Stock", "nature": "stock", "usages": 2},
]
DICE = ("1 1", "4 4", "6 6")
MOVES = ["la_part_du_mort", "soigneur", "rempart", "cordial", "grand_voyageur"]


class Evening:
    """Ysolde rolls at +0, and Aubin, who owes her nothing, helps with a 7-9."""

    def __init__(self):
        self.sim = Simulation("sos", livrets_exemple=True)
        plain = {"caracteristiques": {}, "dettes": []}
        self.her = self.sim.add("Ysolde", actions=MOVES, equipement=GEAR, richesse=0, **plain)
        self.him = self.sim.add("Aubin", equipement=[], **plain)

    def roll(self, move, tier, **args):
        self.rolled = self.act("lancer", action=move, dice=DICE[tier], **args)

    def act(self, action, /, **args):
        return self.sim.act(action, self.her, **args)

    def answer(self, label, **args):
        return self.sim.answer(self.her, label, **args)

    def help(self):
        """Whether the roll rose without the GM."""
        self.sim.act("aider", self.him, jet=self.rolled.roll, dice="4 4")
        return not self.sim.prompts("")

    def force(self):
        assert not self.help()
        self.sim.answer("", "Relever")

    @property
    def sheet(self):
        return self.sim.sheet(self.her)

    def figures(self):
        sheet = self.sheet
        return (
            (sheet.xp, sheet.richesse, sheet.maitrise),
            sorted((one.nom, one.usages) for one in sheet.equipement if one.usages),
            sorted(one.nom for one in sheet.afflictions),
            sorted(one.valeur for one in sheet.bonus),
            self.sim.scene().shared(Presages).jetons,
        )


@pytest.fixture
def table():
    return Evening()


def test_richesse_already_spent_is_not_given_again(table):
    table.roll("la_part_du_mort", 1)
    table.act("acheter", article="rations")
    table.force()
    assert (table.sheet.richesse, table.sim.slip(table.rolled).headline) == (0, "10+")
    assert table.sim.scene().shared(Presages).jetons == 0


def test_maitrise_already_spent_is_not_chosen_again(table):
    table.roll("prier_son_dieu", 1)
    table.answer("Maîtrise")
    table.act("maitrise", de=-2)
    table.force()
    assert "Déjà compté" in table.answer("Maîtrise").rows[1].summary
    assert table.sheet.maitrise == 0


def test_goods_already_used_are_not_bartered_for_twice(table):
    table.roll("troquer", 1)
    table.answer("Conclure", articles=["rations"])
    table.act("usages", ref=table.sheet.equipement[-1].ref)
    table.force()
    assert (table.sheet.uses("rations"), table.sim.prompts(table.her)) == (2, {})


@pytest.mark.parametrize("chosen", [True, False])
def test_a_cure_goes_back_with_the_item_that_paid_for_it(table, chosen):
    for name in ("Fièvre", "Entaille"):
        table.act("encaisser", armure=False, nom=name)
    table.roll("troquer", 1)
    table.answer("Conclure", articles=["soins_d_un_apothicaire"])
    if chosen:
        table.answer("Fièvre")
    assert table.help()
    assert len(table.sheet.afflictions) == 2
    assert "arc" in [one.ref for one in table.sheet.equipement]
    assert [one.offers[0].action for one in table.sim.prompts(table.her).values()] == ["echanger"]


@pytest.mark.parametrize("since", [["blow"], ["repair"], ["repair", "blow"]])
def test_armour_that_has_served_since_goes_to_the_gm(table, since):
    table.act("richesse", de=1)
    table.roll("rempart", 1)
    table.answer("Encaisser")
    for step in since:
        if step == "blow":
            table.act("encaisser")
        else:
            table.act("acheter", article="reparation_d_armure")
    before = table.figures()
    assert not table.help()
    assert table.figures() == before
    assert "le coup encaissé" in next(iter(table.sim.prompts("").values())).text


def test_late_help_heals_nothing_newer_than_the_roll(table):
    table.roll("soigneur", 0, patient=table.her)
    table.act("encaisser", armure=False)
    assert table.help()
    assert len(table.sheet.afflictions) == 1


def test_a_question_already_asked_counts_among_the_three(table):
    table.roll("cerner_quelqu_un", 1)
    table.answer("Poser", choix=0)
    assert table.help()
    assert [one.heading for one in table.sim.prompts(table.her).values()] == [
        "Cerner quelqu’un : 2 questions"
    ]


def test_a_refusal_that_was_rolled_for_is_not_rolled_for_again(table):
    sim, third = table.sim, table.sim.add("Perrine")
    table.roll("convaincre", 1, cible=third)
    sim.answer(third, "Je refuse")
    sim.answer(third, "Agir", dice="1 1")
    table.force()
    sim.answer(third, "Je refuse")
    assert (sim.prompts(third), sim.sheet(third).xp) == ({}, 1)


def test_help_for_one_journey_leaves_the_next_alone(table):
    sim, third = table.sim, table.sim.add("Perrine", caracteristiques={})
    sim.act("partir", intendant=table.her)
    table.rolled = table.answer("rôle", dice=DICE[1])
    sim.act("arriver")
    sim.act("partir", intendant=third)
    sim.answer(third, "rôle", dice=DICE[1])
    table.force()
    assert sim.scene().shared(Voyage).resultats == {"intendant": 1}


def test_a_munition_that_a_later_roll_could_not_lose_goes_to_the_gm(table):
    table.roll("monter_au_combat", 0)
    table.sim.act("aider", table.him, dice="6 6")
    table.roll("monter_au_combat", 0)
    assert "le MJ tranche" in table.sim.answer(table.him, "Un cran").sentence


@pytest.mark.parametrize("tier", [0, 1])
def test_a_revealed_roll_is_lifted_like_any_other(table, tier):
    table.roll("la_part_du_mort", tier, gm=True, secret=True)
    table.sim.act("reveler_jet", jet=[table.rolled.roll])
    with pytest.raises(Refusal, match="ne peut plus"):
        table.help()
    table.sim.answer("", "Appliquer")
    assert table.help()
    assert (table.sheet.xp, table.sheet.richesse) == (0, 1)
    assert table.sim.scene().shared(Presages).jetons == 1 - tier


def test_two_late_helpers_both_get_their_answer(table):
    sim, third = table.sim, table.sim.add("Perrine", dettes=[])
    table.roll("prier_son_dieu", 0)
    sim.act("depenser_presage")
    table.help()
    sim.act("aider", third, dice="4 4")
    sim.answer("", "Relever")
    assert len(sim.prompts("")) == 1
    sim.answer("", "Laisser")
    assert sim.slip(table.rolled).endings == (
        "Aide de Perrine : le 6− devient un 7-9",
        "Le MJ tranche : l’aide arrive trop tard",
    )


def test_the_choice_of_steps_goes_once_others_have_raised_the_roll(table):
    sim = table.sim
    table.roll("monter_la_garde", 0)
    sim.act("aider", table.him, dice="6 6")
    for name in ("Perrine", "Gaspard"):
        assert sim.prompts(table.him)
        sim.act("aider", sim.add(name, dettes=[]), jet=table.rolled.roll, dice="4 4")
    assert not sim.prompts(table.him)


def test_the_slip_tells_the_help_and_forgets_the_choice_that_it_reopens(table):
    table.roll("prier_son_dieu", 1)
    table.answer("obscur")
    table.help()
    slip = table.sim.world.get(Roll, table.rolled.roll).slip
    assert slip.endings == ("Aide d’Aubin (4 + 4 = 8) : le 7-9 devient un 10+",)


def test_the_slip_tells_of_help_that_fails(table):
    table.roll("monter_la_garde", 1)
    table.sim.act("aider", table.him, dice="1 1")
    assert table.sim.slip(table.rolled).endings == ("Aide d’Aubin (1 + 1 = 2) : peine perdue",)


MEANWHILE = [
    ("acheter", {"article": "munitions"}),
    ("acheter", {"article": "rations"}),
    ("acheter", {"article": "soins_d_un_apothicaire"}),
    ("richesse", {"de": 1}),
    ("richesse", {"de": -1}),
    ("xp", {"de": 1}),
    ("usages", {"ref": "fleches", "de": 1}),
    ("usages", {"ref": "stock", "de": -1}),
    ("encaisser", {"armure": False, "nom": "Entaille"}),
]


@pytest.mark.parametrize("tier", [0, 1])
@pytest.mark.parametrize("move", [*MOVES, "monter_au_combat", "faire_face_a_l_horreur"])
def test_a_lift_equals_the_higher_result_whatever_happened_meanwhile(move, tier):
    """The oracle is a second table, which rolls the higher result and gets no help."""
    chance, lifts = random.Random(f"{move} {tier}"), 0
    for _ in range(6):
        helped, lucky = Evening(), Evening()
        helped.roll(move, tier, patient=helped.her)
        lucky.roll(move, tier + 1, patient=lucky.her)
        for action, args in chance.choices(MEANWHILE, k=4):
            with suppress(Refusal):
                helped.act(action, **args)
                lucky.act(action, **args)
        if helped.help():
            lifts += 1
            assert helped.figures() == lucky.figures()
        else:
            helped.sim.answer("", "Relever")
            assert helped.figures()[0] == lucky.figures()[0]
    assert lifts


def test_aider_says_why_a_revealed_roll_is_out_of_reach(table):
    sim = table.sim
    table.roll("la_part_du_mort", 0, gm=True, secret=True)
    with pytest.raises(Refusal, match="Aucun allié"):
        sim.act("aider", table.him)
    sim.act("reveler_jet", jet=[table.rolled.roll])
    with pytest.raises(Refusal, match="une fois ses conséquences appliquées"):
        sim.act("aider", table.him)
    sim.act("classer", proposition=next(iter(sim.prompts(""))))
    with pytest.raises(Refusal, match="le MJ en a ignoré les conséquences"):
        sim.act("aider", table.him)
    assert "en a ignoré" in sim.form("aider", table.him).parts[-1].text
