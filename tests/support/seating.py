"""Guests, removals and links, as the people at a table go about them."""

import html
import re

from django.test import Client

from sheets.accounts.models import User
from sheets.characters.models import Character
from tests.support.party import client_of, send


def invitation(party):
    return party.table.invitations.get().get_absolute_url()


def seat_guest(party, name="Paul"):
    """The guest's phone."""
    phone = Client()
    assert phone.post(invitation(party), {"name": name}).status_code == 302
    phone.user = User.objects.get(pk=phone.session["_auth_user_id"])
    return phone


def manage(party, user, what, by=None):
    return send(client_of(by or party.gm), f"{party.url}membres/{user.pk}/{what}/")


def row(character):
    return Character.with_deleted.get(pk=character.pk)


def button(response, label):
    """The address behind the first button of that label."""
    buttons = re.findall(
        r'<button[^>]*formaction="([^"]*)"[^>]*>(.*?)</button>', response.text, re.S
    )
    for url, content in buttons:
        if label in re.sub(r"<[^>]*>", "", content):
            return html.unescape(url)
    raise AssertionError(f"No button « {label} ».")
