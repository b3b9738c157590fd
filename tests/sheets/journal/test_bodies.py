"""A body that is not a form is refused, rather than read as an empty one; so is a spent key."""

import pytest

from sheets.characters.models import Character, Note
from sheets.journal.models import Entry
from sheets.tables.models import Table
from tests.support.party import Party, client_of, send, text_of

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
NOT_FORMS = [
    ("application/json", '{"unite": "nuit"}'),
    ("text/plain", "unite=nuit"),
    (FORM, '{"unite": "nuit"}'),
    ("multipart/form-data; boundary=limite", "unite=nuit&nombre=1"),
    ("multipart/form-data; boundary=limite", "--limite\r\nunite: nuit\r\n\r\n--limite--\r\n"),
    ("multipart/form-data", "unite=nuit"),
]


@pytest.fixture
def party():
    return Party("orpheus")


def post(user, url, content_type, body):
    headers = {"X-Tablee-User": user.pk}
    return client_of(user).generic("POST", url, body, content_type, headers=headers)


@pytest.mark.parametrize(("content_type", "body"), NOT_FORMS)
def test_nothing_runs_with_its_defaults(party, content_type, body):
    entry = party.act("vitalite", party.hero, de=-1)
    before = Entry.objects.count()
    for user, url in [
        (party.gm, f"{party.url}actions/temps/"),
        (party.player, f"/journal/{entry.ref}/annuler/"),
        (party.player, f"{party.hero.get_absolute_url()}gerer/table/"),
        (party.player, f"/personnages/nouveau/?table={party.table.pk}"),
    ]:
        response = post(user, url, content_type, body)
        assert response.status_code in (400, 422), url
        assert "lisible" in text_of(response)
    assert Entry.objects.count() == before
    assert (Character.objects.count(), Table.objects.count()) == (2, 1)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (FORM, ""),
        ("application/json", ""),
        ("multipart/form-data; boundary=limite", "--limite--\r\n"),
    ],
)
def test_an_empty_body_takes_its_arguments_from_the_address(party, content_type, body):
    url = f"{party.hero.get_absolute_url()}actions/vitalite/?de=-2"
    assert post(party.player, url, content_type, body).status_code == 200
    assert party.sheet(party.hero).vitalite_points == 3


def test_the_key_of_a_note_saves_no_other_text(party):
    client, url = client_of(party.player), f"{party.hero.get_absolute_url()}notes/fiche/"
    statuses = [
        send(client, url, _key="une-seule-cle", texte=text, version=0).status_code
        for text in ("Chambre 12.", "Chambre 12.", "Chambre 1")
    ]
    assert (statuses, Note.objects.get().text) == ([200, 200, 422], "Chambre 12.")


@pytest.mark.parametrize(
    ("url", "model"), [("/personnages/nouveau/", Character), ("/tables/nouvelle/", Table)]
)
def test_the_key_of_a_creation_makes_nothing_else(party, url, model):
    client, before = client_of(party.player), model.objects.count()
    first, again, other = (
        client.post(url, {"_key": "une-seule-cle", "jeu": "orpheus", "nom": name})
        for name in ("Lanterne", "Lanterne", "Corde")
    )
    assert first["Location"] == again["Location"]
    assert (other.status_code, "a déjà servi" in text_of(other)) == (422, True)
    assert model.objects.count() == before + 1
