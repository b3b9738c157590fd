import pytest

from sheets.journal.models import Entry
from tests.support.party import Party, client_of, send, text_of
from tests.support.threads import at_once


def action(character, name):
    return f"{character.get_absolute_url()}actions/{name}/"


def test_eight_writers_on_one_tracker_lose_nothing(transactional_db):
    party = Party("orpheus")

    def tap(index):
        for _ in range(5):
            party.act("vitalite", party.hero, de=1, by=party.gm if index % 2 else party.player)

    at_once(tap)
    assert party.sheet(party.hero).vitalite_points == 5 + 40
    assert Entry.objects.filter(action="vitalite").count() == 40


def test_writers_on_a_lone_character_lose_nothing(transactional_db):
    party = Party("orpheus")
    lone = party.add(party.outsider, seated=False)
    at_once(lambda index: party.act("vitalite", lone, de=1))
    assert party.sheet(lone).vitalite_points == 13


def test_one_key_sent_at_once_by_eight_threads_applies_once(transactional_db):
    party = Party("orpheus")
    entries = at_once(lambda index: party.act("vitalite", party.hero, de=-1, key="the-same-key"))
    assert len({entry.pk for entry in entries}) == 1
    assert party.sheet(party.hero).vitalite_points == 4


def test_a_repeated_key_is_acknowledged_and_applied_once(party):
    client = client_of(party.player)
    for _ in range(2):
        response = send(client, action(party.hero, "vitalite"), de=-1, _key="the-same-key")
        assert (response.status_code, response["X-Tablee-Ack"]) == (200, "1")
    assert party.sheet(party.hero).vitalite_points == 4


def test_a_key_belongs_to_its_user(party):
    party.act("vitalite", party.hero, de=-1, key="the-same-key")
    party.act("vitalite", party.hero, de=-1, key="the-same-key", by=party.gm)
    assert party.sheet(party.hero).vitalite_points == 3


def test_a_tap_returns_its_page_and_its_undo_in_one_reply(party):
    page = party.hero.get_absolute_url()
    text = text_of(send(client_of(party.player), action(party.hero, "vitalite"), page, de=-1))
    assert "Vitalité de 5 à 4" in text
    assert 'id="live"' in text
    assert "<html" not in text
    assert f"/journal/{Entry.objects.latest('pk').ref}/annuler/" in text


def test_the_page_of_a_reply_is_authorised_like_any_other(party):
    page = party.ally.get_absolute_url()
    response = send(client_of(party.player), action(party.hero, "vitalite"), page, de=-1)
    assert party.ally.name not in text_of(response)


def test_a_tap_works_without_scripts(party):
    page = party.hero.get_absolute_url()
    url = action(party.hero, "vitalite") + "?de=-1"
    response = client_of(party.player).post(url, headers={"Referer": page}, follow=True)
    assert response.redirect_chain == [(page, 302)]
    assert "perd 1 Vitalité" in text_of(response)


def test_only_the_intended_field_is_written(party):
    draft = party.add(party.player, stage="creation")
    party.act("attribut", draft, id="force", niveau=4, by=party.gm)
    send(client_of(party.player), action(draft, "attribut"), id="calme", niveau=1)
    assert (party.sheet(draft).attribut("force"), party.sheet(draft).attribut("calme")) == (4, 1)


def test_another_users_queue_is_not_applied_nor_acknowledged(party):
    client = client_of(party.gm)
    response = client.post(
        action(party.hero, "vitalite"), {"de": -1}, headers={"X-Tablee-User": party.player.pk}
    )
    assert response.status_code == 401
    assert "X-Tablee-Ack" not in response
    assert party.sheet(party.hero).vitalite_points == 5


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("vitalite", {"de": -6}, "Il ne reste que 5 points de Vitalité"),
        ("vitalite", {"de": "beaucoup"}, "un nombre entier est attendu, pas « beaucoup »"),
        ("vitalite", {"de": 10**30}, "est trop haut"),
        ("vitalite", {}, "cette valeur manque"),
        ("vitalite", {"de": 1, "dee": 1}, "Clé inconnue : « dee ». Le plus proche : « de »"),
        ("vitalite", {"de": 1, "_key": "\x00"}, "mal formée"),
        ("vitalite", {"de": 1, "_prompt": "\x00x"}, "déjà reçu sa réponse"),
        ("vitalite", {"de": 1, "_secret": 1}, "Seul le MJ"),
        ("volonte", {"de": 1}, "ne dépasse pas son niveau, 6"),
        ("blesser", {"type": "mortel"}, "« mortel » n’est pas un choix possible"),
        (
            "lament",
            {"id": "skimer"},
            "« skimer » n’est pas au catalogue. Le plus proche : « skimmer »",
        ),
        ("attribut", {"id": "force", "niveau": 3}, "La création est terminée"),
        ("renommer", {"nom": " "}, "ne peut pas être vide"),
        ("donner_xp", {"xp": 5}, "Seul le MJ"),
        ("planer", {}, "Action inconnue"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(party, name, data, cause):
    before, entries = party.sheet(party.hero), Entry.objects.count()
    response = send(client_of(party.player), action(party.hero, name), **data)
    assert (response.status_code, response["X-Tablee-Ack"]) == (422, "1")
    assert cause in text_of(response)
    assert (party.sheet(party.hero), Entry.objects.count()) == (before, entries)
