"""D’après Blades in the Dark. Odds are given as critical, full, partial and bad."""

import pytest

from rules.errors import Refusal
from tests.support.defined import out_of, shipped

CUTTER = {"combattre": 2, "roder": 1, "saccager": 1, "commander": 1, "traquer": 1, "observer": 1}
WHISPER = {"communier": 2, "etudier": 2, "convaincre": 1, "frequenter": 1, "commander": 1}
ATTRIBUTES = ("Perspicacité", "Prouesse", "Détermination")


@pytest.fixture
def table():
    return shipped("blades")


def harm(table, id, level, text):
    table.act("bloc_action_subir_une_blessure", id, q_niveau=str(level), q_nature=text)


def harms(table, id):
    return table.values(id, *(f"Blessures.Niveau {level}" for level in (1, 2, 3)))


def test_the_first_scoundrel(table):
    id = table.hero(**CUTTER)
    assert table.values(id, *ATTRIBUTES) == [2, 3, 1]
    plain = table.chances(id, "Action", action="combattre")
    assert plain == out_of(36, 1, 10, 16, 9)
    assert table.chances(id, "Action", action="combattre", position="desesperee") == plain
    pushed = table.chances(id, "Action", action="combattre", de_en_plus="effort")
    assert pushed == out_of(216, 16, 75, 98, 27)
    assert table.chances(id, "Action", action="combattre", aide=True) == pushed
    resisting = table.chances(id, "Résister", attribut="prouesse")
    assert resisting == out_of(216, 16, 75, 61, 37, 19, 7, 1)


def test_the_second_scoundrel(table):
    id = table.hero(**WHISPER)
    assert table.values(id, *ATTRIBUTES) == [1, 0, 4]
    assert table.chances(id, "Action", action="roder") == out_of(36, 0, 1, 8, 27)
    harm(table, id, 2, "Migraine")
    hurt = table.chances(id, "Action", action="etudier", blessure_genante=True)
    assert hurt == out_of(6, 0, 1, 2, 3)


def test_a_full_row_of_harm_pushes_upward_and_healing_brings_it_down(table):
    id = table.hero(**WHISPER)
    for text in ("Bleus", "Entorse", "Coupure"):
        harm(table, id, 1, text)
    assert harms(table, id) == [2, 1, 0]
    harm(table, id, 2, "Brûlure")
    harm(table, id, 2, "Jambe cassée")
    assert table.alerts(id) == ["Besoin d’aide"]
    table.act("bloc_compteur", id, id="guerison", niveau=4)
    written = [text for key, text in table.sheet(id).block_trackers.items() if text]
    assert written == ["Coupure", "Brûlure", "Jambe cassée"]
    assert harms(table, id) == [2, 1, 0]


def test_stress_comes_from_pushing_and_resisting_and_ends_in_a_trauma(table):
    id = table.hero(**CUTTER)
    push = {"q_action": "combattre", "q_position": "desesperee", "q_de_en_plus": "effort"}
    table.act("bloc_jet_action", id, **push, dice="1 2 5")
    assert table.values(id, "Stress", "XP de Prouesse", "XP de Perspicacité") == [2, 1, 0]
    table.act("bloc_jet_resister", id, q_attribut="prouesse", dice="6 6 1")
    table.act("bloc_jet_resister", id, q_attribut="prouesse", dice="1 1 1")
    assert table.value(id, "Stress") == 6
    last = table.act("bloc_jet_resister", id, q_attribut="prouesse", dice="2 1 1")
    assert table.values(id, "Stress", "Traumatismes") == [0, 1]
    named = table.answer(id, "Nommer", q_sequelle="Méfiante")
    assert table.value(id, "Traumatismes.Premier.Texte") == "Méfiante"
    table.undo(named)
    table.undo(last)
    assert table.values(id, "Stress", "Traumatismes") == [6, 0]
    for _ in range(4):
        table.act("bloc_compteur", id, id="stress", niveau=9)
    assert "L’heure de la retraite" in table.alerts(id)


def test_a_full_track_buys_a_dot_up_to_three_or_four_with_mastery(table):
    id = table.hero(**CUTTER | {"combattre": 3})
    table.act("bloc_compteur", id, id="xp_de_prouesse", niveau=6)
    buy = {"achat": "action_de_prouesse", "id": "combattre"}
    with pytest.raises(Refusal, match="Au maximum"):
        table.act("bloc_achat", id, **buy)
    table.act("bloc_champ", id, id="maitrise", coche=True)
    table.act("bloc_achat", id, **buy)
    assert table.values(id, "Combattre", "XP de Prouesse") == [4, 0]


def test_load_and_lifestyle(table):
    id, seen = table.hero(**CUTTER), []
    for number, load in enumerate((2, 1, 2, 1, 2)):
        table.act("bloc_ligne_objets", id, nom=f"Objet {number}", col_poids=load, col_emporte=True)
        seen.append(table.value(id, "Allure"))
    assert seen == ["Légère", "Légère", "Normale", "Lourde", "Encombrée"]
    with pytest.raises(Refusal, match="9 au plus"):
        table.act("bloc_ligne_objets", id, nom="Enclume", col_poids=2, col_emporte=True)
    table.act("bloc_compteur", id, id="magot", niveau=29)
    assert table.value(id, "Train de vie") == 2
