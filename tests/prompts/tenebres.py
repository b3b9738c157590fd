"""Every prompt of Monde des Ténèbres. Each roll is brought down to a chance die."""

from rules.records import Npc
from sheets.journal.arrivals import seat_character

HIT = {"circonstances": -20, "dice": "10 1"}
MISS = {"circonstances": -20, "dice": "2"}
FILLED = {"derangement": {"id": "phobie"}}


def _brute(party, visible=True):
    party.act("pnj_creer", nom="La Brute", visible=visible)
    return next(iter(party.scene().all(Npc)))


def raise_hit_on_a_character(party):
    party.act("attaquer", party.hero, cible=party.ally.pk, **HIT)


def raise_hit_on_an_npc(party):
    party.act("attaquer", party.hero, cible=_brute(party), **HIT)


def raise_hit_by_a_hidden_npc(party):
    party.act("pnj_attaquer", _brute(party, visible=False), cible=party.hero.pk, **HIT)


def raise_attack_announced_to_a_character(party):
    party.act("attaquer", party.hero, cible=party.ally.pk, demander=True)


def raise_attack_announced_to_an_npc(party):
    party.act("attaquer", party.hero, cible=_brute(party), demander=True)


def raise_defense_opposed(party):
    raise_attack_announced_to_a_character(party)
    party.answer(party.ally, "Opposer")


def raise_next_blow(party):
    boxer = party.add(party.player, "Bastien", atouts=[{"id": "kung_fu", "niveau": 4}])
    party.act("attaquer", boxer, manoeuvre="tourbillon", **MISS)


def raise_contest_with_a_character(party):
    party.act("jet", party.hero, adversaire=party.ally.pk, **MISS)


def raise_contest_with_an_npc(party):
    party.act("jet", party.hero, adversaire="mj", **MISS)


def raise_contest_begun_without_a_table(party):
    alone = party.add(party.player, "Élie", seated=False)
    party.act("jet", alone, adversaire="mj", **MISS)
    seat_character(party.player, alone.pk, party.table.pk)


def raise_extended_roll(party):
    party.act("etendu", party.hero, nom="Les archives")
    party.act("poursuivre", party.hero, ref=party.sheet(party.hero).etendus[0].ref, **MISS)


def raise_meditation(party):
    party.act("mediter", party.hero, **MISS)


def raise_care(party):
    party.act("blesser", party.ally, nombre=2)
    party.act("soigner", party.hero, patient=party.ally.pk, **MISS)


def raise_new_rank(party):
    party.act("combat", dice="5 5")
    party.act("jet_initiative", party.hero, dice="9")


def raise_wavering(party):
    party.act("pecher", party.hero, **MISS)


def raise_derangement(party):
    raise_wavering(party)
    party.answer(party.hero, "Lancer sa Moralité", dice="1 1 1 1 1 1")


def raise_cure(party):
    party.act("moralite", party.hero, de=-1)
    party.act("derangement", party.hero, id="phobie", moralite=6)
    party.act("moralite", party.hero, by=party.gm, de=1)


def raise_purchase(party):
    party.act("regler", reglage="accord_achats", valeur="true")
    party.act("donner_xp", party.hero, by=party.gm, xp=20)
    party.act("acheter", party.hero, cle="competences.occulte")


FIVE = {"circonstances": -20, "dice": "10 10 10 10 10 1"}


def raise_wound_or_disarm(party):
    blade = [{"ref": "lame", "id": "couteau"}]
    fencer = party.add(party.player, "Inès", atouts=[{"id": "desarmer", "niveau": 2}], armes=blade)
    party.act("attaquer", fencer, arme="lame", cible=party.ally.pk, **FIVE)


def raise_pilon_on_a_character(party, target=None):
    boxer = party.add(party.player, "Bastien", atouts=[{"id": "boxe", "niveau": 4}])
    party.act("attaquer", boxer, manoeuvre="pilon", cible=target or party.ally.pk, **FIVE)


def raise_pilon_on_an_npc(party):
    raise_pilon_on_a_character(party, _brute(party))


def raise_upper_hand(party):
    for manoeuvre in ("agripper", "maitriser"):
        party.act("attaquer", party.hero, manoeuvre=manoeuvre, cible=party.ally.pk, **HIT)


def raise_upper_hand_of_an_npc(party):
    brute = _brute(party)
    for manoeuvre in ("agripper", "maitriser"):
        party.act("pnj_attaquer", brute, manoeuvre=manoeuvre, cible=party.hero.pk, **HIT)
