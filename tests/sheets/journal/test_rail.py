"""The journal in brief. Orpheus: a total of 9 is one success, and each 3 more is another."""

import pytest

from rules.records import Npc
from sheets.access.seats import load_table
from sheets.journal import terse
from sheets.journal.reading import Reader
from tests.support.party import Party, client_of, text_of


def rail(party, user):
    rounds = Reader(load_table(user, party.table.pk)).page().rounds
    return [(one.number, event) for one in rounds for event in one.events]


def brief(party, user):
    return [(event.text, event.outcome) for _, event in rail(party, user)]


def add_npc(party, name, **args):
    party.act("pnj_creer", nom=name, **args)
    return next(id for id, one in party.scene().all(Npc).items() if one.name == name)


def wound(party):
    """8 + 5 − Défense 4 is one success, and the spirit's claws add one."""
    party.act("pnj_attaquer", add_npc(party, "Noyé", visible=True), cible=party.hero.pk, dice="8")
    return party.answer(party.hero, "Opposer sa Défense")


def test_an_attack_and_its_answer_are_one_line_with_what_it_cost(party):
    wound(party)
    for reader in (party.gm, party.player):
        event = rail(party, reader)[0][1]
        assert (event.text, event.outcome) == ("Noyé touche Maëlle", "2 létaux")
        assert (event.face.monogram, len(event.lines)) == ("N", 2)


def test_another_player_reads_the_slip_but_not_the_wounds(party):
    wound(party)
    assert brief(party, party.fellow)[0] == ("Noyé attaque Maëlle", "1 succès")
    assert "létaux" not in text_of(client_of(party.fellow).get(party.url))


def test_a_blow_that_is_undone_costs_nothing(party):
    party.undo(wound(party))
    lines = brief(party, party.gm)
    assert ("Noyé attaque Maëlle", "À résoudre") in lines
    assert not any("létaux" in outcome for _, outcome in lines)


def test_a_second_couteau_falls_on_everyone_s_line_until_that_is_undone(db):
    party = Party("kane")
    guard = add_npc(party, "Garde", profil="second_couteau", visible=True)
    party.act("test", party.ally, valeur="attaque", cible=guard, dice="2 2")
    landed = party.answer(None, "Garde")
    for reader in (party.gm, party.player):
        assert brief(party, reader)[0] == ("Idris touche Garde", "tombe au premier coup")
    party.undo(landed)
    assert [outcome for _, outcome in brief(party, party.gm)[:3]] == ["", "", "Réussite"]


def test_only_the_blow_that_fells_says_so(party):
    ghost = add_npc(party, "Noyé", profil="echo", visible=True, echo_vitalite=1, echo_defense=0)
    attacker = add_npc(party, "Ombre", visible=True)
    party.act("pnj_attaquer", attacker, cible=ghost, dice="8")
    party.answer(None, "")
    assert brief(party, party.gm)[0] == ("Ombre touche Noyé", "−1 Vitalité, à terre")
    party.act("pnj_modifier", ghost, texte="Reviendra")
    assert brief(party, party.gm)[0][1] == ""


def test_a_fall_without_a_roll_follows_its_toll(db):
    party = Party("sos")
    bandit = add_npc(party, "Bandit", profil="humanoide", visible=True)
    for outcome in ("+1 Afflictions", "+1 Afflictions, à terre"):
        party.act("frapper_pnj", bandit)
        assert brief(party, party.gm)[0] == ("Bandit reçoit un coup", outcome)


def test_a_fall_shows_where_only_the_game_can_read_it_from_the_wounds(db):
    party = Party("tenebres")
    brute = add_npc(party, "Brute", profil="figurant", visible=True, figurant_sante=2)
    for outcome in ("", "à terre"):
        party.act("pnj_blesser", brute, type="letal", nombre=1)
        assert brief(party, party.gm)[0] == ("Brute subit 1 létal", outcome)


def test_a_tracker_gives_its_two_figures(party):
    party.act("vitalite", party.hero, de=-1)
    assert brief(party, party.gm)[0][1] == "5 → 4"


def test_a_single_beat_is_not_told_twice():
    assert terse.toll("", "Beats de 0 à 1", beside="Victor gagne 1 Beat") == "0 → 1"


def test_events_are_grouped_by_round_and_passed_turns_make_way(party):
    party.act("jet", party.hero, dice="5")
    party.act("combat")
    party.act("combat_suivant")
    party.act("jet", party.hero, dice="5")
    party.act("combat_tour")
    party.undo(party.act("combat_tour"))
    party.act("jet", party.ally, dice="5")
    party.act("combat_suivant")
    for reader in (party.gm, party.fellow):
        found = rail(party, reader)
        assert [number for number, event in found if event.roll] == [2, 1, 0]
        assert [event.text for _, event in found if event.text.startswith("Au tour")] == [
            "Au tour d’Idris"
        ]


def test_a_hidden_npc_and_a_secret_roll_leave_a_player_s_rail_as_it_was(party):
    party.act("combat")
    before = rail(party, party.player)
    hidden = add_npc(party, "Ombre")
    party.act("combat_ajouter", qui=[hidden])
    party.act("pnj_jet", hidden, dice="9")
    party.act("jet", party.hero, by=party.gm, secret=True, dice="9")
    assert rail(party, party.player) == before
    assert [event.lines[0].secret for _, event in rail(party, party.gm)[:2]] == [True, True]


def test_an_npc_that_is_hidden_again_shows_players_no_face_under_its_new_name(party):
    npc = add_npc(party, "Noyé", visible=True)
    party.act("pnj_jet", npc, dice="9")
    party.act("pnj_cacher", pnj=npc)
    party.act("pnj_modifier", npc, nom="Ysolde")
    known = party.scene().get(Npc, npc).casting.met
    faces = [event.face for _, event in rail(party, party.player) if event.roll]
    assert [face is not None for face in faces] == [known]


@pytest.mark.parametrize(
    ("summary", "toll"),
    [
        ("Vitalité de 6 à 4 ; Défense de 2 à 1", "−2 Vitalité"),
        ("Santé : 4 létaux ; Défense de 3 à 2 ; Subit 2 létaux", "2 létaux"),
        ("Santé : 4 létaux", ""),
        ("Défense de 1 à 4", ""),
        ("Or de −1 à 2", "+3 Or"),
    ],
)
def test_a_toll_is_the_change_and_never_the_total(summary, toll):
    assert terse.toll("", summary) == toll


def test_a_first_name_stands_for_a_character_only_where_it_tells_them_apart():
    names = ["Nina Sorel", "Jean Roy", "Jean Faure", "Le Borgne", "Frère Luc"]
    assert terse.short_names(names) == {"Nina Sorel": "Nina"}
