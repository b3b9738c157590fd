import pytest

from scripts.harness.site import sibling
from scripts.harness.system import free_port, wait_until
from sheets.common.games import shelf
from sheets.operations.limits import LIMITS
from sheets.operations.models import Tally
from tests.support.nginx import nginx
from tests.support.party import Party
from tests.support.visitor import Visitor

pytestmark = pytest.mark.postgresql


def test_two_servers_share_sessions_changes_and_rate_limits(shared, tmp_path):
    party = Party("orpheus")
    with (
        shared.serve() as one,
        sibling(tmp_path / "other").serve("--workers", 2) as other,
        Visitor(one.url, party.gm) as gm,
        Visitor(other.url, party.player) as player,
    ):
        with gm.follow(party.table) as seen, player.follow(party.table) as heard:
            assert player.act(party.hero, "vitalite", de=-1).status_code == 200
            assert party.hero.pk in next(seen)
            assert "perd 1 Vitalité" in gm.get(party.url).text
            next(heard)
            assert gm.act(party.hero, "vitalite", de=-1).status_code == 200
            assert party.hero.pk in next(heard)

        assert gm.get("/rejoindre/perdu/").status_code == 404
        Tally.objects.update(count=LIMITS["invitation"].requests - 2)
        statuses = [who.get("/rejoindre/perdu/").status_code for who in (player, gm) * 2]
        assert statuses == [404, 404, 429, 429]


def test_servers_that_start_together_migrate_and_seed_once(instance):
    instance.environment["SECRET_KEY"] = "the-same-for-both"
    with instance.serve("--demo", wait=False) as one, instance.serve("--demo") as other:
        wait_until(one.healthy, "the first server")
        with Visitor(other.url) as gm:
            gm.get(other.demo_link("MJ"))
            assert len(gm.links(f"{one.url}/", r"/tables/(?!nouvelle)\w+/")) == len(shelf())


def test_live_updates_cross_nginx_over_https(transactional_db, tmp_path):
    party, port = Party("orpheus"), free_port()
    url = f"https://127.0.0.1:{port}"
    instance = sibling(tmp_path / "app", TABLEE_URL=url)
    with (
        instance.serve() as one,
        instance.serve() as other,
        nginx(tmp_path / "nginx", port, [one, other]) as tls,
        Visitor(url, party.gm, verify=tls) as gm,
        Visitor(url, party.player, verify=tls) as player,
        Visitor(url, verify=tls, headers={"X-Forwarded-For": "127.0.0.99"}) as newcomer,
    ):
        with gm.follow(party.table) as seen:
            for _ in (one, other):
                assert player.act(party.hero, "vitalite", de=-1).status_code == 200
                assert party.hero.pk in next(seen)

        welcome = newcomer.sign_up("Inès")
        assert all("Secure" in cookie for cookie in welcome.headers.get_list("Set-Cookie"))
        assert "max-age=" in welcome.headers["Strict-Transport-Security"]
        assert Tally.objects.get().key == "sign-up 127.0.0.1"
        with Visitor(one.url) as direct:
            assert direct.get("/compte/").headers["Location"] == f"{url}/compte/"


def test_only_a_listed_proxy_is_believed(transactional_db, tmp_path):
    forwarded = {"X-Forwarded-For": "127.0.0.99", "X-Forwarded-Proto": "https"}
    https = {"TABLEE_URL": "https://tablee.test"}
    with (
        sibling(tmp_path / "a", TABLEE_PROXIES="127.0.0.0/30", **https).serve() as trusting,
        sibling(tmp_path / "b", TABLEE_PROXIES="127.0.0.2", **https).serve() as wary,
        Visitor(wary.url, headers=forwarded) as proxy,
    ):
        refused = proxy.get("/rejoindre/perdu/")
        assert refused.status_code == 400
        assert "127.0.0.1, manque dans TABLEE_PROXIES" in refused.text
        assert proxy.get(f"{trusting.url}/rejoindre/perdu/").status_code == 404
    assert Tally.objects.get().key == "invitation 127.0.0.99"
