"""The story of a `Party`, as its members read it."""

import html
import re

from sheets.characters.models import Character
from sheets.story.drafting import outline
from sheets.tables.models import Table
from tests.support.party import client_of, send, text_of


def note(party, text, by=None):
    response = send(client_of(by or party.gm), f"{party.url}actions/recit_noter/", texte=text)
    assert response.status_code == 200, text_of(response)


def drafted(party, number=1):
    return outline(Table.objects.get(pk=party.table.pk), number)


def open_sheet(character):
    Character.objects.filter(pk=character.pk).update(shared=True)


def read(user, url):
    return html.unescape(text_of(client_of(user).get(url, follow=True)))


def previously(user, url):
    """The text of each « Précédemment… » on that page."""
    return re.findall(r'<b>Précédemment…</b>\s*<span class="cap">(.*?)</span>', read(user, url))
