"""Entries that no action makes and that cannot be undone: snapshots, and changes of table."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from rules.changes import Change
from rules.engine.asking import store_outcomes
from rules.engine.results import Result, Row, conclude
from rules.errors import Refusal
from rules.moves import baggage, leaving
from rules.records import Fight, Sheet, TableState
from rules.scene import Scene
from rules.stakes import Stake
from rules.text import listing, to
from rules.versions import moving
from sheets.access.seats import Seat, load_character, load_table
from sheets.accounts.models import User
from sheets.characters.faces import colour_on_arrival
from sheets.characters.models import Absence, Character, Note
from sheets.common.games import GameConfig
from sheets.journal.models import Entry, Prompt, Reply, Roll
from sheets.journal.perform import append, locked
from sheets.live.publishing import end_streams, end_streams_about
from sheets.quotas import counts
from sheets.storage.locks import lock_character, lock_user
from sheets.tables.definitions import app_of
from sheets.tables.models import GRACE, Invitation, Membership, Table

_KEY_REUSED = "Ce formulaire a déjà servi. Rechargez la page."


@transaction.atomic
def open_table(user: User, app: GameConfig, name: str, key: str = "") -> Table:
    """Once per key."""
    if user.is_guest:
        raise PermissionDenied("Choisissez d’abord un mot de passe, depuis votre compte.")
    state = TableState.parse({"name": name})
    made = _already_made(user, key, "ouvrir", state.name)
    if made:
        opened = Table.objects.filter(pk=made, game=app.label).first()
        if opened is None:
            raise Refusal(_KEY_REUSED)
        return opened
    counts.check_table(user)
    table = Table.objects.create(game=app.label, definition=app.definition, name=state.name)
    Membership.objects.create(table=table, user=user, is_gm=True)
    Invitation.objects.create(table=table, author=user)
    seat = Seat(user, table, is_gm=True)
    row = Row(
        Change(state.record_kind, table.pk, None, state.dump()), state, "table", "", "", "", {}
    )
    result = Result("La table est ouverte", "table", [row], True, False, False, "")
    append(seat, seat.draft(), result, "ouvrir", key, final=True)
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
    replacement: bool = False,
) -> Character:
    """Start a character's history with a snapshot. Only a GM adds one that is not `owned`.

    A `replacement` takes the place of one that has just gone, so no limit refuses it.
    """
    if user.is_guest and table != user.guest_of:
        raise Refusal("Sans mot de passe, vous ne créez de personnage qu’à votre table.")
    character = Character(
        game=app.label, definition=app.definition, owner=user if owned else None, name=sheet.name
    )

    def locate() -> Seat:
        return load_table(user, table, gm=not owned) if table else Seat(user, None, character)

    with locked(locate) as host:
        made = _already_made(user, key, "creer", sheet.name)
        if made:
            twin = Character.with_deleted.filter(pk=made, game=app.label).first()
            if twin is None:
                raise Refusal(_KEY_REUSED)
            return twin
        if not host.app.plays_like(app):
            raise Refusal(f"Cette table joue {to(host.app.rules.name)}, pas {to(app.rules.name)}.")
        if not replacement:
            counts.check_new_character(character.owner, table, npc=sheet.npc)
        character.table, character.npc = host.table, sheet.npc
        if host.table and not sheet.npc:
            held = baggage.baggage(app.rules, sheet)
            character.brought = baggage.on_arrival(held, host.scene.book)
            character.brought += baggage.other_version(app.rules, host.app.rules)
            character.to_review = bool(character.brought)
        character.colour = colour_on_arrival(character)
        character.save(force_insert=True)
        seat = Seat(user, host.table, character, host.is_gm)
        draft = seat.draft()
        draft.edits[sheet.record_kind, character.pk] = sheet
        result = conclude(draft, sentence or f"Création de la fiche : {sheet.name}", "fiche")
        append(seat, draft, result, "creer", key, final=True)
    return character


def _already_made(user: User, key: str, action: str, name: str) -> str:
    """The id of what this key made, if it has served.

    What is being made has no row to lock yet, so its author's row puts two requests in order.
    """
    lock_user(user.pk)
    entry = Entry.objects.filter(author=user, key=key).first()
    if entry is None:
        return ""
    snapshot = entry.changes.order_by("pk").first()
    if entry.action != action or snapshot is None or (snapshot.after or {}).get("name") != name:
        raise Refusal(_KEY_REUSED)
    return snapshot.record


def seat_character(user: User, id: str, table: str) -> list[str]:
    """Bring one's own lone character to a table where one is a member. Returns as `bring` does."""
    with locked(lambda: load_table(user, table)) as host:
        load_character(user, id, "own")
        # Its own row, and not that of a table where it may be: two tables' locks could cross.
        character = lock_character(id)
        if character is None or character.deleted:
            raise Http404
        if character.table_id == table:
            return []
        if character.table is not None:
            raise Refusal(f"{character.name} joue déjà à « {character.table.name} ».")
        if not character.app.plays_like(host.app):
            raise Refusal(f"Cette table joue {to(host.app.rules.name)}.")
        counts.check_arrival(user, table)
        return bring(host, character)


def bring(host: Seat, character: Character) -> list[str]:
    """Seat a character, as it sat before if it was here lately. Call it under both their locks.

    Returns a sentence for each thing that it had here and does not get back.
    """
    host.place.refresh_from_db()  # Several may arrive under one lock.
    character.table = host.table
    character.colour = colour_on_arrival(character)
    character.save(update_fields=["table", "colour"])
    _bring_prompts(character)
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    scene.put(scene.id, scene.sheet)
    absence = Absence.objects.filter(character=character, table=host.place).first()
    character.brought = _brought(scene, absence)
    came_from = app_of(character.game, character.definition)
    if not character.npc:
        news = baggage.other_version(came_from.rules, host.app.rules)
        character.brought += [line for line in news if line not in character.brought]
    character.to_review = bool(character.brought)
    lost = []
    if absence:
        lost = _resume(scene, character, absence)
        absence.delete()
    if came_from.definition != host.app.definition:
        moving.settle_arrival(came_from.rules, scene)
    character.save(update_fields=["brought", "to_review", "shared"])
    for sentence in lost:
        scene.note(sentence.rstrip("."))
    fight = scene.shared(Fight)
    if any(place.ref == scene.id for place in fight.order):
        # It has kept its place in the GM's order, which the players' order must show again.
        scene.share(fight)
    _record_move(seat, scene, f"{scene.name} rejoint « {host.place.name} »")
    if character.owner_id:
        end_streams(scope=character.pk)
    if character.shared:
        end_streams_about(host.scope, character)
    return lost


def _bring_prompts(character: Character) -> None:
    """What a lone character had yet to answer comes along, with the rolls that it follows."""
    waiting = Prompt.objects.filter(character=character, table=None, dismissed=False)
    rolls = Roll.objects.filter(table=None, pk__in=waiting.values("roll"))
    rolls.update(table=character.table, shown=None)
    waiting.update(table=character.table)


def _brought(scene: Scene[Any, Any], absence: Absence | None) -> list[str]:
    if scene.sheet.npc:
        return []
    held = baggage.baggage(scene.game, scene.sheet)
    if absence is None:
        return baggage.on_arrival(held, scene.draft.book())
    # Stepping out and in again does not clear what the GM had yet to read.
    changed = baggage.on_return(held, baggage.load(absence.baggage))
    return list(dict.fromkeys([*absence.unreviewed, *changed]))


def _resume(scene: Scene[Any, Any], character: Character, absence: Absence) -> list[str]:
    stakes = [Stake.parse(one) for one in absence.stakes]
    if absence.left <= timezone.now() - GRACE:
        lapsed = [stake.label for stake in stakes]
        if absence.shared:
            lapsed.append("sa fiche ouverte à la table")
        if not lapsed:
            return []
        return [f"Après plus de {GRACE.days} jours, ceci n’est pas rétabli : {listing(lapsed)}."]
    character.shared = absence.shared
    lost = leaving.restake(scene, stakes)
    _ask_again(scene, absence)
    if absence.cause == Absence.DELETED and absence.linked and not character.share_token:
        lost.append("Son lien de lecture a été révoqué entre-temps.")
    return lost


def _ask_again(scene: Scene[Any, Any], absence: Absence) -> None:
    since = Entry.objects.filter(table=absence.table_id, at__gt=absence.left)
    leaving.ask_again(scene, absence.prompts, time_passed=since.filter(topic="temps").exists())
    # Those who had asked were told that their question was withdrawn.
    reopened = set(absence.prompts).intersection(scene.waiting())
    Reply.objects.filter(table=absence.table_id, prompt__in=reopened).delete()


def unseat_character(host: Seat, character: Character, cause: str = Absence.MOVED) -> None:
    """Take a character away with its rulings and house entries. Call it under the table's lock."""
    host.place.refresh_from_db()  # Several may leave under one lock.
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    stakes, prompts = scene.game.stakes(scene), list(scene.waiting())
    leaving.leave(scene)
    store_outcomes(scene.draft)
    _record_move(seat, scene, f"{scene.name} quitte « {host.place.name} »")
    stood = Character.objects.get(pk=character.pk)
    absence = {
        "cause": cause,
        "left": timezone.now(),
        "name": stood.name,
        "shared": stood.shared,
        "linked": bool(stood.share_token),
        "stakes": [stake.dump() for stake in stakes],
        "prompts": prompts,
        "baggage": baggage.dump(baggage.baggage(scene.game, scene.sheet)),
        "unreviewed": stood.unreviewed,
    }
    Absence.objects.update_or_create(character=character, table=host.place, defaults=absence)
    if character.owner_id:
        Note.objects.filter(character=character, table=host.place).update(subject=stood.name)
    Character.objects.filter(pk=character.pk).update(
        definition=host.place.definition or stood.definition,
        table=None,
        shared=False,
        brought=[],
        to_review=False,
    )
    end_streams_about(host.scope, character)


def hand_out(host: Seat, character: Character, owner: User, sentence: str = "") -> None:
    """Give a ready-made character to a member. Call it under the table's lock."""
    if character.owner_id or character.npc:
        raise Refusal(f"{character.name} n’est pas un prétiré à distribuer.")
    counts.check_new_character(owner, host.scope)
    _change_hands(host, character, owner, sentence or f"Le MJ confie {character.name} à un joueur")


def take_back(host: Seat, character: Character) -> None:
    """Make a member's character the table's own again. Call it under the table's lock."""
    _change_hands(host, character, None, f"{character.name} attend de nouveau un joueur")
    end_streams_about(host.scope, character)


def _change_hands(host: Seat, character: Character, owner: User | None, sentence: str) -> None:
    character.owner = owner
    character.save(update_fields=["owner"])
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    scene.put(scene.id, scene.sheet)
    _record_move(seat, scene, sentence)


def _record_move(seat: Seat, scene: Scene[Any, Any], sentence: str) -> None:
    if not scene.sheet.npc:
        scene.announce()
    done = append(
        seat, scene.draft, conclude(scene.draft, sentence, "table"), "deplacer", final=True
    )
    assert done.entry is not None
    Character.objects.filter(pk=scene.id).update(undo_floor=done.entry.pk)
