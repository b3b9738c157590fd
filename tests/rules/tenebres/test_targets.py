"""What a target takes from an attack, who may read it, and how the attack ends."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from rules.tenebres import figurants
from rules.tenebres.entries import MANOEUVRES
from tests.rules.tenebres.test_combat import fighter, guard
from tests.rules.tenebres.test_house import house
from tests.support.readings import new_npc, offers


@pytest.fixture
def ines(table):
    """Six dice with her fists, and Défense 2."""
    return fighter(table)


def brute(table, **stats):
    return new_npc(table, "figurant", "La Brute", **stats)


def track(table, id):
    return str(figurants.track(table.world.get(Npc, id)))


def thrown(table, result):
    return table.slip(result).sum.partition(",")[0]


def wary(table):
    """A character with Défense 3, or 5 behind cover."""
    cover = {"target": "defense", "amount": 2, "when": "à couvert"}
    house(table, "atouts", "prudent", modifiers=[cover])
    id = table.add()
    table.act("donner_xp", id, gm=True, xp=2)
    table.act("acheter", id, cle="atouts.prudent")
    return id


def boxes(form):
    return [one.value for part in form.parts if part.widget == "checks" for one in part.options]


def test_the_rules_take_an_npcs_defense_and_armour(table, ines):
    target = brute(table, defense=2, armure=1)
    pools = [thrown(table, table.act("attaquer", ines, cible=target)) for _ in range(3)]
    assert pools == ["3 dés", "4 dés", "5 dés"]


def test_the_rules_take_a_characters_defense_and_armour(table, ines):
    target = table.add(armure="gilet_en_kevlar")
    assert thrown(table, table.act("attaquer", ines, cible=target)) == "2 dés"
    assert thrown(table, table.act("attaquer", ines, arme="fusil", cible=target)) == "8 dés"


def test_no_card_refusal_or_slip_tells_more_than_the_dice(table, ines):
    target, seen = brute(table), []
    for defense in (7, 19):
        npc = table.world.get(Npc, target)
        table.put(target, npc.but(stats=npc.stats | {"defense": defense}))
        card = table.form("attaquer", ines, cible=target, volonte=True)
        with pytest.raises(Refusal) as refusal:
            table.act("attaquer", ines, cible=target, volonte=True, dice="1 " * 30)
        slip = table.slip(table.act("attaquer", ines, cible=target, dice="2"))
        seen.append((card, str(refusal.value), slip))
    assert seen[0] == seen[1]
    assert (card.throw.odds, card.preview, slip.sum) == (None, False, "Dé de chance")


def test_real_dice_that_leave_the_defense_out_are_refused(table, ines):
    with pytest.raises(Refusal, match="Annoncer l’attaque"):
        table.act("attaquer", ines, cible=brute(table), dice="8 8 8 8 8 8")


def test_an_announced_attack_learns_its_pool_and_counts_once(table, ines):
    target = brute(table, defense=2)
    table.act("attaquer", ines, cible=target, demander=True)
    with pytest.raises(Refusal, match="pas encore répondu"):
        table.act("attaquer", ines, cible=target, demander=True)
    table.answer("", "Opposer sa Défense")
    table.act("jet", ines)
    table.answer(ines, "Lancer l’attaque", defense=0, dice="8 8 1 1")
    table.answer("", "Infliger 2 contondants")
    assert (track(table, target), figurants.defence(table.scene(target).npc)) == ("//.....", 1)


def test_an_announced_attack_goes_with_its_target(table, ines):
    target = brute(table)
    table.act("attaquer", ines, cible=target, demander=True)
    table.answer("", "Opposer")
    table.act("attaquer", ines, cible=target, demander=True)
    table.act("pnj_supprimer", pnj=target)
    assert (offers(table, ""), offers(table, ines)) == ([], [])


def test_a_conditional_defense_is_its_own_players_to_tick(table, ines):
    target = wary(table)
    assert "Prudent" not in str(table.form("attaquer", ines, cible=target))
    assert not table.act("attaquer", ines, cible=target).roll
    table.answer(target, "Opposer", options=boxes(table.form("defendre", target)))
    assert thrown(table, table.answer(ines, "Lancer")) == "1 dé"


def test_the_gm_ticks_it_on_an_npcs_card_and_the_player_on_the_sheet(table):
    target, attack = wary(table), brute(table, attaque=9)
    ticked = boxes(table.form("pnj_attaquer", attack, gm=True, cible=target))
    card = table.form("pnj_attaquer", attack, gm=True, cible=target, protections=ticked)
    assert card.throw.formula == "4 dés"
    assert "Défense opposée : 5" in table.act("defendre", target, options=ticked).rows[0].summary


def test_the_blows_of_one_manoeuvre_meet_the_same_defense(table, noe):
    id = fighter(table, ("kung_fu", 4))
    table.act("attaquer", id, manoeuvre="tourbillon", cible=noe, dice="1 1 1")
    table.answer(id, "(−1)", dice="1 1")
    assert guard(table, noe) == 2


def test_a_hold_on_a_figurant_needs_its_force(table, ines):
    grip = next(one.id for one in table.game.catalogue.all(MANOEUVRES) if one.contre_force)
    with pytest.raises(Refusal, match="Saisissez la Force"):
        table.act("attaquer", ines, manoeuvre=grip, cible=brute(table))


def test_the_slip_follows_the_attack(table, ines, noe):
    name = table.sheet(noe).name
    missed = table.act("attaquer", ines, cible=noe, dice="1 1 1")
    taken = table.act("attaquer", ines, cible=noe, dice="8 1 1 1")
    table.answer(noe, "Encaisser")
    dropped = table.act("attaquer", ines, cible=noe, dice="8 1 1 1 1")
    table.act("ignorer", noe, proposition=next(iter(table.prompts(noe))))
    assert [table.slip(one).endings for one in (missed, taken, dropped)] == [
        (f"Le coup manque {name}",),
        (f"Touché : {name}", f"{name} encaisse le coup"),
        (f"Touché : {name}", "Coup laissé sans suite"),
    ]


def test_a_contest_ends_on_the_first_slip(table, ines, noe):
    first = table.act("jet", ines, adversaire=noe, circonstances=-20, dice="10 1")
    table.answer(noe, "Lancer", circonstances=-20, dice="2")
    assert table.slip(first).endings == ("Inès l’emporte, 1 à 0",)


def test_a_revealed_sin_offers_its_moralite(table, noe):
    roll = table.act("pecher", noe, gm=True, secret=True, dice="1 1 1 1").roll
    table.act("reveler_jet", jet=roll)
    assert table.sheet(noe).moralite == 7
    table.answer("", "Appliquer")
    assert (table.sheet(noe).moralite, offers(table, noe)) == (6, ["Lancer sa Moralité"])


def test_a_revealed_attack_offers_its_wounds(table, noe):
    secret = table.act("pnj_attaquer", brute(table), gm=True, secret=True, cible=noe, dice="8 8")
    assert offers(table, noe) == []
    table.act("reveler_jet", jet=secret.roll)
    table.answer("", "Appliquer")
    table.answer(noe, "Encaisser 2 contondants")
    assert (table.sheet(noe).contondant, offers(table, "")) == (2, [])


def test_a_figurant_heals_from_the_right_unless_it_bleeds(table):
    hurt, dying = brute(table, letal=2, contondant=3), brute(table, letal=7)
    seen = []
    for span in ({"unite": "heures"}, {"unite": "jours"}, {"unite": "jours"}):
        table.act("temps", **span)
        seen.append(track(table, hurt))
    assert (seen, track(table, dying)) == (["XX.....", "XX.....", "X......"], "XXXXXXX")


def test_a_figurants_stepper_stops_at_a_full_track(table):
    with pytest.raises(Refusal, match="« Dégâts »"):
        table.act("pnj_compteur", brute(table, contondant=7), gm=True, valeur="letal", de=1)


def test_offers_go_with_their_reason(table, noe):
    table.act("combat")
    table.act("jet_initiative", noe)
    table.act("derangement", noe, id="phobie", moralite=7)
    table.act("moralite", noe, gm=True, de=1)
    assert (offers(table, ""), offers(table, noe)) == (["Changer son rang"], ["Guérir"])
    table.act("combat_fin")
    table.act("moralite", noe, gm=True, de=-1)
    assert (offers(table, ""), offers(table, noe)) == ([], [])


@pytest.mark.parametrize("action", ["soigner", "derangement", "arme"])
def test_a_choice_that_changes_a_sheet_has_no_default(table, ines, noe, action):
    with pytest.raises(Refusal, match="Choisissez"):
        table.act(action, noe)
