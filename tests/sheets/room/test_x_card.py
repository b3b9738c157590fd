"""The X-card reaches everyone, and nothing tells who raised it."""

import logging

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from sheets.campaign.models import Page, ScreenLink
from sheets.live.hub import hub
from sheets.tables.models import Table
from tests.support.party import Party, client_of, fetch, send, text_of
from tests.support.skirmish import skirmish


def lift(client, party):
    url = reverse("x-card", args=[party.table.pk])
    return client.post(url, headers={"X-Tablee-User": client.user.pk})


def clearing(party):
    return reverse("clear-x-card", args=[party.table.pk], query={"carte": card()})


def card():
    return Table.objects.get().x_card


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.mark.sqlite  # It listens at the in-memory hub.
def test_whoever_raises_it_the_server_keeps_and_says_the_same(
    db, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    party, news = Party("sos"), []
    monkeypatch.setattr(hub, "deliver_from_thread", news.append)
    caplog.set_level(logging.DEBUG)
    clients = [client_of(user) for user in (party.player, party.fellow, party.gm)]
    before = every_row()
    for client in clients:
        news.clear()
        caplog.clear()
        with django_capture_on_commit_callbacks(execute=True):
            replies = [lift(client, party), lift(client, party)]
        for reply in replies:
            assert (reply.status_code, reply.content, reply.cookies) == (204, b"", {})
        assert news == [{f"{party.table.pk}:all": [party.table.pk]}]
        assert caplog.records == []
        assert card()
        assert every_row() == before | {Table: [before[Table][0] | {"x_card": card()}]}
        send(clients[-1], clearing(party))
        assert every_row() == before


@pytest.mark.sqlite
def test_it_is_in_a_menu_and_shows_on_every_page(db):
    party = skirmish("orpheus")
    draft = party.add(party.player, stage="creation").get_absolute_url()
    own, player, gm = party.hero.get_absolute_url(), client_of(party.player), client_of(party.gm)
    Page.objects.create(table=party.table, title="Les araignées", on_screen=True)
    screen = ScreenLink.objects.create(table=party.table).get_absolute_url()
    assert 'id="x-card"' not in player.get(own).text
    lift(player, party)
    pages = [(player, own + tab) for tab in ("", "fiche/", "reference/", "gerer/")]
    pages += [(player, draft), (player, party.url), (player, f"{party.url}journal/")]
    for client, url in (*pages, (gm, party.url), (gm, own)):
        page = client.get(url, follow=True).text
        assert f'data-x-card="{party.url}carte-x/"' in page, url
        assert 'id="x-card"' in page, url
        assert ("Ranger la carte X" in page) == (client is gm), url
    assert 'id="x-card"' in send(player, f"{own}actions/vitalite/", page=own, de=-1).text
    shown = Client().get(screen).text
    assert "Carte X" in shown
    assert "araignées" not in shown

    lone = party.add(party.player, seated=False).get_absolute_url()
    assert "x-card" not in fetch(player, lone).text


def test_a_late_tap_does_not_clear_a_later_card(db):
    party = Party("sos")
    player, gm = client_of(party.player), client_of(party.gm)
    lift(player, party)
    first = clearing(party)
    assert [send(gm, first).status_code for _ in range(2)] == [200, 200]
    assert card() == ""
    lift(player, party)
    assert "levée de nouveau" in text_of(send(gm, first))
    assert card()
