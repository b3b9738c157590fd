"""The context that every page of a sheet starts from."""

from functools import cached_property
from typing import Any

from django.utils.functional import SimpleLazyObject

from rules.book import Book
from rules.common.mending import Anomalies
from rules.game import AnyGame
from rules.records import Sheet
from rules.scene import Scene
from rules.values import Alert, Gauge, Problem, Value
from sheets.access.seats import Seat
from sheets.characters.faces import Face, character_face
from sheets.characters.models import Character
from sheets.common.addresses import address
from sheets.common.games import JOURNAL, PLAY, SHEET, GameConfig, Tab
from sheets.journal import departures, replies
from sheets.play import dock, moves, notes, turns
from sheets.play.pile import Pile
from sheets.tables.models import Departure


def help_url(game: AnyGame, home: str) -> str:
    """A term's address, less the term. Empty for a game that has no guide."""
    if not game.guide.lessons:
        return ""
    return f"{home}aide/?terme="


class Portrayal:
    """A character as the rules read it, worked out on demand. Templates know it as `pc`."""

    def __init__(
        self, character: Character, scene: Scene[Any, Any], app: GameConfig | None = None
    ) -> None:
        self.character, self.scene = character, scene
        self.app: GameConfig = app or character.app
        self.game = scene.game
        self.sheet: Sheet = scene.sheet
        self.book: Book[Any] = scene.book

    @cached_property
    def url(self) -> str:
        return self.character.get_absolute_url()

    @cached_property
    def actions_url(self) -> str:
        return f"{self.url}actions/"

    @cached_property
    def subtitle(self) -> str:
        return self.game.subtitle(self.sheet, self.book)

    @cached_property
    def face(self) -> Face:
        return character_face(self.character)

    @cached_property
    def aura(self) -> str:
        return self.game.tactics.aura(self.scene)

    @cached_property
    def derived(self) -> dict[str, Value]:
        return self.game.derived_at_table(self.scene)

    @property
    def totals(self) -> dict[str, int]:
        return {id: value.total for id, value in self.derived.items()}

    @cached_property
    def gauges(self) -> list[Gauge]:
        return self.game.gauges(self.sheet, self.book)

    @cached_property
    def alerts(self) -> list[Alert]:
        return self.game.alerts(self.scene)

    @cached_property
    def anomalies(self) -> Anomalies | None:
        return Anomalies.of(self.scene)

    @cached_property
    def problems(self) -> list[Problem]:
        return self.game.open_problems(self.sheet, self.book)

    @property
    def problem_keys(self) -> list[str]:
        return [problem.key for problem in self.problems]

    @cached_property
    def adjustable(self) -> dict[str, Value]:
        return self.game.adjustable(self.sheet, self.book)

    @cached_property
    def adjustable_ids(self) -> list[str]:
        return list(self.adjustable)

    @property
    def tabs(self) -> list[Tab]:
        own = [tab for tab in self.app.tabs if self.sheet.stage == "play" or tab.id == SHEET.id]
        return [*own, JOURNAL]

    def context(self, page: str) -> dict[str, Any]:
        own = {"pc": self, "sheet": self.sheet, "actions_url": self.actions_url, "game": self.game}
        own |= {"character_id": self.character.pk, "rulings": self.book.rulings}
        own["target_labels"] = self.game.target_labels(self.book)
        own["help_url"] = help_url(self.game, self.url)
        if self.game.definition and self.game.definition.extends:
            # Imported here, since a server that has only built-in games need not load blocks.
            from sheets.characters import blocks

            added = own["added"] = blocks.added(page, self.scene)
            if added.get("alerts"):
                # They are shown with the blocks, since only some games' pages read these.
                self.alerts = [one for one in self.alerts if one not in added["alerts"]]
        return own | self.app.context(page, self.scene)


def _removal(seat: Seat) -> Departure | None:
    if seat.table is not None:
        return None
    return departures.removal_of(seat.subject)


def _same_slip(seat: Seat) -> bool:
    """Whether this request has left the latest roll's slip as it was."""
    if seat.app.optional_template("_slip"):
        return bool(seat.tapped)  # The game's own buttons may read the rest of the sheet.
    return seat.just_edited


def _fight(seat: Seat, page: str) -> dict[str, Any]:
    unchanged = turns.is_unchanged(seat)
    # The order first: it loads every NPC, which spares the moves a query.
    order = None if unchanged else turns.turns_of(seat)
    hand = moves.Hand(seat) if page == PLAY.id and turns.is_acting(seat) else None
    return {
        "turns": order,
        "hand": hand,
        "order_unchanged": unchanged,
        "moves_unchanged": unchanged and hand is not None and hand.is_unchanged(),
        "watch_url": turns.watch_url(seat),
    }


def sheet_context(seat: Seat, page: str) -> dict[str, Any]:
    character = seat.subject
    if seat.table and seat.table.round and not seat.tapped:
        seat.scene.everyone()  # The order needs them all, and this sheet then takes no query.
    pc = Portrayal(character, seat.scene)
    # An edit can open or close the offers of a prompt, so a dock that has one is always drawn.
    prompts = SimpleLazyObject(lambda: dock.open_prompts(seat))
    dock_unchanged = page == PLAY.id and _same_slip(seat) and not prompts
    return {
        "seat": seat,
        "light": page in (tab.id for tab in pc.tabs),
        "table": seat.table,
        "removal": SimpleLazyObject(lambda: _removal(seat)),
        "page": page,
        "tapped": seat.tapped,
        "arbiter": seat.is_arbiter,
        "editable": seat.can_edit and character.stage != "retired",
        "stream": address("character-stream", character.pk),
        "reference_url": f"{pc.url}reference/",
        "rules_url": f"{pc.url}regles/",
        "slip_actions": seat.app.optional_template("_slip"),
        "notes": SimpleLazyObject(lambda: notes.shown(seat)),
        "last_roll": None if dock_unchanged else dock.latest_roll(seat, page),
        "replies": SimpleLazyObject(lambda: replies.unread(seat)),
        "prompts": prompts,
        "pile": SimpleLazyObject(lambda: Pile.of(prompts)),
        "feed_url": address("character-feed", character.pk),
        "dock_unchanged": dock_unchanged,
        **_fight(seat, page),
    } | pc.context(page)
