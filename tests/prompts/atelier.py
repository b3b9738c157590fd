"""Every prompt of the shipped definitions, which one engine raises."""

from rules.records import Npc

FILLED = {"bloc_action_nommer_le_traumatisme": {"q_sequelle": "Méfiante"}}


def _foe(party):
    party.act("pnj_creer", nom="Le Noyé", visible=True)
    (foe,) = party.scene().all(Npc)
    return foe


def raise_choices_after_a_roll(party):
    if party.app.key == "fate_accelere":
        party.act("bloc_jet_agir", party.hero, dice="1 1 2 2")
    if party.app.key == "openquest":
        party.act("bloc_jet_test", party.hero, q_competence="melee", dice="73")


def raise_hit(party):
    if party.app.key in ("compatible_5e", "openquest"):
        party.act("bloc_jet_attaque", party.hero, q_cible=_foe(party), dice="20")


def raise_blow_on_an_npc(party):
    if party.app.key == "compatible_5e":
        party.act("bloc_jet_degats", party.hero, q_cible=_foe(party), dice="4")


def raise_blow_on_a_fellow(party):
    if party.app.key == "compatible_5e":
        party.act("bloc_jet_degats", party.hero, q_cible=party.ally.pk, dice="4")


def raise_npcs_hit(party):
    if party.app.key == "compatible_5e":
        party.act("pnj_jet_attaque_de_creature", _foe(party), q_cible=party.hero.pk, dice="20")


def raise_question_of_a_condition(party):
    if party.app.key == "blades":
        party.act("bloc_compteur", party.hero, id="stress", niveau=9)
