"""Moving a table, or a lone character, to another version of its game."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone

from rules.draft import new_id
from rules.engine.results import conclude
from rules.errors import Refusal
from rules.scene import Scene
from rules.text import of
from rules.versions import moving
from sheets.access.seats import Seat
from sheets.characters.models import Character
from sheets.common.games import GameConfig
from sheets.journal.models import Entry, Roll
from sheets.journal.perform import append
from sheets.tables.models import FormerGame, Table

ACTION = "changer_de_version"


@dataclass(kw_only=True)
class _Trial(Seat):
    """Its game may be a draft, which is stored nowhere."""

    trying: GameConfig

    @property
    def app(self) -> GameConfig:
        return self.trying


def under(seat: Seat, app: GameConfig) -> Seat:
    """The same seat as it would be under that version. Nothing is written."""
    table = copy(seat.table)
    if table:
        table.revision = f"{table.revision} {app.key}"  # Workers keep a catalogue under it.
    return _Trial(seat.user, table, seat.character, seat.is_gm, trying=app)


def change_version(seat: Seat, app: GameConfig, sentence: str) -> None:
    """Call it under the lock of a GM's seat at a table, or of an owner's at a lone character."""
    old = seat.app
    if not old.plays_like(app):
        raise Refusal(f"Ce jeu n’est pas une version {of(old.rules.name)}.")
    # Undo plays entries again, which other rules would tell differently.
    if seat.table:
        _move_table(seat.table, app)
        _leave_secrets_to_the_gm(seat.table, old, app)
        earlier = Entry.objects.filter(table=seat.table)
    else:
        seat.subject.definition = app.definition
        seat.subject.save(update_fields=["definition"])
        earlier = Entry.objects.filter(table=None, changes__character=seat.subject)
    earlier.filter(final=False).update(final=True)

    moved = replace(seat)  # Without the world that the old version has read.
    scene: Scene[Any, Any] = Scene(moved.draft(), "" if seat.table else seat.subject.pk)
    if scene.id:
        scene.put(scene.id, scene.sheet)
    moving.settle(old.rules, scene)
    scene.announce()
    append(moved, scene.draft, conclude(scene.draft, sentence, "table"), ACTION, final=True)


def _move_table(table: Table, app: GameConfig) -> None:
    was = table.definition
    FormerGame.objects.update_or_create(
        table=table, definition=was, defaults={"left": timezone.now()}
    )
    Character.with_deleted.filter(table=table, definition=was).update(definition=app.definition)
    table.definition, table.revision = app.definition, new_id()
    table.save(update_fields=["definition", "revision"])


def _leave_secrets_to_the_gm(table: Table, old: GameConfig, new: GameConfig) -> None:
    """Revealing these rolls then asks the GM to apply their consequences by hand."""
    secrets = Roll.objects.filter(table=table, secret=True).values_list("pk", "withheld")
    stale = [
        id for id, kept in secrets if moving.withholds_old_offers(old.rules, new.rules, kept or [])
    ]
    Roll.objects.filter(pk__in=stale).update(withheld=None)
