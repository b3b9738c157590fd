"""The demo: one playable table per game, made through the same writes as real play."""

import random
from typing import Any

from django.db import transaction

from rules.dice import Dice, TypedDice
from rules.draft import new_id
from rules.engine import Intent
from rules.files import character as character_file
from rules.records import Npc
from sheets.access.seats import Seat, load_character, load_table
from sheets.accounts.models import User
from sheets.characters.models import Note
from sheets.common.games import GameConfig, shelf
from sheets.demo import pages
from sheets.journal.arrivals import add_character, open_table
from sheets.journal.perform import perform
from sheets.play import notes
from sheets.storage.locks import lock_user
from sheets.tables.models import Membership

GM, PLAYERS = "Camille", ("Léa", "Max", "Inès", "Tom")


def username(name: str) -> str:
    return f"#demo-{name.lower()}"


def demo_user(name: str) -> User:
    """With no password, so that only a demo link opens it."""
    defaults = {"name": name, "password": "!"}
    return User.objects.get_or_create(username=username(name), defaults=defaults)[0]


class Demo:
    """What a game's `demo.seed` works with: `open` first, then up to four `add`, then `act`."""

    def __init__(self, app: GameConfig) -> None:
        self.app, self.gm = app, demo_user(GM)
        self.table = ""
        self._owners: dict[str, User] = {}
        self._random = random.Random(app.key)

    def open(self, name: str) -> None:
        self.table = open_table(self.gm, self.app, name).pk

    def add(
        self, name: str, sheet: dict[str, Any], note: str = "", blocks: dict[str, Any] | None = None
    ) -> str:
        """A player's character from a draft's choices; chance completes it, and it enters play."""
        owner = demo_user(PLAYERS[len(self._owners)])
        Membership.objects.create(table_id=self.table, user=owner)
        file: dict[str, Any] = {"format": character_file.FORMAT, "version": 1}
        file |= {"game": self.app.key, "name": name}
        rulings = load_table(self.gm, self.table).place.rulings
        file |= {"sheet": sheet, "blocks": blocks or {}, "rulings": rulings}
        draft = character_file.parse(file).sheet
        id = add_character(owner, self.app, draft, table=self.table).pk
        self._owners[id] = owner
        scene = load_character(owner, id).scene
        if scene.game.open_problems(scene.sheet, scene.book):
            self.act("completer", id)
        self.act("terminer", id)
        if note:
            written = notes.blank(Note.SHEET, id)
            written.text = note
            written.save()
        return id

    def add_npc(self, name: str, **args: Any) -> str:
        self.act("pnj_creer", nom=name, **args)
        npcs = load_table(self.gm, self.table).scene.all(Npc)
        return next(id for id, npc in npcs.items() if npc.name == name)

    def add_acquaintance(self, name: str, line: str, side: str = "neutre", **args: Any) -> str:
        """An NPC that the players have met, and that is off stage."""
        return self.add_npc(name, reserve=True, visible=True, ligne=line, camp=side, **args)

    def add_encounter(self, name: str, shown: list[str], hidden: list[str]) -> None:
        self.act("rencontre_preparer", nom=name, qui=shown + hidden, caches=hidden)

    def act(
        self, action: str, subject: str = "", /, *, gm: bool = False, dice: str = "", **args: Any
    ) -> None:
        def locate() -> Seat:
            if subject not in self._owners:
                return load_table(self.gm, self.table)
            return load_character(self.gm if gm else self._owners[subject], subject)

        source = TypedDice(dice) if dice else Dice(self._random)
        perform(locate, Intent(action, subject, args), new_id(), source)


def seed() -> None:
    for app in shelf().values():
        with transaction.atomic():
            lock_user(demo_user(GM).pk)  # The régie's button may be pressed twice.
            seats = Membership.objects.filter(user=demo_user(GM), table__game=app.label)
            if app.definition:
                seats = seats.filter(table__definition=app.definition)
            if not seats.exists():
                demo = Demo(app)
                app.seed(demo)
                pages.seed(load_table(demo.gm, demo.table))
