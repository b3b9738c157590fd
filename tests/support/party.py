"""A table in the database, with a GM, two players and an outsider."""

from django.test import Client

from rules.dice import TypedDice
from rules.draft import new_id
from rules.engine import Intent
from rules.files import character
from rules.rolls import Prompt
from sheets.access.seats import load_character, load_table
from sheets.accounts.models import User
from sheets.common.games import shelf
from sheets.journal.arrivals import add_character, open_table
from sheets.journal.perform import perform
from sheets.journal.undo import undo
from sheets.tables.models import Membership
from tests.support.simulation import example

PASSWORD = "trois-lanternes"


def make_user(name):
    user = User.objects.create_user(f"{name} {new_id()}", PASSWORD)
    user.name = name
    user.save()
    return user


def client_of(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    client.user = user
    return client


def send(client, url, page="", **data):
    """Post an intent as the page's queue does."""
    headers = {"X-Tablee-User": client.user.pk, "X-Tablee-Page": page}
    return client.post(url, {"_key": new_id(), **data}, headers=headers)


def fetch(client, url, **query):
    """Get a fragment or a dialog as the page's script does."""
    return client.get(url, query, headers={"X-Tablee-User": client.user.pk})


def text_of(response):
    return response.content.decode().replace("\u00a0", " ")


class Party:
    """`hero` is `player`'s character and `ally` is `fellow`'s; both are the game's example."""

    def __init__(self, game):
        self.app = shelf()[game]
        self.gm, self.player = make_user("Camille"), make_user("Léa")
        self.fellow, self.outsider = make_user("Max"), make_user("Zoé")
        self.table = open_table(self.gm, self.app, "Les Chambres froides")
        self.url = self.table.get_absolute_url()
        self.hero = self.add(self.player)
        self.ally = self.add(self.fellow, "Idris Valmont")

    def add(self, owner, name=None, *, stage="play", seated=True, **fields):
        data = example(self.app.key) | {"stage": stage}
        data |= {"name": name or data["name"], "sheet": data["sheet"] | fields}
        if seated:
            Membership.objects.get_or_create(table=self.table, user=owner)
        sheet = character.parse(data).sheet
        return add_character(owner, self.app, sheet, table=self.table.pk if seated else "")

    def act(self, action, subject=None, /, *, by=None, dice=None, key=None, secret=False, **args):
        """On a character, as its owner; or on the table or an NPC's id, as the GM."""
        id = getattr(subject, "pk", subject or "")
        return self._perform(Intent(action, id, args, secret=secret), subject, by, dice, key)

    def _perform(self, intent, subject, by, dice, key):
        user = by or getattr(subject, "owner", None) or self.gm

        def locate():
            if hasattr(subject, "pk"):
                return load_character(user, intent.subject, "edit")
            return load_table(user, self.table.pk, gm=True)

        return perform(locate, intent, key or new_id(), TypedDice(dice) if dice else None).entry

    def prompts(self, subject=None):
        """The open prompts of a character, or the table's own, oldest first."""
        found = self.scene().all(Prompt)
        return {id: one for id, one in found.items() if one.character == getattr(subject, "pk", "")}

    def answer(self, subject, label, /, *, by=None, dice=None, **args):
        """Tap the newest offer whose label contains `label`. No subject is the table."""
        for id, prompt in reversed(self.prompts(subject).items()):
            for index, offer in enumerate(prompt.offers):
                if label in offer.label:
                    intent = Intent(offer.action, prompt.character, args, id, index)
                    user = by or (self.gm if prompt.gm_only else None)
                    return self._perform(intent, subject, user, dice, None)
        raise AssertionError(f"No offer {label!r} in {list(self.prompts(subject).values())}")

    def undo(self, entry, by=None):
        return undo(by or self.gm, entry.ref, new_id()).entry

    def scene(self, subject=None):
        if subject is None:
            return load_table(self.gm, self.table.pk).scene
        return load_character(subject.owner or self.gm, subject.pk).scene

    def sheet(self, subject):
        return self.scene(subject).sheet
