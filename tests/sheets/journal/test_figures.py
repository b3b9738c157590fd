"""A form whose figures have changed since it was drawn says so before it applies."""

import html
import re
from html.parser import HTMLParser

import pytest

from sheets.journal.models import Entry
from tests.support.company import GAMES
from tests.support.party import Party, client_of, fetch, send, text_of

pytestmark = pytest.mark.django_db

CHANGED = "Les chiffres ont changé"
JOURNEY = "entreprendre_un_voyage_perilleux"


class Dialog(HTMLParser):
    """An open form. `values` is what a browser would send."""

    def __init__(self, user, url, client=None, **args):
        super().__init__()
        self.client, self.url = client or client_of(user), url.partition("?")[0]
        self.read(self.client.get(url, args or None, headers={"X-Tablee-User": user.pk}))

    def read(self, response):
        self.ok, self.text, self.values = response.status_code == 200, text_of(response), {}
        self.feed(response.content.decode())
        return self

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        unticked = found.get("type") in ("checkbox", "radio") and "checked" not in found
        if tag == "select":
            self.menu = found["name"]
        elif tag == "option" and "selected" in found:
            self.values[self.menu] = [found["value"]]
        elif tag == "input" and not unticked:
            self.values.setdefault(found["name"], []).append(found["value"])

    def redraw(self, **entered):
        return self.read(fetch(self.client, self.url, **self.values | entered))

    def submit(self, **entered):
        return send(self.client, self.url, **self.values | entered)


@pytest.fixture
def party():
    party = Party("orpheus")
    party.act("blesser", party.hero, type="contondant")
    return party


def night(party):
    return Dialog(party.gm, f"{party.url}actions/temps/", unite="nuit")


@pytest.fixture
def journey():
    party = Party("sos")
    party.act("partir", rations=2, intendant=party.hero.pk)
    return party


def test_a_stale_preview_is_refused_then_redrawn_then_applied(party):
    dialog = night(party)
    party.act("blesser", party.ally, type="contondant")
    refused = dialog.submit()
    assert (refused.status_code, CHANGED in text_of(refused)) == (422, True)
    assert not Entry.objects.filter(action="temps").exists()

    assert CHANGED in dialog.redraw().text
    assert dialog.submit().status_code == 200
    assert Entry.objects.filter(action="temps").count() == 1


def test_a_retry_of_an_applied_form_is_a_success(party):
    dialog = night(party)
    assert [dialog.submit().status_code for _ in range(2)] == [200, 200]
    assert Entry.objects.filter(action="temps").count() == 1


def test_a_form_without_a_digest_applies(party):
    dialog = night(party)
    party.act("blesser", party.ally, type="contondant")
    del dialog.values["_seen"]
    assert dialog.submit().status_code == 200


def test_a_form_sent_before_its_redraw_applies_what_was_entered(party):
    assert night(party).submit(unite="heures", nombre=3).status_code == 200
    assert Entry.objects.get(action="temps").sentence == "3 heures passent"


def test_a_roll_minds_its_odds_but_not_the_rest_of_the_table(party):
    url = f"{party.hero.get_absolute_url()}actions/jet/"
    first, second = (Dialog(party.player, url, attribut="astuce") for _ in range(2))
    party.act("vitalite", party.ally, de=-1)
    party.act("pnj_creer", nom="Le Liftier")
    party.act("jet", party.ally, attribut="astuce", dice="5")
    assert first.submit().status_code == 200

    for _ in range(5):  # The last three boxes give a penalty.
        party.act("blesser", party.hero, type="letal")
    assert CHANGED in text_of(second.submit())


def test_a_secret_moves_nothing_in_a_players_form(party):
    url = f"{party.hero.get_absolute_url()}actions/donner/"
    before = Dialog(party.player, url).values["_seen"]
    party.act("pnj_creer", nom="Le Liftier")
    party.act("jet", party.hero, by=party.gm, secret=True, attribut="astuce", dice="5")
    assert Dialog(party.player, url).values["_seen"] == before


@pytest.mark.parametrize(("entered", "eaten"), [({}, 1), ({"rations": ["3"]}, 3)])
@pytest.mark.parametrize("redrawn", [False, True])
def test_the_journeys_end_follows_the_roll_unless_the_gm_chose(journey, entered, eaten, redrawn):
    dialog = Dialog(journey.gm, f"{journey.url}actions/arriver/")
    assert dialog.values["rations"] == ["2"]
    dialog.values |= entered
    if redrawn:
        assert CHANGED not in dialog.redraw().text
    journey.act("lancer", journey.hero, action=JOURNEY, dice="6 6")  # A 10+ saves one ration.
    assert CHANGED in text_of(dialog.submit())

    assert dialog.redraw().values["rations"] == [str(eaten)]
    assert dialog.submit().status_code == 200
    assert f": {eaten} ration" in Entry.objects.get(action="arriver").sentence.replace("\xa0", " ")


def test_an_action_that_has_become_impossible_gives_its_own_reason(journey):
    dialog = Dialog(journey.gm, f"{journey.url}actions/arriver/")
    journey.act("arriver")
    assert "Aucun voyage n’est en cours" in text_of(dialog.submit())


def test_a_long_text_is_not_carried_twice(party):
    dialog = Dialog(party.gm, f"{party.url}actions/murmurer/")
    text = "Le liftier ment. " * 100
    dialog.redraw(texte=text)
    assert dialog.ok
    assert "liftier" not in dialog.values["_seen"][0]
    assert CHANGED not in dialog.redraw(texte=text).text


@pytest.mark.parametrize("seen", ["x", "[]", '{"args": 3}'])
def test_a_damaged_digest_is_refused(party, seen):
    assert "Ce formulaire est abîmé" in text_of(night(party).submit(_seen=seen))


@pytest.mark.parametrize("game", GAMES)
def test_no_form_trips_while_nothing_changes(game):
    party = Party(game)
    party.act("pnj_creer", nom="Garde")
    gm, links = client_of(party.gm), {}
    sheet = party.hero.get_absolute_url()
    for page in (party.url, sheet):
        for link in re.findall(r'href="([^"]+)" data-dialog', text_of(gm.get(page, follow=True))):
            links[link.partition("/actions/")[2].partition("/")[0]] = html.unescape(link)
    dialogs = [Dialog(party.gm, link, gm) for link in links.values()]
    opened = [dialog for dialog in dialogs if dialog.ok]
    assert len(opened) >= 5
    for dialog in opened:
        assert CHANGED not in dialog.redraw().text, dialog.url
