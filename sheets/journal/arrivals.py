"""Entries that no action makes and that cannot be undone: snapshots, and changes of table."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from rules.changes import Change
from rules.errors import Refusal
from rules.files.character import portable
from rules.records import Sheet, TableState
from rules.results import Result, Row, conclude
from rules.rolls import Prompt
from rules.scene import Scene
from sheets.accounts.models import User
from sheets.characters.models import Character
from sheets.common.games import GameConfig
from sheets.journal.perform import already_done, append, locked
from sheets.live.publishing import end_streams, end_streams_about
from sheets.tables.access import Seat, load_character, load_table
from sheets.tables.models import Invitation, Membership, Table


@transaction.atomic
def open_table(user: User, app: GameConfig, name: str) -> Table:
    if user.is_guest:
        raise PermissionDenied("Choisissez d’abord un mot de passe, depuis votre compte.")
    state = TableState.parse({"name": name})
    table = Table.objects.create(game=app.label, name=state.name)
    Membership.objects.create(table=table, user=user, is_gm=True)
    Invitation.objects.create(table=table)
    seat = Seat(user, table, is_gm=True)
    row = Row(
        Change(state.record_kind, table.pk, None, state.dump()), state, "table", "", "", "", {}
    )
    result = Result("La table est ouverte", "table", [row], True, False, False, "")
    append(seat, seat.draft(), result, "ouvrir", final=True)
    return table


def add_character(
    user: User,
    app: GameConfig,
    sheet: Sheet,
    *,
    table: str = "",
    owned: bool = True,
    sentence: str = "",
    key: str = "",
) -> Character:
    """Start a character's history with a snapshot. Only a GM adds one that is not `owned`."""
    if user.is_guest and table != user.guest_of:
        raise Refusal("Sans mot de passe, vous ne créez de personnage qu’à votre table.")
    character = Character(game=app.label, owner=user if owned else None, name=sheet.name)

    def locate() -> Seat:
        return load_table(user, table, gm=not owned) if table else Seat(user, None, character)

    with locked(locate) as host:
        if key and (done := already_done(host, key)) and done.changes:
            return Character.with_deleted.get(pk=done.changes[0].record)
        if host.app is not app:
            raise Refusal(f"Cette table joue à {host.app.rules.name}, pas à {app.rules.name}.")
        character.table, character.npc = host.table, sheet.npc
        character.save(force_insert=True)
        seat = Seat(user, host.table, character, host.is_gm)
        draft = seat.draft()
        draft.edits[sheet.record_kind, character.pk] = sheet
        result = conclude(draft, sentence or f"Création de la fiche : {sheet.name}", "fiche")
        append(seat, draft, result, "creer", key, final=True)
    return character


@transaction.atomic
def seat_character(user: User, id: str, table: str) -> None:
    """Bring one's own lone character to a table where one is a member."""
    with locked(lambda: load_table(user, table)) as host:
        with locked(lambda: load_character(user, id, "own")) as seat:
            if seat.table == host.table:
                return
            if seat.table is not None:
                raise Refusal(f"{seat.subject.name} joue déjà à « {seat.table.name} ».")
            if seat.app is not host.app:
                raise Refusal(f"Cette table joue à {host.app.rules.name}.")
            seat.subject.table = host.table
            seat.subject.save(update_fields=["table"])
        arrived = Seat(user, host.table, seat.character, host.is_gm)
        scene: Scene[Any, Any] = Scene(arrived.draft(), id)
        scene.put(id, scene.sheet)
        _record_move(arrived, scene, f"{scene.name} rejoint « {host.place.name} »")
        end_streams(scope=id)


def unseat_character(host: Seat, character: Character) -> None:
    """Take a character away with its rulings and house entries. Call it under the table's lock."""
    host.place.refresh_from_db()  # Several may leave under one lock.
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    scene.draft.leaving = character.pk
    scene.game.leave_table(scene)
    for id, prompt in scene.all(Prompt).items():
        if prompt.character == character.pk:
            scene.remove(Prompt, id)
    scene.put(scene.id, portable(scene.sheet, scene.book).but(submitted=False))
    _record_move(seat, scene, f"{scene.name} quitte « {host.place.name} »")
    Character.objects.filter(pk=character.pk).update(table=None, shared=False)
    end_streams_about(host.scope, character)


def hand_out(host: Seat, character: Character, owner: User) -> None:
    """Give a ready-made character to a member. Call it under the table's lock."""
    if character.owner_id or character.npc:
        raise Refusal(f"{character.name} n’est pas un prétiré à distribuer.")
    character.owner = owner
    character.save(update_fields=["owner"])
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    scene.put(scene.id, scene.sheet)
    _record_move(seat, scene, f"Le MJ confie {scene.name} à un joueur")


def _record_move(seat: Seat, scene: Scene[Any, Any], sentence: str) -> None:
    if not scene.sheet.npc:
        scene.announce()
    done = append(
        seat, scene.draft, conclude(scene.draft, sentence, "table"), "deplacer", final=True
    )
    assert done.entry is not None
    Character.objects.filter(pk=scene.id).update(undo_floor=done.entry.pk)
