"""What a player may learn of a target."""

import pytest

from rules.checks.checking import game_of
from rules.checks.leaks import leaks
from rules.records import Npc
from tests.support.defined import Defined, definition, shipped

DUEL = """
[[groups]]
name = "Combat"
fields = [{ name = "Défense" }]

[[npcs]]
name = "Monstre"
stats = [{ name = "Défense", start = 17 }]

[[rolls]]
name = "Viser"
questions = [
  { name = "Cible", kind = "target" },
  { name = "Seuil", start = "Cible.Défense" },
  { name = "Mise", min = 0, max = "Cible.Défense" },
]
dice = [{ name = "Jet", formula = "1d20" }]
outcomes = [
  { name = "Tapis", when = "Mise = 17" },
  { name = "Touché", when = "Jet ≥ Seuil" },
  { name = "Manqué" },
]

[[rolls]]
name = "Frapper"
questions = [{ name = "Cible", kind = "target" }]
values = [{ name = "Malus", formula = "Cible.Défense" }]
dice = [{ name = "Jet", formula = "1d20 − Malus" }]
outcomes = [{ name = "Touché", when = "Jet ≥ 0" }, { name = "Manqué" }]
"""


@pytest.fixture
def duel():
    table = Defined(definition(DUEL))
    return table, table.hero(), table.npc("Ogre")


def test_only_the_gms_form_quotes_the_target(duel):
    table, id, ogre = duel

    def numbers(gm):
        parts = table.form("bloc_jet_viser", id, gm=gm, q_cible=ogre).parts[1:]
        return [(part.label, part.start, part.high) for part in parts]

    assert numbers(gm=True) == [("Seuil", 17, 999), ("Mise", 0, 17)]
    assert numbers(gm=False) == [("Mise", 0, 999)]


@pytest.mark.parametrize(
    ("answers", "face", "outcome"),
    [({"q_seuil": 0}, "16", "Manqué"), ({}, "17", "Touché"), ({"q_mise": 99}, "1", "Tapis")],
)
def test_the_targets_values_still_decide(duel, answers, face, outcome):
    table, id, ogre = duel
    rolled = table.act("bloc_jet_viser", id, q_cible=ogre, dice=face, **answers)
    assert table.slip(rolled).headline == outcome


def test_a_slip_does_not_spell_out_a_value_that_reads_the_target(duel):
    table, id, ogre = duel
    slip = table.slip(table.act("bloc_jet_frapper", id, q_cible=ogre, dice="18"))
    assert (slip.headline, slip.sum, slip.lines) == ("Touché", "", ())


@pytest.mark.parametrize(("before", "after"), [(11, 6), (0, 0)])
def test_a_blow_gives_away_neither_an_npcs_armour_nor_what_it_had_left(before, after):
    table = shipped("openquest")
    id = table.hero(rows=[("armes", "Épée longue")])
    troll = table.npc("Troll", adversaire_protection=3, adversaire_points_de_vie=before)
    rolled = table.act("bloc_jet_degats", id, q_cible=troll, dice="8")
    assert [one.text for one in table.prompts("").values()] == ["Troll : Points de vie −5"]
    assert table.answer("", "Appliquer").sentence == "Troll : Points de vie (résultat secret)"
    assert table.slip(rolled).endings == ("Troll : Points de vie (résultat secret)",)
    assert table.world.get(Npc, troll).stats["points_de_vie"] == after


AIMED = """
trackers = [{ name = "PV", max = 20 }]
npcs = [{ name = "Monstre", stats = [{ name = "PV", start = 3, max = 20, tracker = true }] }]

[[rolls]]
name = "Frapper"
questions = [{ name = "Cible", kind = "target" }]
values = [{ name = "Reste", formula = "Cible.PV" }, { name = "Main", formula = "(Reste)d6" }]
"""
PLAIN = 'dice = [{ name = "Jet", formula = "1d20" }]\n'
LESS = 'dice = [{ name = "Jet", formula = "1d20 − Reste" }]\n'
ALWAYS = 'outcomes = [{ name = "Touché", when = "Jet > 0" }, { name = "Manqué" }]\n'
DICE, AMOUNT = ("dice", 0, "formula"), ("effects", 0, "value")


@pytest.mark.parametrize(
    ("roll", "warned"),
    [
        (LESS, [DICE]),
        (LESS + 'outcomes = [{ name = "Touché", when = "Jet > 0" }]', [DICE]),
        (LESS + ALWAYS, []),
        (LESS + 'by = "gm"', []),
        (LESS + ALWAYS + 'result = "Jet"', [("result",)]),
        (LESS + ALWAYS + 'result = "Jet.naturel"', []),
        ('dice = [{ name = "Jet", formula = "Main + 1" }]\n' + ALWAYS, [DICE]),
        ('dice = [{ name = "Jet", formula = "1d20 + SI(Cible; 1; 0)" }]', []),
        ('dice = [{ name = "Jet", formula = "1d20 +" }]', []),
        (PLAIN + 'outcomes = [{ name = "Vu", text = "{Reste}" }]', [("outcomes", 0, "text")]),
        (PLAIN + 'outcomes = [{ name = "Vu", text = "{Cible.Nom}" }]', []),
        (PLAIN + 'effects = [{ target = "Cible.PV", value = "1d6 − Reste" }]', [AMOUNT]),
        (PLAIN + 'effects = [{ target = "Cible.PV", value = "Jet − Reste" }]', []),
        (PLAIN + 'effects = [{ target = "PV", value = "Reste" }]', [AMOUNT]),
    ],
)
def test_an_author_is_warned_of_what_shows_the_target(roll, warned):
    assert [one.path[2:] for one in leaks(game_of(definition(AIMED + roll)))] == warned


@pytest.mark.parametrize(("had", "left"), [(12, 4), (3, 0)])
def test_a_blow_is_told_as_dealt_whatever_the_target_had_left(had, left):
    blow = 'effects = [{ target = "Cible.PV", change = "subtract", value = "Jet" }]'
    table = Defined(definition(AIMED.replace("start = 3", f"start = {had}") + PLAIN + blow))
    id, ogre = table.hero(), table.npc("Ogre")
    rolled = table.act("bloc_jet_frapper", id, q_cible=ogre, dice="8")
    assert table.answer("", "Appliquer").sentence == "Ogre : PV −8"
    assert table.slip(rolled).endings == ("Ogre : PV −8",)
    assert table.world.get(Npc, ogre).stats["pv"] == left
