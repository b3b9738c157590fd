"""What a GM is told when Discord fails, and what becomes of the outbox."""

import logging
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from sheets.campaign.models import Dispatch, Webhook
from sheets.discord import calls, delivery, outbox, pruning
from sheets.seating.deletion import delete_account
from sheets.tables.models import Membership
from tests.support.crawling import readable
from tests.support.discord import (
    HANG,
    NUMBER,
    Reply,
    StandIn,
    address,
    call,
    connect,
    deliver,
    reasons,
    roll,
)
from tests.support.party import client_of, send, text_of


def page(party):
    return text_of(client_of(party.gm).get(reverse("discord", args=[party.table.pk])))


def press_test(party):
    return send(client_of(party.gm), reverse("discord-test", args=[party.table.pk]))


def later():
    Webhook.objects.update(busy_until=timezone.now(), retry_at=timezone.now())


@pytest.mark.sqlite
def test_a_failure_is_shown_and_holds_the_queue_in_order(party, discord, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(delivery, "FIRST_RETRY", 100)
    connect(party)
    for reason in "AB":
        roll(party, reason)
    with StandIn() as elsewhere:
        monkeypatch.setenv("ALL_PROXY", elsewhere.url)
        monkeypatch.setenv("NO_PROXY", "")
        failures = {
            "renvoie ailleurs (307)": Reply(307, headers={"Location": elsewhere.url}),
            "Discord est en panne (erreur 502)": Reply(502, "x" * 100_000),
            "refusé à ce serveur (erreur 403)": Reply(403),
            "n’a pas répondu à temps": HANG,
        }
        for cause, reply in failures.items():
            discord.will(reply)
            with monkeypatch.context() as patch:
                if reply is HANG:
                    patch.setattr(calls, "SECONDS", 0.5)
                deliver(party)
            shown = page(party)
            assert cause in shown
            assert "2 messages attendent" in shown
            later()
    assert elsewhere.requests == []
    discord.will(Reply(500))
    deliver(party)
    press_test(party)
    press_test(party)
    assert "Le message d’essai attend" in page(party)
    deliver(party)
    assert reasons(discord)[:2] == ["A", "B"]
    assert len(discord.texts()) == 3
    assert "est arrivé dans le salon" in page(party)
    assert "Les envois ont repris" in page(party)
    assert "ZZJETON" not in caplog.text


@pytest.mark.sqlite
def test_an_unreachable_discord_is_named(party, settings):
    with StandIn() as closed:
        settings.DISCORD_ORIGIN = closed.url
    connect(party)
    press_test(party)
    deliver(party)
    assert "Discord est injoignable" in page(party)


def test_a_rate_limit_is_waited_out_even_by_the_test_button(party, discord):
    connect(party)
    roll(party, "A")
    limits = {
        640.5: Reply(429, {"retry_after": 640.5}, {"Retry-After": "1"}),
        300: Reply(429, {"retry_after": "bientôt"}, {"Retry-After": "300"}),
        200: Reply(200, {"id": "1"}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 200}),
    }
    for asked, (seconds, reply) in enumerate(limits.items(), 1):
        discord.will(reply)
        before = timezone.now()
        deliver(party)
        press_test(party)
        deliver(party)
        assert len(discord.requests) == asked
        assert "(A)" in discord.requests[-1].payload["content"]
        assert before <= delivery.waiting()[party.table.pk] - timedelta(seconds=seconds)
        assert delivery.waiting()[party.table.pk] - timedelta(seconds=seconds) <= timezone.now()
        later()


@pytest.mark.sqlite
def test_one_refused_or_deleted_message_stops_nothing(party, discord):
    connect(party)
    press_test(party)
    discord.will(Reply(400, {"code": 220001}))
    deliver(party)
    assert "ce salon est un forum" in page(party)
    assert "n’a pas été accepté" in page(party)
    rolled = roll(party, "A")
    deliver(party)
    discord.channels[NUMBER].clear()
    undone = party.undo(rolled)
    deliver(party)
    party.undo(undone)
    roll(party, "B")
    deliver(party)
    assert reasons(discord) == ["B"]
    assert [one.method for one in discord.requests] == ["POST", "POST", "PATCH", "POST"]


@pytest.mark.parametrize("reply", [Reply(404, {"code": 10015}), Reply(401, {"code": 50027})])
def test_a_dead_webhook_stops_for_good_until_a_new_address(party, discord, reply):
    connect(party)
    rolled = roll(party, "A")
    deliver(party)
    party.undo(rolled)
    roll(party, "B")
    discord.will(reply)
    deliver(party)
    roll(party, "C")
    assert press_test(party).status_code == 422
    later()
    deliver(party)
    assert len(discord.requests) == 2
    assert f"(erreur {reply.status})" in page(party)
    assert "Discord ne reçoit plus rien" in text_of(client_of(party.gm).get(party.url))
    assert "ZZJETON" not in repr(list(Webhook.objects.values()))
    connect(party, "9" * 18)
    roll(party, "D")
    deliver(party)
    assert reasons(discord, "9" * 18) == ["D"]
    assert "Discord ne reçoit plus rien" not in page(party)


def test_the_old_address_s_answer_does_not_stop_the_new_one(party, discord):
    connect(party)
    roll(party, "A")
    errand = delivery.take(party.table.pk)
    connect(party, "9" * 18)
    discord.will(Reply(404))
    delivery.settle(errand, call(errand))
    assert not Webhook.objects.get().stopped


def test_a_claim_keeps_other_workers_off_until_it_lapses(party, discord):
    connect(party)
    for reason in "AB":
        roll(party, reason)
    assert delivery.take(party.table.pk)
    assert delivery.take(party.table.pk) is None
    later()
    deliver(party)
    assert reasons(discord) == ["A", "B"]


def test_the_outbox_is_bounded_and_says_what_it_drops(party, discord, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    monkeypatch.setattr(pruning, "MOST_REMEMBERED", 1)
    connect(party)
    first, second, *_ = [roll(party, reason) for reason in "ABCD"]
    assert "les suivants ne sont pas envoyés" in page(party)
    for entry, days in ((first, 8), (second, 1)):
        Dispatch.objects.filter(subject=entry.roll).update(created=entry.at - timedelta(days))
    pruning.prune()
    assert "1 message abandonné après 7 jours" in page(party)
    deliver(party)
    assert reasons(discord) == ["B", "C"]
    assert [text.startswith("-# Envoi différé") for text in discord.texts()] == [True, False]
    assert Dispatch.objects.count() == 1
    Dispatch.objects.update(created=timezone.now() - timedelta(31))
    pruning.prune()
    assert not Dispatch.objects.exists()


def test_a_restored_outbox_keeps_only_its_deletions(party, discord):
    connect(party)
    secret = roll(party, "A", by=party.gm, secret=True)
    revealed = party.act("reveler_jet", jet=[secret.roll])
    deliver(party)
    party.undo(revealed)
    roll(party, "B")
    assert pruning.after_restoring() == 1
    assert "restauration d’une sauvegarde" in text_of(client_of(party.gm).get(party.url))
    deliver(party)
    assert discord.texts() == []


def test_the_address_serves_only_while_its_author_is_a_gm(party, discord):
    connect(party)
    Membership.objects.filter(user=party.fellow).update(is_gm=True)
    Membership.objects.filter(user=party.gm).update(is_gm=False)
    roll(party, "A")
    deliver(party)
    assert discord.requests == []
    party.gm, former = party.fellow, party.gm
    assert "n’est plus MJ" in page(party)
    delete_account(former)
    assert not Webhook.objects.exists()


@pytest.mark.sqlite
def test_nobody_reads_the_address_again(party, discord):
    webhook, gm = connect(party), client_of(party.gm)
    paths = ["discord/", "diffusion/", "fichiers/table.zip"]
    for url in [*(party.url + path for path in paths), reverse("account-archive")]:
        response = gm.get(url)
        assert response.status_code == 200
        assert "ZZJETON" not in readable(response.getvalue())
    refused = send(gm, f"{party.url}discord/adresse/", adresse=f"{address()}/github")
    assert "caractères en trop" in text_of(refused)
    assert "ZZJETON" not in text_of(refused)
    assert send(gm, f"{party.url}discord/retirer/?webhook=ancien").status_code == 422
    assert send(gm, f"{party.url}discord/retirer/?webhook={webhook.pk}").status_code == 200
    assert not Webhook.objects.exists()


@pytest.mark.sqlite
def test_an_operator_turns_it_off(party, discord, settings):
    connect(party)
    settings.DISCORD_ORIGIN = ""
    roll(party, "A")
    assert "désactivé" in text_of(press_test(party))
    pasted = send(client_of(party.gm), f"{party.url}discord/adresse/", adresse=address("9" * 18))
    assert "désactivé" in text_of(pasted)
    assert not Dispatch.objects.exists()
