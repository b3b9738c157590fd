"""On another server, a name proves nothing."""

import pytest
from django.test import override_settings

from sheets.campaign.models import Page
from sheets.journal.models import Reply
from sheets.seating import members
from tests.support.archives import exported, imported, write_dossier
from tests.support.cast import short_npc
from tests.support.party import client_of, make_user, send, text_of


class Copy:
    def __init__(self, party):
        write_dossier(party.table, party.player, short_npc(party, "MOUCHARD"))
        party.act("murmurer", a=[party.hero.pk], texte="CHUCHOTÉ")
        party.act("vitalite", party.hero, de=-1)
        party.act("horloge", nom="Marée d’équinoxe")
        with override_settings(SECRET_KEY="that-of-another-server"):
            archive = exported(party.table)
        self.table = imported(archive, party.outsider)
        self.url, self.gm = self.table.get_absolute_url(), client_of(party.outsider)
        self.hero = self.table.characters.get(name=party.hero.name)
        self.place = f"{self.url}attendus/{self.table.former_players.get(name='Léa').pk}/"
        self.lea, self.impostor = (client_of(make_user("Léa")) for _ in range(2))
        for client in (self.lea, self.impostor):
            members.join(client.user, self.table)

    def secrets(self, client):
        pages = [f"{self.url}dossier/{page.pk}/" for page in self.table.pages.all()]
        pages += [
            self.url + page for page in ("", "pnj/", "membres/", "journal/", "journal/ancien/")
        ]
        read = "".join(text_of(client.get(url)) for url in (*pages, self.hero.get_absolute_url()))
        marks = ("CHUCHOTÉ", "PRIVÉ", "La lettre", "PASSAGE", "INTRIGUE", "MOUCHARD", "GROUPE")
        return {mark for mark in marks if mark in read}


@pytest.fixture
def copy(party):
    return Copy(party)


def test_a_place_is_handed_back_by_the_gm_alone_with_its_secrets(copy):
    wrong = send(copy.gm, f"{copy.place}rendre/", membre=copy.impostor.user.pk)
    assert f"{copy.place}annuler/" in text_of(wrong)
    assert send(copy.gm, f"{copy.place}annuler/").status_code == 200
    assert send(copy.gm, f"{copy.place}annuler/").status_code == 422
    assert not copy.table.pages.filter(author=copy.impostor.user).exists()
    assert "C’est moi" in text_of(copy.lea.get(copy.url))
    for client in (copy.lea, copy.impostor):
        send(client, f"{copy.place}reprendre/")
    assert copy.secrets(copy.impostor) == {"GROUPE"}
    assert text_of(copy.gm.get(f"{copy.url}membres/")).count("Rendre à Léa") == 2
    assert send(copy.gm, f"{copy.place}rendre/", membre=copy.lea.user.pk).status_code == 200
    assert copy.secrets(copy.lea) == {"GROUPE", "CHUCHOTÉ", "PRIVÉ", "La lettre"}
    assert Reply.objects.get(user=copy.impostor.user).verdict == "Le MJ refuse"
    assert not Reply.objects.filter(user=copy.gm.user).exists()
    late = send(copy.gm, f"{copy.place}rendre/", membre=copy.impostor.user.pk)
    assert "déjà rendue" in text_of(late)
    assert send(copy.impostor, f"{copy.place}reprendre/").status_code == 422
    assert copy.secrets(copy.impostor) == {"GROUPE"}


def test_a_page_rewritten_meanwhile_is_the_gms_to_show_again(copy):
    letter = Page.objects.get(table=copy.table, title="La lettre")
    send(copy.gm, f"{copy.url}dossier/{letter.pk}/ecrire/", texte="PRIVÉ, et pire", version="0")
    assert "à montrer de nouveau" in text_of(copy.gm.get(f"{copy.url}membres/"))
    send(copy.gm, f"{copy.place}rendre/", membre=copy.lea.user.pk)
    assert not letter.showings.exists()


def test_the_old_journal_is_searched_within_what_each_may_read(copy):
    def found(client, words):
        page = client.get(f"{copy.url}journal/ancien/", {"q": words})
        return [line.sentence for line, _ in page.context["lines"]]

    assert len(found(copy.lea, "maree d'equinoxe")) == 1
    for secret in ("mouchard", "vitalite"):
        assert found(copy.gm, secret)
        assert not found(copy.lea, secret)


def test_a_player_who_is_no_longer_awaited_leaves_a_ready_made(copy):
    def ready():
        return copy.gm.get(f"{copy.url}membres/").context["ready"]

    assert ready() == []
    send(copy.gm, f"{copy.place}liberer/")
    assert ready() == [copy.hero]
    assert send(copy.lea, f"{copy.place}reprendre/").status_code == 422
    send(copy.gm, f"{copy.place}liberer/?attendre=1")
    assert ready() == []
    assert "Attend Léa" in text_of(copy.lea.get(copy.url))
