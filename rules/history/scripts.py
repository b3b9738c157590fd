"""What an entry keeps of its action, in order to be played again."""

import json
import secrets
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from pydantic_core import to_jsonable_python

from rules import engine
from rules.dice import RecordedDice
from rules.draft import Actor, Draft, seeded_ids
from rules.engine.results import Result
from rules.engine.world import World
from rules.history.watching import Watched

if TYPE_CHECKING:
    from rules.game import AnyGame


@dataclass(frozen=True)
class Script:
    intent: engine.Intent
    by_gm: bool = False
    plays_subject: bool = False
    seed: str = ""
    thrown: tuple[tuple[int, int], ...] = ()
    picked: tuple[tuple[int, int], ...] = ()
    typed: bool = False
    read: tuple[str, ...] = ()

    def play(self, game: "AnyGame", world: World) -> Result:
        """May raise `Refusal`, or `NeedsDice` where this world calls for other dice."""
        dice = RecordedDice(self.thrown, self.picked, self.typed)
        draft = Draft(game, world, Actor("", self.by_gm, self.plays_subject), dice)
        with seeded_ids(self.seed):
            return engine.run(draft, self.intent)

    def dump(self) -> str:
        """JSON, without the values that are at their default."""
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        given["intent"] = {name: value for name, value in vars(self.intent).items() if value}
        kept = {name: value for name, value in given.items() if value}
        return json.dumps(to_jsonable_python(kept), separators=(",", ":"))

    @classmethod
    def parse(cls, text: str) -> "Script":
        given = json.loads(text)
        return cls(**{**given, "intent": engine.Intent(**given["intent"])})

    def asks(self, intent: engine.Intent) -> bool:
        """Whether it was written for that very intent."""
        mine, other = (json.loads(Script(one).dump()) for one in (self.intent, intent))
        return bool(mine == other)


def new_seed() -> str:
    return secrets.token_urlsafe(12)


def record(draft: Draft, intent: engine.Intent) -> tuple[Result, Script]:
    """Run an intent, and note what it read and what chance brought to it."""
    dice, actor, seed = draft.dice, draft.actor, new_seed()
    thrown, picked = len(dice.thrown), len(dice.picked)
    watched = Watched(draft.world)
    draft.world = watched
    try:
        with seeded_ids(seed):
            result = engine.run(draft, intent)
    finally:
        draft.world = watched.world
    script = Script(
        intent=intent,
        by_gm=actor.is_gm,
        plays_subject=actor.plays_subject,
        seed=seed,
        thrown=tuple(dice.thrown[thrown:]),
        picked=tuple(dice.picked[picked:]),
        typed=dice.typed,
        read=tuple(sorted(watched.read)),
    )
    return result, script
