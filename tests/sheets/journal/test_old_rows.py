"""Rolls and prompts that another version stored."""

from sheets.journal.models import Prompt, Roll
from tests.support.party import client_of, text_of


def test_a_dropped_key_does_not_keep_a_slip_or_an_offer_from_showing(party):
    party.act("jet", party.hero, attribut="force", dice="2")
    roll, prompt = Roll.objects.get(), Prompt.objects.get()
    Roll.objects.update(slip=roll.slip | {"aura": 1})
    Prompt.objects.update(offers=[prompt.offers[0] | {"aura": 1}])
    page = text_of(client_of(party.player).get(party.hero.get_absolute_url()))
    assert roll.slip["sum"] in page
    assert "En faire un échec critique" in page


def test_a_prompt_whose_action_is_gone_is_withdrawn_at_the_next_tap(party):
    party.act("jet", party.hero, attribut="force", dice="2")
    Prompt.objects.update(offers=[{"label": "Planer", "action": "planer"}])
    assert "Planer" not in text_of(client_of(party.player).get(party.hero.get_absolute_url()))
    party.act("vitalite", party.hero, de=-1)
    assert party.prompts(party.hero) == {}
