"""The trial character: a table in memory, kept in `Project.trial` and in no journal."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from rules import engine
from rules.blocks import budgeting, writing
from rules.blocks.hooks import WithBlocks
from rules.blocks.reader import Reader
from rules.common import dismissals
from rules.dice import Dice
from rules.draft import Actor, Draft
from rules.engine import asking
from rules.engine.world import MemoryWorld
from rules.errors import Refusal
from rules.records import Record, Sheet, TableState
from rules.rolls import Prompt, Roll
from rules.scene import Scene
from sheets.access.seats import Seat
from sheets.common.games import GameConfig, packages
from sheets.play.dock import ShownPrompt, ShownRoll
from sheets.workshop.models import Project

NAME = "Alix"
SUBJECT, _TABLE = "essai", "table"
_ROLLS = 5
_USUAL_TOP = 5
"""What chance gives at most to a number that has no maximum."""


class _World(MemoryWorld):
    def character(self, id: str) -> None:
        """No row stands behind its sheet."""


class Trial(Seat):
    """It stands in for a seat, so that the dialogs of a real sheet serve as they are."""

    def __init__(self, project: Project, game: WithBlocks) -> None:
        super().__init__(project.author, None, None, is_gm=True)
        self.project, self.game = project, game
        self.memory = _World(_TABLE)
        self._start("play")
        stored = project.trial
        for name, kind in self._kinds.items():
            # A roll's offers may be those of a draft that has since changed.
            if kind in (Roll, Prompt) and stored.get("revision") != project.revision:
                continue
            for id, data in stored.get(name, {}).items():
                with suppress(Refusal):
                    self.put(id, kind.parse(data))

    @property
    def app(self) -> GameConfig:
        return packages()[self.game.package].playing(SUBJECT, self.game)

    @property
    def place(self) -> Any:
        return self

    def get_absolute_url(self) -> str:
        return f"{self.project.get_absolute_url()}essai/"

    @property
    def actions_url(self) -> str:
        return f"{self.get_absolute_url()}actions/"

    @cached_property
    def world(self) -> Any:
        return self.memory

    def draft(self, dice: Dice | None = None) -> Draft:
        return Draft(self.game, self.memory, Actor(NAME, is_gm=True, plays_subject=True), dice)

    @cached_property
    def scene(self) -> Scene[Any, Any]:
        return Scene(self.draft(), SUBJECT)

    @cached_property
    def reader(self) -> Reader:
        return Reader.of(self.scene)

    def put(self, id: str, record: Record) -> None:
        self.memory.records[record.record_kind, id] = record

    @property
    def _kinds(self) -> dict[str, type[Record]]:
        return {"sheet": self.game.sheet, "table": TableState, "rolls": Roll, "prompts": Prompt}

    def _start(self, stage: str) -> None:
        """With a second, blank sheet, for the rolls that have a target."""
        blank: Sheet = self.game.new_sheet(self.game.book())
        self.memory.records.clear()
        self.put(_TABLE, TableState())
        self.put(SUBJECT, blank.but(name=NAME, stage=stage))
        self.put("cible", blank.but(name="Cible d’essai", stage="play"))

    # Changing it

    def perform(self, intent: engine.Intent, dice: Dice | None) -> engine.Result:
        result = engine.run(self.draft(dice or Dice()), intent)
        self._keep(result)
        return result

    def draw_at_random(self) -> None:
        """As « Au hasard » does at creation. What no budget covers gets a value too."""
        self._start("creation")
        scene: Scene[Any, Any] = Scene(self.draft(Dice()), SUBJECT)
        self.game.complete(scene)
        for field in self.game.definition.fields:
            with suppress(Refusal):
                _fill(scene, field)
        scene.update(stage="play", name=NAME)
        with suppress(Refusal):
            self.game.start_play(scene)
        _unpin(scene)
        self._keep(engine.conclude(scene.draft, "", "creation"))

    def _keep(self, result: engine.Result) -> None:
        for row in result.rows:
            # Last in its collection, which makes a revised roll the latest.
            self.memory.records.pop((row.change.kind, row.change.id), None)
            if row.state is not None:
                self.put(row.change.id, row.state)
        stored: dict[str, Any] = {}
        for name, kind in self._kinds.items():
            records = list(self.memory.all(kind).items())[-_ROLLS:]
            stored[name] = {id: record.dump() for id, record in records}
        latest = result.roll or self.project.trial.get("latest", "")
        self.project.trial = stored | {"revision": self.project.revision, "latest": latest}
        self.project.save(update_fields=["trial"])

    # Its dock

    def last_roll(self) -> ShownRoll | None:
        id = self.project.trial.get("latest", "")
        roll = self.memory.get(Roll, id)
        if roll is None:
            return None
        return ShownRoll(id, roll, self.project.changed, True, True, "")

    def prompts(self) -> list[ShownPrompt]:
        found = []
        for id, prompt in reversed(self.memory.all(Prompt).items()):
            offers = tuple(asking.open_offers(self.draft(), prompt).items())
            if prompt.character == SUBJECT and (offers or not prompt.offers):
                label = dismissals.label(self.game, prompt)
                found.append(ShownPrompt(id, prompt, self.actions_url, "", offers, label))
        return found


def _unpin(scene: Scene[Any, Any]) -> None:
    """A tracker that is at its start goes on following it, as the author changes that start."""
    stored = dict(scene.sheet.block_trackers)
    scene.update(block_trackers={})
    reader = Reader.of(scene)
    for tracked in map(reader.thing, reader.definition.trackers):
        with suppress(Refusal):
            if tracked.counted and stored.get(tracked.id) == tracked.points():
                del stored[tracked.id]
    scene.update(block_trackers=stored)


def _fill(scene: Scene[Any, Any], field: Any) -> None:
    reader = Reader.of(scene)
    filled = reader.thing(field)
    if filled.stored is not None or field.start or list(budgeting.covering(reader, filled)):
        return
    if field.kind == "choice" and filled.chosen.options:
        writing.store(scene, filled, scene.dice.pick(list(filled.chosen.options)).id)
    elif field.kind in ("number", "dots", "die"):
        low, high = filled.low(), filled.high()
        if field.kind == "number" and not field.max:
            high = max(low, 0) + _USUAL_TOP
        points = scene.dice.pick(list(range(low, max(low, min(high, low + 100)) + 1)))
        writing.store(scene, filled, writing.as_cell(filled, points))
