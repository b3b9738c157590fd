"""« Demander un jet »: what each phone offers, and what the GM sees gather."""

import pytest

from rules.errors import Refusal
from rules.rolls import Roll
from sheets.access.seats import load_table
from sheets.screen import asked
from tests.support.party import Party, client_of, fetch, send, text_of

# The request, its title and its modifiers.
GAMES = {
    "orpheus": (
        {"attribut": "astuce", "trait": "calme", "circonstances": -2},
        ("Astuce + Calme", "Circonstances −2"),
    ),
    "tenebres": (
        {"attribut": "force", "second": "aucun", "circonstances": 1},
        ("Force", "Circonstances +1"),
    ),
    "kane": ({"valeur": "force", "prouesse": True}, ("Force", "Prouesse")),
    "teocali": (
        {"aspect": "corps", "acquis": "combattre", "difficulte": 2},
        ("Corps + Combattre", "Difficulté 2"),
    ),
    "sos": ({"action": "menacer", "circonstances": 1}, ("Menacer", "Circonstances +1")),
}


def panels(party):
    return asked.requests(load_table(party.gm, party.table.pk))


def standing(party):
    """What the newest request shows for each character."""
    words = []
    for one in panels(party)[0].answers:
        unrolled = "refusé" if one.declined else "attendu" if one.offer else "retiré"
        words.append(one.slip.headline if one.slip else unrolled)
    return words


def page(user, url):
    return text_of(client_of(user).get(url))


@pytest.mark.parametrize("game", GAMES)
def test_a_request_reaches_each_phone_and_the_results_gather(db, game):
    party, (args, (title, modifiers)) = Party(game), GAMES[game]
    form = text_of(fetch(client_of(party.gm), f"{party.url}actions/demander_jet/"))
    assert all(f'name="{name}"' in form for name in args)
    assert form.count(" checked") == 2

    party.act("demander_jet", **args, motif="Une ombre passe")
    phone = page(party.player, party.hero.get_absolute_url())
    own_card = party.scene(party.hero)
    action = own_card.game.all_actions[own_card.game.usual_roll]
    throw = action.form(own_card, action.args.read(args)).throw
    for words in (f"Lancer {title}", modifiers, "Une ombre passe", f"{throw.formula} · "):
        assert words in phone
    assert standing(party) == ["attendu", "attendu"]

    [theirs] = party.prompts(party.ally)
    entry = party.answer(party.hero, "Lancer")
    party.act("ignorer", party.ally, proposition=theirs)
    assert standing(party) == [party.scene().get(Roll, entry.roll).slip.headline, "refusé"]
    assert "A refusé" in page(party.gm, party.url)
    party.undo(entry, party.player)
    assert standing(party) == ["attendu", "refusé"]


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_request_is_rolled_at_once_and_reaches_no_player(db, game):
    party = Party(game)
    before = party.sheet(party.hero)
    send(client_of(party.gm), f"{party.url}actions/demander_jet/", secret="1", motif="ZZSECRET")
    assert [(bool(one.slip), one.secret) for one in panels(party)[0].answers] == [(True, True)] * 2
    assert (party.prompts(party.hero), party.sheet(party.hero)) == ({}, before)
    for url in (party.hero.get_absolute_url(), party.url, f"{party.url}journal/"):
        seen = page(party.player, url)
        assert "ZZSECRET" not in seen
        assert "Jet secret" not in seen


def test_a_player_spends_volonte_but_cannot_drop_the_modifier(party):
    party.act("demander_jet", **GAMES["orpheus"][0], personnages=[party.hero.pk])
    assert party.prompts(party.ally) == {}
    entry = party.answer(party.hero, "Modifier", dice="5", volonte=True, circonstances=9)
    [line] = party.scene().get(Roll, entry.roll).slip.lines
    assert "− Circonstances 2 + Volonté 3" in line


def test_the_odds_on_the_button_follow_the_sheet(db):
    party = Party("teocali")
    party.act("demander_jet", **GAMES["teocali"][0])
    before = page(party.player, party.hero.get_absolute_url()).partition("Lancer Corps")[2][:90]
    dice = int(before.partition("<small>")[2].partition("d6")[0])
    party.act("aspect", party.hero, id="corps", de=-1)
    assert f"<small>{dice - 1}d6 · " in page(party.player, party.hero.get_absolute_url())


def test_a_follow_up_that_changes_the_verdict_shows_and_so_does_its_undo(party):
    party.act("demander_jet", attribut="force", trait="aucun")
    party.answer(party.hero, "Lancer", dice="2")
    assert standing(party)[0] == "Échec"
    worse = party.answer(party.hero, "échec critique")
    assert standing(party)[0] == "Échec critique"
    party.undo(worse)
    assert standing(party)[0] == "Échec"


def test_the_gm_rolls_for_the_absent_and_closing_withdraws_the_rest(party):
    party.act("demander_jet")
    rolled = party.answer(party.hero, "Lancer", by=party.gm, dice="9")
    assert "Le MJ a répondu" in page(party.player, party.hero.get_absolute_url())
    closed = party.answer(None, "Clore")
    assert (panels(party), party.prompts(party.ally)) == ([], {})
    party.undo(closed)
    assert standing(party)[1] == "attendu"
    party.answer(None, "Clore")
    party.undo(rolled)
    assert party.prompts(party.hero) == {}


def test_a_request_outlives_another_roll_but_not_the_scene(party):
    party.act("demander_jet")
    party.act("jet", party.hero, dice="9")
    assert standing(party) == ["attendu", "attendu"]
    party.act("temps", unite="scene")
    assert (panels(party), party.prompts(party.hero)) == ([], {})


def test_a_new_request_replaces_only_those_that_are_answered(party):
    party.act("demander_jet", personnages=[party.ally.pk], attribut="force", trait="aucun")
    party.act("demander_jet", personnages=[party.hero.pk])
    party.answer(party.hero, "Lancer", dice="9")
    party.act("demander_jet", attribut="astuce", trait="aucun")
    assert [one.prompt.heading for one in panels(party)] == ["Astuce", "Force"]


def test_a_bad_request_names_its_fault(party):
    with pytest.raises(Refusal, match="Cochez au moins"):
        party.act("demander_jet", personnages=[])
    with pytest.raises(Refusal, match="plus en jeu"):
        party.act("demander_jet", personnages=["ailleurs"])
    with pytest.raises(Refusal, match="Trait inconnu"):
        party.act("demander_jet", trait="voltige")
    with pytest.raises(Refusal, match="Seul le MJ"):
        party.act("demander_jet", party.hero)


def test_an_asked_test_in_teocali_owes_no_damage(db):
    party = Party("teocali")
    party.act("demander_jet", difficulte=20)
    entry = party.answer(party.hero, "Lancer")
    assert party.scene().get(Roll, entry.roll).data["opposed"] is False
