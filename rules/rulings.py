"""Rulings: a game's typed settings, each with its default and its origin."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from rules.state import Id, Json, Line, Origin, Short, State
from rules.text import figure, listing, one_line, suggestion


@dataclass(frozen=True)
class Setting:
    id: str
    label: str
    group: str
    default: int | bool | str
    origin: Origin
    help: str
    low: int
    high: int
    choices: Mapping[str, str]
    unofficial: bool = False
    """It switches on content written for Tablée, which no book can confirm."""

    @property
    def confirmable(self) -> bool:
        return self.origin == "assumed" and not self.unofficial

    @property
    def fixed(self) -> bool:
        return len(self.choices) == 1

    def shown(self, value: int | bool | str) -> str:
        if isinstance(value, bool):
            return "Oui" if value else "Non"
        return figure(value) if isinstance(value, int) else self.choices.get(value, value) or "—"


def setting(
    default: int | bool | str,
    label: str,
    group: str,
    *,
    origin: Origin = "text",
    help: str = "",
    low: int = 0,
    high: int = 99,
    choices: Mapping[str, str] | None = None,
    unofficial: bool = False,
) -> Any:
    """Declare a ruling: a whole number, a switch, one of `choices`, or a short text."""
    extra: Json = {"group": group, "origin": origin, "choices": dict(choices or {})}
    extra |= {"low": low, "high": high, "unofficial": unofficial}
    limits: Json = {}
    if type(default) is int:
        limits = {"ge": low, "le": high}
    elif isinstance(default, str):
        limits = {"max_length": 120}
    return Field(default, title=label, description=help, json_schema_extra=extra, **limits)


def fixed_guess(label: str, reading: str, group: str) -> Any:
    """Declare a guess for which Tablée has no other reading. A GM can still confirm it."""
    return setting("usuel", label, group, origin="assumed", choices={"usuel": reading})


class Rulings(State):
    """Flat, so that a table stores only the lines that it changed."""

    confirmees: Annotated[tuple[Id, ...], Short, Field(title="Règles confirmées")] = ()
    """The guesses whose present value the GM has found in the book. It is not a setting."""
    entrees_confirmees: Annotated[tuple[Line, ...], Short, Field(title="Entrées confirmées")] = ()
    """The same for the catalogue's guesses, each as `<kind>.<id>`."""

    @field_validator("confirmees")
    @classmethod
    def _known_lines(cls, ids: tuple[str, ...]) -> tuple[str, ...]:
        settings = cls.settings()
        for id in ids:
            if id not in settings:
                raise ValueError(f"règle inconnue : « {id} ».{suggestion(id, settings)}")
        return tuple(id for id in settings if id in ids)

    @field_validator("*")
    @classmethod
    def _known_choice(cls, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str):
            return value
        choices = cls.settings()[info.field_name or ""].choices
        if choices and value not in choices:
            raise ValueError(f"« {one_line(value)} » n’est pas {listing(choices, 'ni')}")
        return one_line(value)

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        if cls not in _SETTINGS:
            _SETTINGS[cls] = {
                id: Setting(
                    id=id,
                    label=info.title or id,
                    default=info.default,
                    help=info.description or "",
                    **info.json_schema_extra,  # type: ignore[arg-type]
                )
                for id, info in cls.model_fields.items()
                if id not in Rulings.model_fields
            }
        return _SETTINGS[cls]

    def changed(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)

    def origin(self, id: str) -> Origin:
        """Where a line comes from; `house` once a table has moved it from its default.

        A guess that the GM has confirmed is the published game's, whatever its value.
        """
        line = self.settings()[id]
        if id in self.confirmees and line.confirmable:
            return "published"
        return line.origin if getattr(self, id) == line.default else "house"

    def joint_origin(self, *ids: str) -> Origin:
        """For a rule made of several lines: it is the book's only if they all are."""
        origins = {self.origin(id) for id in ids}
        order: tuple[Origin, ...] = ("house", "assumed", "published")
        return next((origin for origin in order if origin in origins), "text")


_SETTINGS: dict[type[Rulings], dict[str, Setting]] = {}


@dataclass(frozen=True)
class Preset:
    """A named reading of the rules. It sets the lines that any of the game's presets names."""

    label: str
    text: str = ""
    values: Mapping[str, int | bool | str] = field(default_factory=dict)
