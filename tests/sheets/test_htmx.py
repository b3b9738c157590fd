"""What the server answers to htmx, and to a page of release 1 that is still open."""

import json
import re

import pytest
from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.test import Client

from sheets.common.pages import is_update
from sheets.journal.models import Entry
from tests.support.party import client_of, fetch, send, text_of

OTHER_BUILD = "0123456789ab"


def part(client, target):
    """The headers with which htmx asks for the part of the page that has this id."""
    return {"HX-Request": "true", "HX-Target": target, "X-Tablee-User": client.user.pk}


def link(build=None):
    """The headers of a boosted link. A page of release 1 names no build."""
    headers = {"HX-Request": "true", "HX-Boosted": "true"}
    if build is not None:
        headers["X-Tablee-Build"] = str(build)
    return headers


def test_a_link_gets_the_whole_page_and_an_update_its_live_part(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    assert 'id="app"' in text_of(client.get(url, headers=link(settings.BUILD)))
    update = text_of(client.get(url, headers=part(client, "live")))
    assert update.startswith('<div id="live"')
    assert 'id="app"' not in update


@pytest.mark.sqlite
def test_a_sheet_is_only_sent_again_if_it_has_changed_since_it_came(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    client.post(f"{url}actions/vitalite/", {"de": -1, "_next": url})  # Its notice is in no update.
    (mark,) = re.findall(r'data-fingerprint="(\w+)"', text_of(client.get(url)))
    headers = part(client, "live") | {"X-Tablee-Fingerprint": mark}
    assert text_of(client.get(url, headers=headers)).strip().endswith(" data-unchanged></div>")

    party.act("murmurer", a=party.hero.pk, texte="Il ment.")
    update = text_of(client.get(url, headers=headers))
    assert "Il ment." in update
    assert "data-fingerprint" not in update


@pytest.mark.parametrize("build", [OTHER_BUILD, None])
def test_a_link_from_another_build_becomes_a_full_load(party, build):
    url = f"{party.url}journal/?type=compteur"
    response = client_of(party.gm).get(url, headers=link(build))
    assert (response.status_code, response["HX-Redirect"]) == (200, url)
    assert response.content == b""


def test_a_form_from_another_build_is_performed_and_its_message_waits(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    sent = client.post(f"{url}actions/vitalite/", {"de": -1, "_next": url}, headers=link(None))
    assert party.sheet(party.hero).vitalite_points == 4
    (message,) = get_messages(sent.wsgi_request)
    assert client.get(sent.url, headers=link(None))["HX-Redirect"] == url
    assert f'<b class="grow">{message}' in text_of(client.get(url))


def test_a_page_whose_queue_is_only_in_memory_is_not_unloaded(party):
    response = client_of(party.gm).get(party.url, headers=link("any"))
    assert "HX-Redirect" not in response
    assert 'id="app"' in text_of(response)


def test_a_full_load_never_leads_to_another_host(db):
    response = Client().get("/", headers=link(OTHER_BUILD), PATH_INFO="//ailleurs.test/")
    assert response.status_code == 404
    assert "HX-Redirect" not in response


def test_an_update_of_a_page_that_has_moved_says_where(party):
    client = client_of(party.player)
    url = party.add(party.player, "Nora", stage="creation").get_absolute_url()
    moved = client.get(url).url
    response = client.get(url, headers=part(client, "live"))
    assert json.loads(response["HX-Location"]) == {"path": moved}
    assert fetch(client, url).url == moved  # Release 1 follows the redirect itself.


def test_a_dialog_is_redrawn_by_post_whatever_its_length(party):
    client, text, entries = client_of(party.gm), "é" * 4500, Entry.objects.count()
    url = f"{party.url}actions/murmurer/?redraw-only"
    response = client.post(url, {"a": party.hero.pk, "texte": text}, headers=part(client, "ask"))
    assert text_of(response).lstrip().startswith('<form id="ask"')
    assert text in text_of(response)
    assert Entry.objects.count() == entries


def test_a_refusal_replaces_neither_the_form_nor_the_dialog(party):
    client, url = client_of(party.outsider), f"{party.hero.get_absolute_url()}actions/jet/"
    opened = client.get(url, headers=part(client, "dialog"))
    assert (opened.status_code, opened["HX-Reswap"]) == (404, "none")
    assert 'id="toast" hx-swap-oob' in text_of(opened)
    redrawn = client.post(f"{url}?redraw-only", headers=part(client, "ask"))
    assert (redrawn["HX-Retarget"], redrawn["HX-Reswap"]) == ("#ask-error", "innerHTML")
    assert "Rien ici" in text_of(redrawn)


@pytest.mark.parametrize("target", ["live", "dialog"])
def test_a_part_is_never_answered_with_the_sign_in_page(party, target):
    headers = part(client_of(party.gm), target)
    assert Client().get(party.url, headers=headers).status_code == 401


def test_an_intent_that_leads_elsewhere_keeps_its_status_and_its_notice(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    response = send(client, f"{url}actions/vitalite/", url, de=-1, _next=party.url)
    assert (response.status_code, response["HX-Redirect"]) == (200, party.url)
    assert response["X-Tablee-Ack"] == "1"
    assert "perd 1 Vitalité" in text_of(response)


def test_a_page_of_release_1_still_taps_updates_and_draws_its_dialogs(party):
    client, url = client_of(party.player), party.hero.get_absolute_url()
    old = {"X-Tablee-User": party.player.pk}
    for _ in range(2):
        tapped = client.post(
            f"{url}actions/vitalite/?de=-1",
            "_key=0123456789abcdef01234567",
            content_type="application/x-www-form-urlencoded",
            headers=old | {"X-Tablee-Page": url},
        )
        assert (tapped.status_code, tapped["X-Tablee-Ack"]) == (200, "1")
        assert 'id="live"' in text_of(tapped)
    assert party.sheet(party.hero).vitalite_points == 4
    assert text_of(client.get(url, headers=old)).startswith('<div id="live"')
    # It redraws a dialog by GET, and looks for `#toast` in a refusal.
    form = client.get(f"{url}actions/jet/", {"attribut": "astuce"}, headers=old)
    assert text_of(form).lstrip().startswith('<form id="ask"')
    assert 'id="toast"' in text_of(client.get(f"{url}actions/inconnue/", headers=old))


@pytest.mark.parametrize(
    ("method", "path", "header", "expected"),
    [
        ("GET", "/tables/abc/", ("HTTP_HX_TARGET", "live"), True),
        ("GET", "/tables/abc/", ("HTTP_X_TABLEE_USER", "abc"), True),
        ("GET", "/tables/abc/", ("HTTP_HX_BOOSTED", "true"), False),
        ("POST", "/tables/abc/", ("HTTP_HX_TARGET", "live"), False),
        ("GET", "/tables/abc/actions/murmurer/", ("HTTP_HX_TARGET", "dialog"), False),
    ],
)
def test_an_update_is_known_before_any_middleware_has_run(party, method, path, header, expected):
    request = HttpRequest()
    request.method, request.path = method, path.replace("abc", party.table.pk)
    request.META = dict([header])
    assert is_update(request) is expected
