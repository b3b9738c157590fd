"""The rail reads its figures out of each game's French sentences, so a rewording must fail here."""

from tests.sheets.journal.test_rail import add_npc, brief
from tests.support.party import Party


def test_tenebres(db):
    party = Party("tenebres")
    foe = add_npc(party, "Noyé", visible=True)
    party.act("pnj_attaquer", foe, cible=party.hero.pk, dice="8 8")
    party.answer(party.hero, "Encaisser")
    party.act("volonte", party.hero, de=-1)
    party.act("attaquer", party.hero, cible=foe, dice="8")  # A chance die needs a 10.
    assert brief(party, party.gm)[:3] == [
        ("Noé attaque Noyé (Mains nues)", "Échec"),
        ("Noé perd 1 Volonté", "4 → 3"),
        ("Noyé touche Noé", "2 contondants"),
    ]


def test_kane(db):
    party = Party("kane")
    foe = add_npc(party, "Loup", profil="ennemi_majeur", visible=True)
    party.act("test", party.hero, valeur="attaque", cible=foe, dice="2 2")
    party.answer(None, "Loup", dice="1 1")
    party.act("test", party.hero, valeur="attaque", cible=foe, dice="5 6")
    party.act("destin", party.hero, de=-1)
    assert brief(party, party.gm)[:3] == [
        ("Prudence dépense 1 Destin", "3 → 2"),
        ("Prudence, test d’Attaque contre Loup", "Échec"),
        ("Loup encaisse le coup et tient debout", "Tient debout"),
    ]


def test_teocali(db):
    party = Party("teocali")
    club = {"id": "massue", "name": "Massue", "letalite": 2}
    hero = party.add(party.player, "Yaotl", armes_libres=[club])
    add_npc(party, "Noyé", visible=True)
    party.act("test", hero, aspect="corps", acquis="combattre", arme="massue", dice="2 2 2 2 1 1 1")
    party.answer(None, "Noyé")
    party.act("aspect", hero, id="corps", de=-1)
    assert brief(party, party.gm)[:2] == [
        ("Yaotl perd 1 Corps", "5 → 4"),
        ("Yaotl touche Noyé", "−2 Constitution"),
    ]


def test_sos(db):
    party = Party("sos")
    party.act("demander_jet", personnages=[party.hero.pk])
    party.answer(party.hero, "Lancer", dice="3 5")  # With Combativité −1.
    party.act("richesse", party.hero, de=-1)
    (_, spent), roll = brief(party, party.gm)[:2]
    assert (spent, roll) == ("2 → 1", ("Aubin : Monter au combat", "7-9"))
