"""Every prompt of Teocali. The example hero fights with 7 dice."""

from rules.records import Npc

FIGHT = {"aspect": "corps", "acquis": "combattre", "difficulte": 4}


def _soldier(party):
    party.act("pnj_creer", nom="Soldat", visible=True)
    return next(iter(party.scene().all(Npc)))


def raise_missing_successes(party):
    party.act("test", party.hero, **FIGHT, dice="2 4 1 1 3 3 5")


def _club(party, **aimed):
    party.act("ecrire_arme", party.hero, nom="Massue", letalite=2)
    club = party.sheet(party.hero).armes_libres[0].id
    party.act("test", party.hero, **FIGHT, arme=club, dice="2 2 2 2 1 1 1", **aimed)


def raise_hit(party):
    _soldier(party)
    _club(party)


def raise_hit_on_a_sheet(party):
    _club(party, cible=party.ally.pk)


def raise_opposition(party):
    party.act("pnj_opposer", _soldier(party), cible=party.hero.pk, letalite=2)


def raise_training(party):
    party.act("apprendre", party.hero, id="combattre")


def raise_reward(party):
    party.act("recompenser", party.hero, id="corps")


def raise_written_grace(party):
    party.act("ecrire_grace", party.hero, nom="Souffle du jaguar")


def raise_reserve(party):
    party.act("reserve_oa", party.hero, niveau=9)
