"""An attack's slip follows it to the target's answer."""

import pytest

from rules.errors import Refusal
from rules.records import Npc
from rules.rolls import Offer, Prompt
from tests.support.orpheus import npc, offers, track

BRAWLER = {"approche": "bagarre", "competences": {"bagarre": 2, "tir": 2}, "vitalite_points": 3}
"""Force 2 + Bagarre 2, or Dextérité 2 + Tir 2: every attack is at +4."""


def fighter(table, kind, name):
    """Each has Défense 2 and attacks at +4. Returns its id, and whose prompts are its own."""
    if kind == "short":
        return npc(table, name, "vivant", attaque=4, defense=2), ""
    id = table.add(name, **BRAWLER)
    if kind == "full":
        table.put(id, table.sheet(id).but(npc=True, revealed=True))
    return id, id


def strike(table, attacker, target, dice, **more):
    if table.world.get(Npc, attacker):
        return table.act("pnj_attaquer", attacker, gm=True, cible=target, dice=dice, **more)
    return table.act("attaquer", attacker, gm=True, cibles=[target], dice=dice, **more)


KINDS = ("player", "short", "full")


@pytest.mark.parametrize("attacking", KINDS)
@pytest.mark.parametrize("attacked", KINDS)
@pytest.mark.parametrize(
    ("dice", "headline", "ending", "follows"),
    [
        ("6", "Échec", "Paré : Idris", "En faire un échec critique"),
        ("10 4", "3 succès", "Touché : Idris, 3 succès", ""),
        ("10 6", "4 succès, critique", "Touché : Idris, 4 succès, critique", "Regagner 1 Vitalité"),
    ],
)
def test_successes_are_judged_after_defense(
    table, attacking, attacked, dice, headline, ending, follows
):
    attacker, _ = fighter(table, attacking, "Maud")
    target, reader = fighter(table, attacked, "Idris")
    rolled = strike(table, attacker, target, dice)
    slip = table.slip(rolled)
    told = f"{slip.headline} {slip.text} {rolled.sentence}"
    assert "succès" not in told
    assert "critique" not in told
    assert (slip.ladder, offers(table, attacker)) == ((), [])

    table.answer(reader, "Opposer sa Défense", gm=True)
    assert (table.slip(rolled).headline, table.slip(rolled).endings) == (headline, (ending,))
    earned = attacking == "player" or (attacking == "full" and "Vitalité" in follows)
    assert offers(table, attacker) == ([follows] if follows and earned else [])


@pytest.mark.parametrize(("dice", "headline"), [("2", "Échec"), ("1 3", "Échec critique")])
def test_a_miss_asks_nobody_and_may_botch_after_defense(table, dice, headline):
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    table.act("combat")
    assert table.slip(strike(table, maud, idris, dice)).headline == headline
    assert (offers(table, idris), table.sheet(idris).tour.attaques) == ([], 1)


def test_an_esquive_takes_the_critical_away(table):
    """20 is four successes, and 6 + 2 × Défense 2 removes one."""
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    rolled = strike(table, maud, idris, "10 6")
    table.answer(idris, "Esquiver", dice="6")
    slip = table.slip(rolled)
    assert (slip.endings, offers(table, maud)) == (("Touché : Idris, 3 succès",), [])
    assert slip.text == "Esquive de la cible, 6 + 4 = 10 : 1 succès."


def test_undoing_the_answer_puts_the_slip_and_the_question_back(table):
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    rolled = strike(table, maud, idris, "10 6")
    waiting = table.slip(rolled)
    table.undo(table.answer(idris, "Opposer"))
    assert (table.slip(rolled), offers(table, maud)) == (waiting, [])
    table.answer(idris, "Choisir sa réaction", parade="garde")
    assert table.slip(rolled).endings == ("Touché : Idris, 3 succès",)


def burst(table, dice):
    maud = table.add(
        "Maud", **BRAWLER | {"approche": "tir"}, equipement=[{"arme": "fusil_d_assaut"}]
    )
    table.put(maud, table.sheet(maud).but(attributs={"force": 4, "dexterite": 2}))
    idris, _ = fighter(table, "player", "Idris")
    ids = [idris, npc(table, "Le Garde", "vivant")]
    # The burst's +2, less 1 for the second target.
    return maud, idris, table.act("attaquer", maud, cibles=ids, rafale="moyenne", dice=dice)


def test_a_slip_names_each_target_once(table):
    _, idris, rolled = burst(table, "9")
    assert table.slip(rolled).text == "Contre Idris et Le Garde."
    table.answer(idris, "Encaisser")
    assert table.slip(rolled).text == "Contre Le Garde."
    table.answer("", "Encaisser")
    assert (table.slip(rolled).text, len(table.slip(rolled).endings)) == ("", 2)


@pytest.mark.parametrize("firearm", [False, True])
def test_a_prompt_of_release_1_is_worded_as_a_new_one(table, firearm):
    idris, _ = fighter(table, "player", "Idris")
    strike(table, npc(table, "Le Garde", "vivant"), idris, "9", arme_a_feu=firearm)
    (new,) = [one for one in table.world.all(Prompt).values() if one.character == idris]
    old = new.but(offers=(*new.offers[:-1], new.offers[-1].but(label="Autrement…")))
    assert Prompt.parse(Prompt.upgrade(old.dump())) == new


def test_each_target_of_a_burst_has_its_line_and_the_critical_counts_once(table):
    maud, idris, rolled = burst(table, "10 3")
    table.answer(idris, "Encaisser")
    shot = table.answer("", "Encaisser")
    assert table.slip(rolled).endings == (
        "Touché : Idris, 4 succès, critique",
        "Touché : Le Garde, 4 succès, critique",
    )
    assert offers(table, maud) == ["Regagner 1 Vitalité"]
    assert not any("Défense" in row.summary for row in shot.rows)


def test_a_burst_has_not_failed_while_a_target_has_yet_to_answer(table):
    maud, idris, rolled = burst(table, "4")
    table.answer(idris, "Esquiver", dice="9")
    assert (table.slip(rolled).headline, offers(table, maud)) == ("À résoudre", [])
    table.answer("", "Encaisser")
    assert table.slip(rolled).headline == "1 succès"


def test_an_ignored_attack_says_so(table):
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    rolled = strike(table, maud, idris, "9")
    table.act("ignorer", idris, proposition=next(iter(table.prompts(idris))))
    slip = table.slip(rolled)
    assert (slip.headline, slip.endings) == ("Sans suite", ("Sans suite : Idris",))


def test_two_attacks_both_wait_through_rolls_and_time(table):
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    first, second = strike(table, maud, idris, "7"), strike(table, maud, idris, "10 1")
    table.act("jet", idris, dice="9")
    table.act("temps")
    table.answer(idris, "Opposer")
    table.answer(idris, "Opposer")
    assert [table.slip(one).headline for one in (first, second)] == ["1 succès", "2 succès"]
    assert track(table, idris) == "///...."


def test_the_attack_on_a_deleted_npc_goes_away(table):
    (maud, _), (guard, _) = fighter(table, "player", "Maud"), fighter(table, "short", "Le Garde")
    rolled = strike(table, maud, guard, "9")
    table.act("pnj_supprimer", pnj=guard)
    assert offers(table, "") == []
    slip = table.slip(rolled)
    assert (slip.headline, slip.endings) == ("Sans suite", ("Sans suite : Le Garde",))


def test_the_attack_on_a_character_who_retires_says_so_once(table):
    (maud, _), (idris, _) = fighter(table, "player", "Maud"), fighter(table, "player", "Idris")
    rolled = strike(table, maud, idris, "9")
    table.act("retraite", idris)
    slip = table.slip(rolled)
    assert (slip.headline, slip.endings) == ("Sans suite", ("Sans suite : Idris",))


def test_a_prompt_of_release_1_names_no_roll_and_still_lands(table):
    idris, _ = fighter(table, "player", "Idris")
    args = {"attaquant": "Maud", "total": 14, "type": "contondant"}
    offer = Offer(label="Opposer sa Défense", action="subir_attaque", args=args)
    table.put("ancien", Prompt(character=idris, heading="Maud attaque Idris", offers=[offer]))
    assert table.answer(idris, "Opposer").sentence == "Idris subit l’attaque de Maud"
    assert track(table, idris) == "//....."


@pytest.mark.parametrize("kind", ["short", "full"])
def test_a_target_hidden_since_is_named_to_nobody(table, kind):
    (maud, _), (guard, reader) = fighter(table, "player", "Maud"), fighter(table, kind, "Le Garde")
    rolled = strike(table, maud, guard, "10 6")
    table.act("pnj_cacher", pnj=guard)
    landed = table.answer(reader, "Opposer", gm=True)
    assert (landed.public, {row.audience for row in landed.rows}) == (False, {"gm"})
    assert table.slip(rolled).endings == ()


def test_a_secret_attack_by_a_hidden_npc_never_names_it(table):
    ghost, guard = npc(table, revealed=False), npc(table, "Le Garde", "vivant")
    strike(table, ghost, guard, "9", secret=True)
    assert table.answer("", "Opposer").sentence == "Le Garde subit l’attaque d’un adversaire"


def test_a_secret_attack_reaches_its_target_once_revealed(table):
    (guard, _), (idris, _) = fighter(table, "short", "Le Garde"), fighter(table, "player", "Idris")
    rolled = strike(table, guard, idris, "10 1", secret=True)
    assert offers(table, idris) == []
    table.act("reveler_jet", jet=[rolled.roll])
    table.answer(idris, "Opposer")
    assert (track(table, idris), table.slip(rolled).headline) == ("XXX....", "2 succès")


def test_a_hidden_npcs_secret_attack_reaches_its_target_once_both_are_revealed(table):
    ghost = npc(table, profile="vivant", revealed=False, attaque=4)
    idris, _ = fighter(table, "player", "Idris")
    rolled = strike(table, ghost, idris, "10 1", reveler=False)
    table.act("pnj_reveler", pnj=ghost)
    table.act("reveler_jet", jet=[rolled.roll])
    if offers(table, ""):
        table.answer("", "Appliquer")
    table.answer(idris, "Opposer")
    assert track(table, idris) == "XXX...."


def test_a_secret_critical_gives_its_vitalite_once_revealed(table):
    (maud, _), (guard, _) = fighter(table, "player", "Maud"), fighter(table, "short", "Le Garde")
    rolled = strike(table, maud, guard, "10 6", secret=True)
    assert table.answer("", "Opposer").secret
    assert offers(table, maud) == []
    table.act("reveler_jet", jet=[rolled.roll])
    if offers(table, ""):
        table.answer("", "Appliquer")
    table.answer(maud, "Regagner")
    assert table.sheet(maud).vitalite_points == 4


def test_a_failure_made_worse_shows_on_its_slip(table):
    id = table.add()
    rolled = table.act("jet", id, dice="2")
    table.answer(id, "échec critique")
    assert table.slip(rolled).headline == "Échec critique"


def test_no_use_of_volonte_is_chosen_for_the_user(table):
    id, action = table.add(vitalite_points=1), "depenser_volonte"
    form = table.form(action, id)
    assert (form.parts[0].style, form.start) == ("list", {})
    with pytest.raises(Refusal, match="Choisissez"):
        table.act(action, id)


@pytest.mark.parametrize("action", ["donner", "soigner", "voler", "pnj_attaquer"])
def test_no_target_is_chosen_for_the_user(table, action):
    ids, ghost = [table.add(name) for name in ("Maud", "Idris", "Salomé")], npc(table)
    subject = ghost if action == "pnj_attaquer" else ids[0]
    (choice,) = [
        part
        for part in table.form(action, subject, gm=True).parts
        if getattr(part, "name", "") == "cible"
    ]
    assert choice.style == "list"
    with pytest.raises(Refusal, match="Choisissez"):
        table.act(action, subject, gm=True, **table.form(action, subject, gm=True).start)


@pytest.mark.parametrize("kind", ["short", "full"])
@pytest.mark.parametrize(("back", "headline"), [(False, "Issue inconnue"), (True, "3 succès")])
def test_a_slip_does_not_wait_for_a_hidden_target(table, kind, back, headline):
    (maud, _), (guard, reader) = fighter(table, "player", "Maud"), fighter(table, kind, "Le Garde")
    rolled = strike(table, maud, guard, "10 4")
    hidden = table.act("pnj_cacher", pnj=guard)
    assert table.slip(rolled).headline == "Issue inconnue"
    table.undo(hidden)
    assert table.slip(rolled).headline == "À résoudre"
    table.act("pnj_cacher", pnj=guard)
    if back:
        table.act("pnj_reveler", pnj=guard)
    table.answer(reader, "Opposer", gm=True)
    assert table.slip(rolled).headline == headline
