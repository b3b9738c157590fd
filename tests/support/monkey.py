"""Plays any game without knowing it: taps what its pages offer, and fills in its forms."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

from rules import engine, forms
from rules.errors import Refusal
from sheets.access.seats import load_character, load_table
from tests.support.party import client_of, fetch, send

_CONTROL = re.compile(r'(?:formaction|href)="(/[^"]*/actions/[^"]+)"( data-dialog)?')
_ACTION = re.compile(r"/(personnages|tables)/(\w+)/(?:pnj/(\w+)/)?actions/(\w+)/")


def controls_of(client, page):
    """By action, the address of each control, and whether it opens a dialog."""
    controls = {}
    for url, opens in _CONTROL.findall(client.get(page, follow=True).content.decode()):
        controls.setdefault(_ACTION.match(url)[4], []).append((html.unescape(url), opens))
    return controls


class Monkey:
    def __init__(self, party, random, words=("Lanterne", "Corde")):
        self.party, self.random, self.words = party, random, words
        self.gm = client_of(party.gm)
        self.pages = [(self.gm, party.url)]
        for character in (party.hero, party.ally):
            client, url = client_of(character.owner), character.get_absolute_url()
            self.pages += [(client, url), (self.gm, url)]
            self.pages += [(client, f"{url}{tab.id}/") for tab in party.app.tabs]

    def tap(self):
        """One control of one page. Whatever the rules answer, it must be an orderly answer."""
        client, page = self.random.choice(self.pages)
        controls = controls_of(client, page)
        if not controls:
            return None
        url, opens = self.random.choice(controls[self.random.choice(sorted(controls))])
        data = {}
        if opens:
            assert fetch(client, url).status_code in (200, 422), url
            data = self.fill(client.user, url)
            url = urlsplit(url).path
            assert fetch(client, url, **data).status_code in (200, 422), (url, data)
        response = send(client, url, page, **data)
        assert response.status_code in (200, 422), (url, data)
        return response

    def fill(self, user, url):
        scope, id, npc, name = _ACTION.match(url).groups()
        seat = load_table(user, id) if scope == "tables" else load_character(user, id)
        subject = (npc or "") if scope == "tables" else id
        data = dict(parse_qsl(urlsplit(url).query))
        filled = set()
        for _ in range(3):  # A choice may bring up other fields.
            args = {key: value for key, value in data.items() if not key.startswith("_")}
            intent = engine.Intent(
                name, subject, args, data.get("_prompt", ""), int(data.get("_offer", 0))
            )
            try:
                form, _args = engine.ask(seat.draft(), intent)
            except Refusal:
                break
            for part in form.parts:
                if isinstance(part, forms.Field) and part.name not in filled:
                    filled.add(part.name)
                    data |= self._value(part)
            if form.buttons:
                data |= self.random.choice(form.buttons).args
        return data

    def _value(self, part):
        pick = self.random.choice
        if isinstance(part, forms.Number):
            low = max(part.low, min(0, part.high))
            return {part.name: self.random.randint(low, min(part.high, low + 3))}
        if isinstance(part, forms.Toggle):
            return {part.name: pick((0, 0, 1))}
        if isinstance(part, forms.Text):
            return {part.name: pick(self.words)}
        if isinstance(part, forms.Choice) and part.options:
            return {part.name: pick(part.options).value}
        if isinstance(part, forms.Checks):
            return {part.name: [one.value for one in part.options if pick((0, 1))] or ""}
        return {}
