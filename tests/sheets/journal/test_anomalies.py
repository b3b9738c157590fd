"""What release 1's undo left impossible opens, is flagged, and can be corrected."""

from rules.records import Npc
from sheets.tables import models
from tests.support.party import client_of, fetch, send, text_of

FLAG = "état impossible"


def test_an_npc_out_of_its_range_is_flagged_steps_back_and_is_corrected(party):
    party.act("pnj_creer", nom="Le Liftier")
    [(id, npc)] = party.scene().all(Npc).items()
    gm, url = client_of(party.gm), f"{party.url}pnj/{id}/actions/"
    assert FLAG not in text_of(gm.get(party.url))
    models.Npc.objects.update(stats=npc.stats | {"vitalite": -3})
    assert "Vitalité vaut −3" in text_of(gm.get(party.url))

    steps = [send(gm, f"{url}pnj_compteur/", valeur="vitalite", de=by) for by in (-1, 1)]
    assert [one.status_code for one in steps] == [422, 200]
    assert "Vitalité de −2 à 0" in text_of(fetch(gm, f"{url}pnj_corriger_anomalies/"))
    assert FLAG not in text_of(send(gm, f"{url}pnj_corriger_anomalies/", party.url))
    assert party.scene().get(Npc, id).stats["vitalite"] == 0


def test_a_sound_sheet_has_nothing_to_correct(party):
    url = party.hero.get_absolute_url()
    response = send(client_of(party.player), f"{url}actions/corriger_anomalies/", url)
    assert (response.status_code, FLAG in text_of(response)) == (422, False)
