"""Declaring actions: named functions of a scene and of parsed arguments."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_origin, get_type_hints

from pydantic import Field

from rules.errors import Refusal
from rules.forms import Form
from rules.state import Int, Json, State
from rules.text import one_line, shorten

Topic = Literal[
    "compteur",
    "jet",
    "action",
    "fiche",
    "progression",
    "creation",
    "temps",
    "table",
    "message",
    "recit",
]
TOPICS: dict[str, str] = {
    "compteur": "Compteurs",
    "jet": "Jets",
    "action": "Actions",
    "fiche": "Fiche",
    "progression": "Progression",
    "creation": "Création",
    "temps": "Temps",
    "table": "Table",
    "message": "Messages",
    "recit": "Événements notés",
}


class Args(State):
    """An action's arguments. Those of an action with a form all have defaults."""

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> "Args":
        """Parse a form's values, where any name may come once or several times."""
        data: Json = {}
        for name, value in raw.items():
            field = cls.model_fields.get(name)
            if field and get_origin(field.annotation) is tuple:
                items = value if isinstance(value, list | tuple) else [value]
                data[name] = [item for item in items if item != ""]
            else:
                data[name] = value[-1] if isinstance(value, list) and value else value
        return cls.parse(data)


class Shift(Args):
    """A tap on a tracker's stepper."""

    de: Annotated[Int, Field(title="Variation", ge=-99, le=99)]


@dataclass(frozen=True)
class Action:
    name: str
    run: Callable[[Any, Any], str]
    args: type[Args]
    form: Callable[[Any, Any], Form] | None
    on: Literal["sheet", "npc", "table"]
    who: Literal["player", "gm", "offer", "member"]
    stage: Literal["creation", "play", "any"]
    topic: Topic
    group: str
    declines: bool = False
    applies: Callable[[Any, Any], bool] | None = None
    wounds: bool = False


F = TypeVar("F", bound=Callable[[Any, Any], str])
_FROM_BLOCKS = ("bloc_", "pnj_jet_", "pnj_action_", "demander_jet_")
"""A definition's actions, which a page opened before a change of version may still offer."""


class Actions:
    def __init__(self, *parts: Iterable[Action]) -> None:
        self._actions: dict[str, Action] = {}
        for part in parts:
            for action in part:
                self._register(action)

    def add(
        self,
        name: str,
        *,
        form: Callable[[Any, Any], Form] | None = None,
        on: Literal["sheet", "npc", "table"] = "sheet",
        who: Literal["player", "gm", "offer", "member"] = "player",
        stage: Literal["creation", "play", "any"] = "play",
        topic: Topic = "action",
        group: str = "",
        declines: bool = False,
        applies: Callable[[Any, Any], bool] | None = None,
        wounds: bool = False,
    ) -> Callable[[F], F]:
        """Register `run(scene, args) -> sentence`, which raises `Refusal` to change nothing.

        `who`: `player` is the owner or the GM; `gm` is also the owner of a lone character; `offer`
        is reached only through a prompt. Actions on the table or on an NPC are the GM's,
        except one on the table that is open to any `member`.
        `group` is the label under which the GM may apply the action to several characters.

        As a prompt's offer, an action that `declines` is the way to say no. One is shown only
        while `applies(scene, args)`, and a prompt with nothing left to accept is withdrawn.
        A change to another player's trackers does not check it again: see `asking.concerned`.
        A one-tap offer that `wounds` is previewed, so that its button can warn of a death.
        """

        def register(run: F) -> F:
            args = get_type_hints(run)["args"]
            self._register(
                Action(
                    name, run, args, form, on, who, stage, topic, group, declines, applies, wounds
                )
            )
            return run

        return register

    def _register(self, action: Action) -> None:
        if self._actions.setdefault(action.name, action) is not action:
            raise ValueError(f"Two actions are named {action.name}")

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions.values())

    def __contains__(self, name: str) -> bool:
        return name in self._actions

    def __getitem__(self, name: str) -> Action:
        if name not in self._actions and name.startswith(_FROM_BLOCKS):
            raise Refusal("Ce bouton n’existe pas, ou plus, dans cette version du jeu.")
        if name not in self._actions:
            raise Refusal(f"Action inconnue : « {shorten(one_line(name))} ».")
        return self._actions[name]
