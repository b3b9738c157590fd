"""A blow with no target, for which the GM says who takes it."""

import pytest

from sheets.access.seats import load_character
from sheets.journal import replies
from sheets.play import dock
from tests.support.cast import short_npc
from tests.support.party import Party, client_of


def armed(game):
    party = Party(game)
    if game == "teocali":
        club = {"id": "massue", "name": "Massue", "letalite": 2}
        party.hero = party.add(party.player, "Yaotl", armes_libres=[club])
    return party


def strike(party):
    if party.app.key == "kane":
        party.act("test", party.hero, valeur="attaque", dice="2 2")
    else:
        fight = {"aspect": "corps", "acquis": "combattre", "arme": "massue"}
        party.act("test", party.hero, **fight, dice="2 2 2 2 1 1 1")


def seen_by_player(party):
    seat = load_character(party.player, party.hero.pk)
    offers = [offer.label for one in dock.open_prompts(seat) for _, offer in one.offers]
    return dock.latest_roll(seat).roll.slip, offers, [one.verdict for one in replies.unread(seat)]


@pytest.mark.parametrize("lands", [True, False])
@pytest.mark.parametrize("game", ["kane", "teocali"])
def test_a_player_sees_the_same_with_a_hidden_npc_as_with_none(db, game, lands):
    alone, watched = armed(game), armed(game)
    short_npc(watched, "Ombre")
    strike(alone)
    strike(watched)
    if lands:
        watched.answer(None, "Ombre")
    else:
        watched.act("classer", proposition=next(iter(watched.prompts())))
    assert seen_by_player(watched) == seen_by_player(alone)


def test_a_waiting_blow_s_buttons_follow_a_renumbering(db):
    party = Party("kane")
    first, second = short_npc(party, "Ombre"), short_npc(party, "Ombre 2")
    strike(party)
    party.act("pnj_reveler", pnj=second)
    (blow,) = [
        one for one in client_of(party.gm).get(party.url).context["prompts"] if not one.about
    ]
    labels = {offer.args["pnj"]: offer.label for _, offer in blow.offers}
    assert labels == {first: "Ombre 2", second: "Ombre"}
