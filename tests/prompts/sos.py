"""Every prompt of S.O.S. The hero has Combativité −1, Entregent +1, Éveil +2 and Sang-froid +1."""

FILLED = {
    "choisir": {"choix": 0},
    "nommer_affliction": {"nom": "Mutisme"},
    "echanger": {"articles": ["rations"]},
    "encaisser": {"piece": "cuir"},
}
LEATHER = {"ref": "cuir", "nom": "Cuir", "nature": "armure", "usages": 1, "maximum": 1}


def _roll(party, move, dice, who=None, **args):
    party.act("lancer", who or party.hero, action=move, dice=dice, **args)


def raise_own_choice(party):
    _roll(party, "prier_son_dieu", "5 5")


def raise_held_questions_and_the_gms_favour(party):
    _roll(party, "percer_un_mystere", "5 5")


def raise_the_gms_choice(party):
    _roll(party, "chercher_a_commercer", "3 3")


def raise_the_targets_answer(party):
    _roll(party, "convaincre", "5 5", cible=party.ally.pk)


def raise_a_roll_to_hold_out(party):
    raise_the_targets_answer(party)
    party.answer(party.ally, "Je refuse")


def raise_a_riposte(party):
    _roll(party, "monter_au_combat", "1 1")


def raise_a_blow(party):
    _roll(party, "menacer", "6 6", cible=party.ally.pk)
    party.answer(party.ally, "Tenir tête")


def raise_which_armour(party):
    knight = party.add(party.player, "Gaspard", equipement=[LEATHER, LEATHER | {"ref": "ecu"}])
    party.act("groupe_encaisser", personnages=[knight.pk])


def raise_an_affliction_to_name(party):
    _roll(party, "faire_face_a_l_horreur", "1 1")


def raise_which_cure(party):
    party.act("encaisser", party.hero, nom="Fièvre")
    party.act("encaisser", party.hero, nom="Entaille")
    party.act("acheter", party.hero, article="soins_d_un_apothicaire")


def raise_an_exchange(party):
    party.act("objet", party.hero, nom="Ciboire", valeur=4)
    _roll(party, "troquer", "5 5")


def raise_how_far_to_help(party):
    _roll(party, "monter_la_garde", "1 1")
    party.act("aider", party.ally, dice="6 6")


def raise_help_that_comes_late(party):
    _roll(party, "prier_son_dieu", "1 1")
    party.act("depenser_presage")
    party.act("aider", party.ally, dice="4 4")


def raise_a_role(party):
    party.act("partir", intendant=party.hero.pk)


def raise_hunger(party):
    party.act("partir", rations=2)
    party.act("arriver")


def raise_a_temptation(party):
    party.act("tenter", party.hero, by=party.gm)


def raise_a_penchant_played(party):
    party.act("jouer_penchant", party.hero)


def raise_the_round_of_dettes(party):
    party.act("temps", unite="seance")


def raise_dettes_to_confirm(party):
    raise_the_round_of_dettes(party)
    party.answer(party.hero, "Faire le point", redevable=[party.ally.pk])


def raise_a_dette_at_its_ceiling(party):
    party.act("dette", party.hero, personnage=party.ally.pk, niveau=3)
    raise_dettes_to_confirm(party)
    party.answer(party.hero, "Confirmer")
