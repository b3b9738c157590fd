import pytest

from rules.errors import Refusal
from tests.support.party import client_of, text_of

TOO_STRONG = {"force": 3, "dexterite": 2, "endurance": 2, "intelligence": 3, "astuce": 3}
TOO_STRONG |= {"determination": 3, "presence": 2, "manipulation": 1, "calme": 3}
MESSAGE = "13 points d’attribut dépensés sur 12."


def keys(party, draft):
    scene = party.scene(draft)
    return [problem.key for problem in scene.game.problems(scene.sheet, scene.book)]


def test_an_illegal_draft_cannot_finish_by_itself(party):
    draft = party.add(party.player, stage="creation", attributs=TOO_STRONG)
    with pytest.raises(Refusal, match=MESSAGE):
        party.act("terminer", draft)
    with pytest.raises(Refusal, match="Seul le MJ"):
        party.act("accepter", draft, vus=keys(party, draft))


def test_the_gms_exception_stays_on_the_sheet(party):
    draft = party.add(party.player, stage="creation", attributs=TOO_STRONG)
    party.act("soumettre", draft)
    assert MESSAGE in text_of(client_of(party.gm).get(party.url))
    party.act("accepter", draft, vus=keys(party, draft), by=party.gm)
    page = text_of(client_of(party.player).get(f"{draft.get_absolute_url()}fiche/"))
    assert "Exception acceptée par le MJ" in page
    assert MESSAGE in page


def test_the_gm_accepts_only_what_was_on_screen(party):
    draft = party.add(party.player, stage="creation", attributs=TOO_STRONG)
    seen = keys(party, draft)
    party.act("attribut", draft, id="manipulation", niveau=4)
    with pytest.raises(Refusal, match="a changé depuis votre lecture"):
        party.act("accepter", draft, vus=seen, by=party.gm)


def test_without_a_table_the_owner_accepts(party):
    draft = party.add(party.outsider, stage="creation", seated=False, attributs=TOO_STRONG)
    party.act("accepter", draft, vus=keys(party, draft))
    assert party.sheet(draft).stage == "play"


def test_lowering_a_trait_flags_an_atout_and_deletes_nothing(party):
    draft = party.add(party.player, stage="creation")
    party.act("attribut", draft, id="astuce", niveau=2)
    page = text_of(client_of(party.player).get(f"{draft.get_absolute_url()}creation/atouts/"))
    assert "Réflexes fulgurants : prérequis manquant, Astuce 3 ou Dextérité 3." in page
    assert "reflexes_fulgurants" in [pick.id for pick in party.sheet(draft).atouts]


def test_a_double_tap_creates_one_character(party):
    client, data = client_of(party.outsider), {"jeu": "orpheus", "nom": "Zed", "_key": "one-form"}
    places = {client.post("/personnages/nouveau/", data)["Location"] for _ in range(2)}
    assert len(places) == party.outsider.characters.count() == 1
