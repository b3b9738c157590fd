"""A character that is not yet stored, drawn by the templates of its own sheet."""

import hashlib
import json
import re
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from rules.book import Book
from rules.catalogue import Entry, Kind
from rules.content.described import Described, Reference
from rules.draft import Draft, new_id
from rules.engine.references import house_in_use
from rules.engine.switched_entries import follow_arrivals
from rules.engine.world import MemoryWorld
from rules.files.character import CharacterFile
from rules.files.clashes import Clash
from rules.scene import Scene
from sheets.access.seats import Seat
from sheets.characters.models import Character
from sheets.common.games import SHEET, GameConfig, Tab, packages
from sheets.exchange import characters
from sheets.play.pages import Portrayal

_ID = re.compile(r'(?<=\s)(id|for|aria-labelledby|aria-describedby|aria-controls)="')


class Preview:
    """The character as it would stand, under its table's rulings if it joins one."""

    def __init__(self, file: CharacterFile, seat: Seat | None, role: str) -> None:
        self.file, self.at_table = file, seat is not None
        draft = seat.draft() if seat else Draft(file.game, MemoryWorld())
        self.scene: Scene[Any, Any] = Scene(draft, new_id())
        self.scene.put(self.scene.id, characters.cast_as(file.sheet, role))
        follow_arrivals(draft)
        self.app: GameConfig = seat.app if seat else _app_of(file)
        self.pc = Portrayal(Character(pk=self.scene.id, game=self.app.label), self.scene, self.app)

    @property
    def other_rulings(self) -> bool:
        return bool(self.scene.book.rulings != self.file.book.rulings)

    @cached_property
    def _reference(self) -> Reference:
        return Reference(self.scene.game, self.scene.book)

    def house(self) -> list[tuple[Kind[Entry], Described]]:
        """The house entries that it uses, and those that it only carries."""
        catalogue, sheet = self.scene.book.catalogue, self.scene.sheet
        found = []
        for kind_id, id in house_in_use(sheet, catalogue, [copy.key for copy in sheet.house]):
            kind = catalogue.kind(kind_id)
            found.append((kind, self._reference.describe(catalogue.get(kind, id))))
        return found

    def versions(self, clash: Clash, own: Book[Any]) -> tuple[Described, Described]:
        """The table's entry and the file's, field by field. `own` is the file's book."""
        theirs = Described(clash.tables, self._reference.fields(clash.tables))
        return theirs, Described(clash.own, Reference(self.file.game, own).fields(clash.own))

    def rulings(self) -> list[tuple[str, object]]:
        """A lone character's own, where they differ from the game's."""
        rulings, found = self.scene.book.rulings, []
        for id, line in rulings.settings().items():
            value = getattr(rulings, id)
            if value != line.default and not self.at_table:
                if isinstance(value, bool):
                    value = "oui" if value else "non"
                found.append((line.label, (line.choices or {}).get(value, value)))
        return found

    def digest(self) -> str:
        """Of all that its table puts into what is shown."""
        catalogue = self.scene.book.catalogue
        used = [catalogue.house[key].dump() for key in house_in_use(self.scene.sheet, catalogue)]
        return digest([self.scene.book.rulings.changed(), used, self.app.definition])

    def sheet(self) -> SafeString:
        return self._drawn(SHEET)

    def other_tabs(self) -> list[tuple[Tab, SafeString]]:
        tabs = [tab for tab in self.pc.tabs if tab in self.app.tabs and tab != SHEET]
        return [(tab, self._drawn(tab)) for tab in tabs]

    def _drawn(self, tab: Tab) -> SafeString:
        context = self.pc.context(tab.id) | {
            "page": tab.id,
            "editable": False,
            "help_url": "",
            "frame": "exchange/_frameless.html",
            "tab_template": self.app.template(tab.id),
        }
        html = render_to_string("exchange/_sheet.html", context)
        # Several sheets share the page. A user's own quotes are escaped, so they cannot match.
        return mark_safe(_ID.sub(rf'\1="{self.scene.id}-{tab.id}-', html))


def _app_of(file: CharacterFile) -> GameConfig:
    """Without storing its definition, as importing will."""
    app = packages()[file.game.package]
    return app.playing("", file.game) if file.game.definition else app


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:24]
