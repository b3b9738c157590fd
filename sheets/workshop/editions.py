"""The versions to which a table or a lone character can move, and what a move would do."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q

from rules.errors import Refusal
from rules.versions import differences, effects
from sheets.access.games import carried
from sheets.access.seats import Seat
from sheets.common.games import GameConfig, shelf
from sheets.journal.versions import change_version, under
from sheets.tables.definitions import app_of
from sheets.workshop.models import Version


@dataclass(frozen=True)
class Edition:
    """A version as its reader knows it, whoever published it."""

    game: str
    definition: str
    label: str
    note: str = ""
    published: datetime | None = None

    @property
    def key(self) -> str:
        return self.definition or self.game

    @property
    def app(self) -> GameConfig:
        return app_of(self.game, self.definition)


def of_version(game: str, version: Version, name: str) -> Edition:
    label = f"{name}, version {version.number}"
    return Edition(game, version.definition_id, label, version.note, version.created)


def named(seat: Seat, definition: str) -> Edition:
    """Its number and its note are told only where the reader, or one of their GMs, published it."""
    game = seat.app.label
    app = app_of(game, definition)
    if app.rules.definition is None:
        return Edition(game, "", f"{app.rules.name}, sans ajouts")
    name = app.rules.definition.name
    if definition in shelf():
        return Edition(game, definition, f"{name}, version fournie avec Tablée")
    known = Q(project__author=seat.user)
    if seat.table:
        known |= Q(project__author__in=seat.table.memberships.filter(is_gm=True).values("user"))
    version = Version.objects.filter(known, definition=definition).order_by("-created").first()
    if version:
        return of_version(game, version, name)
    return Edition(game, definition, f"{name}, version {definition[:6]}")


def current(seat: Seat) -> Edition:
    return named(seat, seat.app.definition)


def previous(seat: Seat) -> Edition | None:
    """What the table played until its last move."""
    formers = seat.place.former_games.exclude(definition=seat.app.definition)
    former = formers.order_by("-left").first()
    return named(seat, former.definition) if former else None


def within_reach(seat: Seat) -> dict[str, Edition]:
    """By key, every version of the seat's game that its user may read."""
    found: dict[str, Edition] = {}
    for edition in _published(seat):
        found.setdefault(edition.key, edition)
    game = seat.app.label
    others = [key for key in carried(seat.user) if app_of(game, key).plays_like(seat.app)]
    if seat.table:
        others += seat.table.former_games.order_by("-left").values_list("definition", flat=True)
    others += [app.definition for app in shelf().values() if app.plays_like(seat.app)]
    for definition in others:
        if (definition or game) not in found:
            found[definition or game] = named(seat, definition)
    return found


def _published(seat: Seat) -> Iterator[Edition]:
    """A project's versions all have its game's id, so none of them needs to be opened."""
    for project in seat.user.projects.filter(deleted=None).order_by("-changed"):
        if project.is_for(seat.app):
            for version in project.versions.order_by("-number"):
                yield of_version(seat.app.label, version, project.name)


def move(seat: Seat, edition: Edition, shown_from: str) -> None:
    """Call it under the seat's lock. `shown_from` is the key from which the preview started."""
    if seat.app.key == edition.key:
        return  # A second tap, or another tab.
    name = (seat.table or seat.subject).name
    if seat.app.key != shown_from:
        raise Refusal(
            f"« {name} » a changé de version entre-temps. Relisez l’effet, puis recommencez."
        )
    subject = "La table" if seat.table else name
    change_version(seat, edition.app, f"{subject} change de version : {edition.label}")


class Preview:
    """For a GM's seat at a table, or an owner's at a lone character: they read all of it."""

    def __init__(self, seat: Seat, app: GameConfig) -> None:
        assert seat.is_arbiter
        self.seat, self.app = seat, app
        self.holder = seat.table or seat.subject
        self._before, self._after = seat.scene, under(seat, app).scene

    @cached_property
    def playing(self) -> Edition:
        return current(self.seat)

    @cached_property
    def differences(self) -> list[differences.Difference]:
        return differences.between(self.seat.app.rules.definition, self.app.rules.definition)

    @cached_property
    def sheets(self) -> list[effects.SheetEffect]:
        return [effects.on_sheet(one, self._after.of(one.id)) for one in self._before.everyone()]

    @cached_property
    def changed(self) -> list[effects.SheetEffect]:
        shared = [effects.on_sheet(self._before, self._after)] if self.seat.table else []
        return [one for one in (*self.sheets, *shared) if one.any]

    @property
    def unchanged(self) -> list[str]:
        return [one.name for one in self.sheets if not one.any]

    @cached_property
    def warnings(self) -> list[str]:
        return effects.on_the_rest(self._before, self._after)
