import html
import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from sheets.campaign import signals
from sheets.campaign.models import Page, Picture, Showing
from sheets.journal.models import Reply
from sheets.live.hub import hub
from sheets.seating.deletion import delete_account
from tests.support.cast import short_npc
from tests.support.party import client_of, fetch, send, text_of


@pytest.fixture
def gm(party):
    return client_of(party.gm)


@pytest.fixture
def player(party):
    return client_of(party.player)


@pytest.fixture
def announced():
    heard = []

    def note(signal, page, **_):
        heard.append(("shown" if signal is signals.page_shown else "withdrawn", page.title))

    for signal in (signals.page_shown, signals.page_withdrawn):
        signal.connect(note)
    yield heard
    for signal in (signals.page_shown, signals.page_withdrawn):
        signal.disconnect(note)


def make(party, title="Plan", text="", **fields):
    page = Page.objects.create(table=party.table, title=title, text=text, **fields)
    return page, f"{party.url}dossier/{page.pk}/"


def upload(client, url, size=(40, 30)):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, "PNG")
    file.seek(0)
    return client.post(f"{url}images/", {"fichier": file})


def undo(client, response):
    return send(client, html.unescape(re.search('formaction="([^"]+)"', response.text)[1]))


def test_no_planted_secret_reaches_a_player(party, gm, player):
    crypt, crypt_url = make(party, "SECRET-titre", folder="SECRET-chemise")
    plan, url = make(party, folder="SECRET-chemise", rival="SECRET-rival")
    _, other_url = make(party, "Lettre", f":::secret\n[Plan](page:{plan.pk})\n:::")
    _, fellows_url = make(party, "SECRET-pour-max", f"[Plan](page:{plan.pk}) bassin")
    _, group_url = make(party, "Carnet", of_group=True)
    make(party, "SECRET-corbeille", deleted=timezone.now())
    npc = short_npc(party, "SECRET-pnj")
    seen, hidden, foreign = (upload(gm, one).text for one in (url, url, crypt_url))
    send(gm, f"{crypt_url}ecrire/", texte=f"SECRET-texte [Plan](page:{plan.pk}) ![]({foreign})")
    text = (
        f"Le bassin ![]({seen}) [SECRET-titre](page:{crypt.pk}) [SECRET-pnj](pnj:{npc})\n"
        f":::secret\nSECRET-passage ![SECRET-légende]({hidden})\n:::\nest vide.\n"
        ":::secret\nSECRET-ouvert"
    )
    send(gm, f"{url}ecrire/", texte=text)
    send(gm, f"{url}montrer/", a=party.player.pk)
    send(gm, f"{other_url}montrer/", tous="1")
    send(gm, f"{fellows_url}montrer/", a=party.fellow.pk)

    index = f"{party.url}dossier/"
    paths = [party.hero.get_absolute_url(), party.url, index, url, other_url]
    paths += [f"{group_url}modifier/", f"{index}?q=bassin", f"{index}imprimer/?secrets=oui"]
    seen_by_player = {path: text_of(player.get(path)) for path in paths}
    for path, page in seen_by_player.items():
        for secret in ("SECRET", crypt.pk, npc, hidden[6:], foreign[6:]):
            assert secret not in page, (path, secret)
    assert "est vide" in seen_by_player[url]
    assert "Citée dans" not in seen_by_player[url]
    assert player.get(index, {"q": "secret-"}).context["snippets"] == {}
    assert player.get(f"{url}images/{seen[6:]}/")["Content-Type"] == "image/jpeg"
    closed = [crypt_url, f"{index}imprimer/?page={crypt.pk}", f"{url}images/{hidden[6:]}/"]
    closed += [f"{one}images/{foreign[6:]}/" for one in (url, crypt_url, group_url)]
    assert {player.get(path).status_code for path in closed} == {404}

    for planted in ("SECRET-passage", "SECRET-pnj", "SECRET-rival", "Citée dans"):
        assert planted in text_of(gm.get(url))
    assert "SECRET" not in text_of(gm.get(f"{index}imprimer/", {"page": plan.pk}))
    assert "SECRET" not in text_of(gm.get(f"{index}imprimer/", {"publiques": "oui"}))
    assert "SECRET-passage" in text_of(gm.get(f"{index}imprimer/", {"secrets": "oui"}))


def test_a_page_arrives_and_is_taken_back(party, gm, player, announced):
    _, url = make(party)
    sheet, show = party.hero.get_absolute_url(), f"{url}montrer/"
    assert f"est montrée à {party.hero.name}" in text_of(send(gm, show, a=party.player.pk))
    assert "Rien n’a changé" in text_of(send(gm, show, a=party.player.pk, vu="stale"))
    assert "vous montre une page" in text_of(player.get(sheet))
    assert Reply.objects.get().link == url
    assert "ont changé entre-temps" in text_of(send(gm, show, tous="1", vu="stale"))
    assert announced == []
    assert "vous montre une page" not in text_of(player.get(url))
    send(gm, show, tous="1")
    assert [one.user for one in Reply.objects.all()] == [party.fellow]
    taken_back = send(gm, show)
    assert not Reply.objects.exists()
    assert player.get(url).status_code == 404
    assert fetch(player, url)["Location"] == f"{party.url}dossier/"
    undo(gm, taken_back)
    assert player.get(url).status_code == 200
    assert announced == [("shown", "Plan"), ("withdrawn", "Plan"), ("shown", "Plan")]


def test_a_page_left_to_one_player_stays_under_its_seance(party, gm, player):
    _, url = make(party)
    send(gm, f"{url}montrer/", tous="1")
    party.act("temps", unite="seance")
    send(gm, f"{url}montrer/", a=party.player.pk)
    assert list(Showing.objects.values_list("user", "seance")) == [(party.player.pk, 1)]


def test_the_screen_holds_one_page_and_the_last_stays_shown(party, gm, player):
    (first, first_url), (second, second_url) = make(party), make(party, "Lettre")
    send(gm, f"{first_url}montrer/", ecran="1")
    replaced = send(gm, f"{second_url}montrer/", ecran="1")
    assert Page.objects.get(on_screen=True) == second
    assert player.get(first_url).status_code == 200
    undo(gm, replaced)
    assert Page.objects.get(on_screen=True) == first
    assert list(Showing.objects.values_list("page", "user", "seance")) == [(first.pk, None, 1)]


@pytest.mark.sqlite  # It listens at the in-memory hub.
def test_only_readers_hear_of_a_change(party, gm, monkeypatch, django_capture_on_commit_callbacks):
    (_, url), heard = make(party), set()
    monkeypatch.setattr(hub, "deliver_from_thread", heard.update)

    def woken(path, **data):
        heard.clear()
        with django_capture_on_commit_callbacks(execute=True):
            send(gm, url + path, _writer="w", **data)
        return {topic.partition(":")[2] for topic in heard}

    assert woken("ecrire/", texte="a") == {"gm"}
    assert woken("montrer/", a=party.player.pk) == {"gm", party.player.pk}
    assert woken("ecrire/", texte="a\n:::secret\nb\n:::") == {"gm"}
    assert woken("ecrire/", texte="b") == woken("montrer/") == {"gm", party.player.pk}


def test_a_group_page_keeps_both_texts_and_takes_no_secret(party, gm, player):
    for _ in range(2):
        send(player, f"{party.url}dossier/nouvelle/", groupe="1", _key="the-same-key")
    page = Page.objects.get()
    url = f"{party.url}dossier/{page.pk}/"
    send(player, f"{url}ecrire/", texte="De Léa", version=0)
    reply = send(gm, f"{url}ecrire/", f"{url}modifier/", texte="De Camille", version=0)
    assert "Une autre version" in text_of(reply)
    send(player, f"{url}ecrire/?conflit=reunir")
    refused = send(gm, f"{url}ecrire/", texte=":::secret\nLe traître\n:::", version=3)
    assert "ne peut pas avoir de passage secret" in text_of(refused)
    make(party, "SECRET")
    export = zipfile.ZipFile(io.BytesIO(player.get(reverse("account-archive")).getvalue()))
    exported = [export.read(name) for name in export.namelist() if name.endswith(".md")]
    assert exported == ["De Camille\n\nDe Léa".encode()]
    delete_account(party.player)
    page.refresh_from_db()
    assert (page.text, page.author) == ("De Camille\n\nDe Léa", None)


def test_search_ignores_accents_case_and_markup(party, gm):
    page, _ = make(party, "L’Étang", "Au fond du grand bassin dort un **C**ŒUR gelé.")
    make(party, "Autre", "[étang](https://example.org/coeur)")
    found = gm.get(f"{party.url}dossier/", {"q": "l'etang coeur\0"}).context["snippets"]
    assert found == {page.pk: "… bassin dort un CŒUR gelé."}


def test_a_deleted_page_comes_back_with_its_readers(party, gm, player, announced):
    page, url = make(party)
    send(gm, f"{url}montrer/", ecran="1")
    for _ in range(2):
        assert send(gm, f"{url}supprimer/").status_code == 200
    assert (player.get(url).status_code, Reply.objects.count()) == (404, 0)
    assert "corbeille" in text_of(send(gm, f"{url}ecrire/", texte="Trop tard"))
    send(gm, f"{url}restaurer/")
    assert player.get(url).status_code == 200
    assert [what for what, _ in announced] == ["shown", "withdrawn", "shown"]
    make(party, deleted=timezone.now() - timedelta(days=31))
    unlisted, _ = make(party, deleted=timezone.now())
    send(gm, f"{url}supprimer/")
    gm.post(f"{party.url}dossier/corbeille/vider/", {"page": page.pk})
    assert Page.objects.get() == unlisted


def test_a_map_stays_large_and_each_limit_is_named(party, gm, limit):
    _, url = make(party)
    first = upload(gm, url, (3000, 300)).text
    assert Image.open(io.BytesIO(gm.get(f"{url}images/{first[6:]}/").content)).size == (2400, 240)
    refused = gm.post(f"{url}images/", {"fichier": io.BytesIO(b"%PDF-1.7")})
    assert "il faut une image en JPEG" in text_of(refused)

    limit(pictures=2)
    send(gm, f"{url}ecrire/", texte=f"![]({first})")
    upload(gm, url)
    assert "2 images et 60 Mo au plus" in text_of(upload(gm, url))
    Picture.objects.update(created=timezone.now() - timedelta(hours=1))
    last = upload(gm, url).text  # It takes the room of the one that no text names.
    assert {f"image:{one.pk}" for one in Picture.objects.all()} == {first, last}

    limit(pages=1, dossier_text=50)
    assert "1 pages au plus" in text_of(send(gm, f"{party.url}dossier/nouvelle/"))
    assert "50 caractères en tout" in text_of(send(gm, f"{url}ecrire/", texte="a" * 51))
    assert "la limite est de 120" in text_of(send(gm, f"{url}ecrire/", titre="a" * 121))
