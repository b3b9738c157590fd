import io

from PIL import Image

from sheets.characters.models import Character
from tests.support.exchange import upload
from tests.support.files import picture
from tests.support.party import client_of, text_of


def test_a_portrait_is_resized_shown_to_the_table_and_removed(party):
    owner, url = client_of(party.player), f"{party.hero.get_absolute_url()}portrait/"
    upload(owner, url, picture((1280, 960)))
    seen = client_of(party.fellow).get(url)
    assert (seen["Content-Type"], Image.open(io.BytesIO(seen.content)).size) == (
        "image/jpeg",
        (640, 480),
    )
    owner.post(url, {"retirer": ""})
    assert owner.get(url).status_code == 404


def test_a_bad_file_keeps_the_old_portrait(party):
    owner, url = client_of(party.player), f"{party.hero.get_absolute_url()}portrait/"
    upload(owner, url, picture())
    before = owner.get(url).content
    assert "un PDF" in text_of(owner.get(upload(owner, url, b"%PDF-1.7").url))
    assert owner.get(url).content == before


def test_a_hidden_npcs_portrait_is_the_gms_alone(party):
    url = f"{party.ally.get_absolute_url()}portrait/"
    Character.objects.filter(pk=party.ally.pk).update(npc=True, owner=None)
    upload(client_of(party.gm), url, picture())
    assert client_of(party.gm).get(url).status_code == 200
    assert client_of(party.player).get(url).status_code == 404
