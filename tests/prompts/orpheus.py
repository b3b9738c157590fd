"""Every prompt of Orpheus, played up to the point where it is open."""

from rules.records import Npc
from tests.support.orpheus import atouts, earned, shown

FILLED = {"souillure_due": {"id": "dard"}}


def _character(party, **fields):
    return party.add(party.player, "Maud", **fields)


def _npc(party):
    party.act("pnj_creer", nom="Le Liftier", profil="esprit", visible=True)
    (id,) = party.scene().all(Npc)
    return id


def _gm_approves(party):
    party.act("regler", reglage="accord_achats", valeur="1")


def raise_attack_on_a_character(party):
    party.act("attaquer", party.hero, cibles=[party.ally.pk], dice="10 6")


def raise_attack_on_an_npc(party):
    party.act("attaquer", party.hero, cibles=[_npc(party)], dice="10 6")


def raise_attack_by_an_npc(party):
    party.act("pnj_attaquer", _npc(party), cible=party.hero.pk, dice="9")


def raise_critical_with_the_approche(party):
    maud = _character(party, vitalite_points=2)
    party.act("jet", maud, attribut="astuce", trait=party.sheet(maud).approche, dice="10 9")


def raise_failure_for_a_beat(party):
    party.act("jet", party.hero, attribut="astuce", trait="calme", dice="2")


def raise_hit_at_zero(party):
    party.act("degats", _character(party, projete=True, vitalite_points=0))


def raise_hit_at_zero_without_volonte(party):
    party.act("degats", _character(party, projete=True, vitalite_points=0, volonte_depensee=6))


def raise_soak_for_a_sleeper(party):
    party.act("degats", _character(party, projete=True, lament="sleeper"), type="letal")


def raise_soak_for_a_skimmer(party):
    party.act("degats", _character(party, projete=True, lament="skimmer"))


def raise_full_track_and_its_beat(party):
    party.act("blesser", party.hero, nombre=7)


def raise_dying(party):
    party.act("blesser", party.hero, type="letal", nombre=7)


def raise_death(party):
    party.act("blesser", party.hero, type="aggrave", nombre=7)


def raise_souillure_to_choose(party):
    party.act("rancoeur", _character(party, rancoeur_total=59, souillures=["brute"]), de=1)


def raise_rancoeur_at_ten(party):
    party.act("rancoeur", _character(party, rancoeur_total=99, souillures_subies=2), de=1)


def raise_rancoeur_for_a_sleepers_body(party):
    party.act("parier", _character(party, lament="sleeper"), points=2, dice="2 3")


def raise_trial_after_a_theft(party):
    party.act("voler", party.hero, dice="9")


def _ghost(party):
    id = _npc(party)
    party.act("pnj_nature", id, vertu="Ponctualité", vice="Avarice")
    party.act("pnj_entrave", id, texte="Sa montre", etat="resolue")
    party.act("pnj_entrave", id, texte="Sa fille")
    return id


def raise_entraves_sensed(party):
    party.act("capacite", party.hero, id="sentir_les_entraves", cible=_ghost(party))


def raise_nature_detected(party):
    party.act("capacite", party.hero, id="detecter_la_nature", cible=_ghost(party))


def raise_bond_with_a_stranger(party):
    party.act("capacite", party.hero, id="le_chagrin_aime_la_compagnie", cible=_ghost(party))


def raise_chains_to_break(party):
    maud = _character(party, vitalite_points=10)
    party.act("capacite", maud, id="briser_les_chaines", cible=_ghost(party))


def raise_trial_after_a_horreur(party):
    party.act("regler", reglage="horreurs_exemple", valeur="1")
    party.act("employer_horreur", _character(party, horreurs=["forebode"]), rancoeur=1, dice="9")


def raise_saignement(party):
    party.act("crucible_prendre_mj", id="saignement")
    party.act("donner", party.hero, cible=party.ally.pk, points=2)


def raise_bon_sens(party):
    party.act("utiliser_atout", _character(party, atouts=atouts(bon_sens=3)), id="bon_sens")


def raise_souillures_after_a_day(party):
    _character(party, **shown("mauvais_sang", "appetit_de_requin"))
    party.act("temps", unite="jours")


def raise_souillure_at_a_new_round(party):
    maud = _character(party, projete=True, **shown("griffes"))
    party.act("combat", qui=[maud.pk])
    party.act("combat_tour")


def raise_souillure_that_outlasts_the_scene(party):
    party.act("regler", reglage="duree_souillure", valeur="libre")
    _character(party, **shown("griffes"))
    party.act("temps")


def raise_souillure_on_its_victims(party):
    maud, victims = _character(party, **shown("noir_parler")), [party.ally.pk, _npc(party)]
    for effet in ("crier", "comprendre"):
        party.act("infliger_souillure", maud, effet=effet, cibles=victims)


def raise_souillure_on_a_victim_with_a_protection(party):
    victim = _character(party, **shown("carapace"))
    maud = _character(party, **shown("pustules_corrosives"))
    party.act("infliger_souillure", maud, cibles=[victim.pk])


def raise_venom_at_the_end_of_a_scene(party):
    _character(party, scene={"atteintes": {"dard": 5}})
    party.act("temps")


def raise_martyr_after_a_botch(party):
    maud = _character(party, scene={"dernier_coup": {"degats": 1}}, **shown("martyr"))
    party.act("jet", maud, attribut="astuce", trait="calme", dice="1 10")


def raise_purchase_request(party):
    _gm_approves(party)
    party.act("acheter", _character(party, historique=earned(9)), cle="competences.tir")


def raise_crucible_request(party):
    _gm_approves(party)
    party.act("crucible_prendre", party.hero, id="tutelle")


def raise_extended_roll(party):
    party.act("etendu", party.hero, nom="Les archives", objectif=50)
    party.act("poursuivre", party.hero, ref=party.sheet(party.hero).etendus[0].ref, dice="9")
