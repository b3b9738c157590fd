"""Every prompt of Solomon Kane. The example hero has Attaque 9, Défense 10 and Endurance 8."""

from rules.records import Npc


def _villain(party):
    party.act("pnj_creer", profil="ennemi_majeur", nom="Le Loup", visible=True)


def raise_hit(party):
    _villain(party)
    party.act("test", party.hero, valeur="attaque", mains_nues=True, dice="2 2")


def raise_hit_on_a_hidden_npc(party):
    party.act("pnj_creer", profil="second_couteau", nom="Le Guetteur")
    party.act("test", party.hero, valeur="attaque", dice="2 2")


def raise_blow_aimed_at_a_hero(party):
    _villain(party)
    (villain,) = party.scene().all(Npc)
    party.act("pnj_test", villain, valeur="attaque", cible=party.hero.pk, dice="2 2")


def raise_coup_de_maitre(party):
    _villain(party)
    party.act("coup_de_maitre", party.hero)


def raise_failed_parry(party):
    party.act("test", party.hero, valeur="defense", dice="6 6")


def raise_coup_de_grace(party):
    party.act("encaisser", party.hero, dice="6 6")


def raise_progression(party):
    party.act("progresser", party.hero, id="force", motif="Les galères")


def raise_written_avantage(party):
    party.act("ecrire_avantage", party.hero, nom="Pied marin")


def raise_avantage_dropped(party):
    party.act("retirer_avantage", party.hero, id="lutteur_hors_pair")


def raise_avantage_taken(party):
    party.act("retirer_avantage", party.hero, by=party.gm, id="lutteur_hors_pair")
    party.act("avantage", party.hero, id="lutteur_hors_pair")


def raise_paid_hit_with_no_target_left(party):
    party.act("pnj_creer", profil="second_couteau", nom="Le Garde", visible=True)
    party.act("coup_de_maitre", party.hero)
    party.act("test", party.hero, valeur="attaque", dice="2 2")
    party.answer(None, "Le Garde")
