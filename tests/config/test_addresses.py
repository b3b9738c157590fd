"""Every address that Tablée prints is one that it serves."""

import argparse
import os
from unittest.mock import patch

import ifaddr
import pytest
from django.test import Client

from config import listening, networks, runs, services
from config.commands import serve
from tests.support.regie import adapter

pytestmark = pytest.mark.sqlite

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
enp3s0\t00000000\t0100000A\t0003\t0\t0\t20100\t00000000\t0\t0\t0
wlp2s0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
virbr0\t007AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
WINDOWS = """Itinéraires actifs :\r
Destination réseau    Masque réseau  Adr. passerelle   Adr. interface Métrique\r
          0.0.0.0          0.0.0.0         On-link        10.0.0.7    281\r
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.23     35\r
     192.168.56.0    255.255.255.0         On-link      192.168.56.1      5\r
Itinéraires persistants :\r
          0.0.0.0          0.0.0.0         10.0.0.1  Par défaut\r
"""
MACOS = "   route to: default\n    gateway: 192.168.1.1\n  interface: en0\n      flags: <UP>\n"


@pytest.mark.parametrize(
    ("table", "platform", "route"),
    [(LINUX, "linux", "wlp2s0"), (WINDOWS, "win32", "192.168.1.23"), (MACOS, "darwin", "en0")],
    ids=["linux", "windows", "macos"],
)
def test_the_default_route_is_read_from_the_routing_table(table, platform, route):
    assert networks.route_in(table, platform) == route
    assert networks.route_in("", platform) == ""


@pytest.mark.parametrize(
    ("route", "first"), [("Wi-Fi", "10.0.0.7"), ("10.0.0.7", "10.0.0.7"), ("", "192.168.1.9")]
)
def test_the_default_route_comes_first_and_virtual_networks_last(monkeypatch, route, first):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        adapter("virbr0", "192.168.122.1"),
        adapter("Bluetooth", "169.254.3.4"),
        adapter("Wi-Fi", "10.0.0.7"),
        adapter("Ethernet", "192.168.1.9"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(networks, "default_route", lambda: route)
    found = networks.available()
    assert found[0].address == first
    assert [one.adapter for one in found[2:]] == ["Ethernet 2", "virbr0"]


@pytest.mark.parametrize(
    ("options", "variables", "printed"),
    [
        ("--port 80", {}, "http://127.0.0.1"),
        ("--host 127.0.0.2", {}, "http://127.0.0.2:8000"),
        ("--host Mon-PC.test", {}, "http://mon-pc.test:8000"),
        ("--host 0.0.0.0", {}, "http://localhost:8000"),
        ("--host ::", {}, "http://[::1]:8000"),
        ("--host 0:0::1", {}, "http://[::1]:8000"),
        ("--host ::ffff:7f00:2", {}, "http://[::ffff:7f00:2]:8000"),
        ("--lan", {"TABLEE_HOSTS": "club.test"}, "http://127.0.0.2:8000"),
        ("--lan 127.0.0.3", {"TABLEE_HOSTS": "club.test"}, "http://127.0.0.3:8000"),
        ("--lan", {"TABLEE_URL": "http://club.test"}, "http://127.0.0.2:8000"),
        ("", {"TABLEE_URL": "https://Tablée.test"}, "https://xn--table-esa.test"),
        ("", {"TABLEE_URL": "https://club.test:8443/"}, "https://club.test:8443"),
        ("", {"TABLEE_URL": "https://club.test.:443"}, "https://club.test"),
        ("", {"TABLEE_URL": "http://[0::1]:8080"}, "http://[::1]:8080"),
    ],
)
def test_a_printed_address_is_answered(db, monkeypatch, settings, options, variables, printed):
    monkeypatch.setattr(networks, "available", lambda: [networks.Network("127.0.0.2", "Wi-Fi")])
    parser = argparse.ArgumentParser()
    serve.register(parser.add_subparsers())
    args = parser.parse_args(["serve", *options.split()])
    with patch.dict(os.environ, variables):
        plan = listening.plan(args)
        serve._export(args, plan)
        settings.ALLOWED_HOSTS = services.allowed_hosts()
    assert (plan.phones_url or plan.own) == printed
    for url in (printed, plan.own):
        assert Client().get("/aide/", headers={"Host": url.split("//")[1]}).status_code == 200
    if settings.ALLOWED_HOSTS[3] != "*":
        assert Client().get("/aide/", headers={"Host": "ailleurs.test"}).status_code == 400


def test_more_hosts_are_spelled_as_browsers_send_them(monkeypatch):
    monkeypatch.setenv("TABLEE_HOSTS", "tablée.test,.Été.test pc:8000 0::2 http://a.test/ a_b")
    wanted = ["xn--table-esa.test", ".xn--t-9fab.test", "pc", "[::2]", "a.test"]
    assert services.allowed_hosts()[3:] == wanted


def test_an_address_that_was_only_tried_is_not_last_times():
    addresses = runs.Addresses(phones="http://127.0.0.2")
    addresses.open_at("http://127.0.0.3")
    addresses.open_at("http://127.0.0.4")
    assert (addresses.has_moved, addresses.former) == (True, "http://127.0.0.2")
    addresses.open_at("http://127.0.0.2")
    assert not addresses.has_moved

    addresses.open_at("http://127.0.0.3")
    addresses.replaced -= 7 * 24 * 3600
    assert not addresses.has_moved
    addresses.open_at("http://127.0.0.2")
    assert (addresses.has_moved, addresses.former) == (True, "http://127.0.0.3")
