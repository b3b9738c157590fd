import pytest

from scripts.harness.system import free_port
from sheets.operations.models import Tally
from tests.support.caddy import caddy
from tests.support.party import Party
from tests.support.server import Server
from tests.support.visitor import Visitor


@pytest.mark.sqlite
def test_live_updates_cross_caddy_over_https(transactional_db, tmp_path, request, capfd, settings):
    party, port, server = Party("orpheus"), free_port(), Server()
    request.addfinalizer(server.stop)
    url = f"https://127.0.0.1:{port}"
    with (
        caddy(tmp_path / "caddy", port, server) as tls,
        Visitor(url, party.gm, verify=tls) as gm,
        Visitor(url, party.player, verify=tls) as player,
        Visitor(url, verify=tls, headers={"X-Forwarded-For": "127.0.0.99"}) as newcomer,
    ):
        with gm.follow(party.table) as seen:
            for _ in range(2):
                # Its origin is in HTTPS, which the app only knows from Caddy's headers.
                assert player.act(party.hero, "vitalite", de=-1).status_code == 200
                assert party.hero.pk in next(seen)
        newcomer.sign_up("Inès")
        assert Tally.objects.get().key == "sign-up 127.0.0.1"
        refused = player.post(party.url, data={"texte": "a" * 9_000_000})
        assert refused.status_code == 413
        assert "Cet envoi est trop lourd" in refused.text

        settings.REGIE_SECRET = "le-secret"
        assert [gm.get(f"/regie/{key}").status_code for key in ("", "?cle=faux")] == [403, 403]
        assert newcomer.get("/regie/?cle=le-secret", follow_redirects=True).status_code == 200

        server.stop()
        assert gm.get("/regie/?cle=le-secret").status_code == 502
        assert player.post(f"{party.url}carte-x/").status_code == 502
        log = capfd.readouterr().err
        assert '"status":502' in log
        assert not any(word in log for word in ("le-secret", "carte-x", "remote_ip"))
