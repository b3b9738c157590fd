"""Offering a table's own characters to whoever has its invitation."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from rules.errors import Refusal
from rules.moves.leaving import as_it_would_leave
from rules.records import Sheet
from rules.scene import Scene
from rules.text import one_line
from sheets.access.seats import Seat
from sheets.accounts.models import User
from sheets.campaign.models import ReadyMade
from sheets.characters.models import Absence, Character, Note
from sheets.journal import arrivals, before_play, replies
from sheets.live.publishing import tell
from sheets.tables.models import Table

MAX_OFFERED = 24
"""At one table, taken or not."""
GIVEN_BACK = "pretire"
"""What the notice of a character that the GM took back is about."""


def of_table(table: Table) -> QuerySet[ReadyMade]:
    """All that the table would offer if it were played again: not those in the GM's bin."""
    seated = Q(character__table=table, character__deleted=None)
    binned = Q(character__owner=None, character__deleted__isnull=False)
    found = ReadyMade.objects.filter(seated | Q(played=True), table=table).exclude(binned)
    return found.select_related("character").order_by("created")


def present(table: Table) -> QuerySet[ReadyMade]:
    """Those whose character sits at the table, free or taken."""
    seated = of_table(table).filter(character__table=table, character__deleted=None)
    return seated.filter(character__npc=False)


def free(table: Table) -> QuerySet[ReadyMade]:
    """Those that somebody may take now."""
    return present(table).filter(character__owner=None, character__stage="play")


def kept_for_players(table: Table) -> set[str]:
    """The characters of an imported table that have no owner only until their player is back."""
    awaited = table.former_players.filter(released=False, characters__isnull=False)
    return set(awaited.values_list("characters", flat=True))


def offer(
    host: Seat, character: Character, pitch: str = "", *, for_beginners: bool = False
) -> ReadyMade:
    """Offer a character of the table, or change its card. Call it under the table's lock.

    To offer a sheet, first seat it with `arrivals.add_character(..., owned=False)`.
    """
    pitch = one_line(pitch)
    if len(pitch) > ReadyMade.PITCH_LENGTH:
        raise Refusal(
            f"L’accroche fait {len(pitch)} caractères : {ReadyMade.PITCH_LENGTH} au plus."
        )
    ready = ReadyMade.objects.filter(table=host.place, character=character).first()
    if ready is None:
        if character.npc or character.owner_id or character.table_id != host.scope:
            raise Refusal(f"{character.name} n’est pas un prétiré de cette table.")
        if character.pk in kept_for_players(host.place):
            raise Refusal(f"{character.name} attend son joueur : voyez « Places à rendre ».")
        check_room(host.place, 1)
        ready = ReadyMade(table=host.place, character=character)
        ready.sheet = prepared_sheet(host, character).dump()
    ready.pitch, ready.for_beginners = pitch, for_beginners
    ready.save()
    tell([f"{host.scope}:all"], character.pk)
    return ready


def check_room(table: Table, more: int) -> None:
    there = present(table).count()
    if there + more > MAX_OFFERED:
        raise Refusal(
            f"Une table propose {MAX_OFFERED} prétirés au plus, et celle-ci en a déjà {there}."
        )


def hand_out(host: Seat, character: Character, owner: User, sentence: str = "") -> None:
    """`arrivals.hand_out`, which keeps an offered character's sheet as it was prepared."""
    arrivals.hand_out(host, character, owner, sentence)
    replies.retract(host.place, [owner.pk], GIVEN_BACK)
    unplayed = ReadyMade.objects.filter(table=host.place, character=character, played=False)
    if unplayed.exists():
        sheet = prepared_sheet(host, character).dump()
        notes, tag = sheet_notes(character), character.portrait_tag
        unplayed.update(played=True, sheet=sheet, notes=notes, portrait_tag=tag)


def sheet_notes(character: Character) -> str:
    texts = Note.objects.filter(character=character, kind=Note.SHEET).values_list("text", flat=True)
    return texts.first() or ""


def pitch_of(character: Character) -> str:
    """Empty unless the character is still its table's."""
    if character.owner_id or character.npc:
        return ""
    pitches = ReadyMade.objects.filter(character=character).values_list("pitch", flat=True)
    return pitches.first() or ""


def table_to_choose_at(user: User, character: str) -> str:
    """For a member who comes to a ready-made's page, which is not theirs or no longer is."""
    unowned = Q(ready_mades__character=character, ready_mades__character__owner=None)
    given_back = Q(
        absences__character=character,
        absences__character__owner=user,
        absences__cause=Absence.DELETED,
    )
    tables = Table.objects.filter(memberships__user=user)
    table = tables.filter(unowned).first() or tables.filter(given_back).first()
    if table is None or not free(table).exists():
        return ""
    return table.pk


def unplayed_sheet(host: Seat, ready: ReadyMade) -> Sheet:
    """The sheet as the GM prepared it, corrections included, and before any player's change."""
    if ready.played or ready.character is None:
        sheet_type: type[Sheet] = host.app.rules.sheet
        return sheet_type.parse(sheet_type.upgrade(ready.sheet))
    return prepared_sheet(host, ready.character)


def prepared_sheet(host: Seat, character: Character) -> Sheet:
    """Without what has befallen it in play while it waited for a player."""
    seat = Seat(host.user, host.table, character, host.is_gm)
    scene: Scene[Any, Any] = Scene(seat.draft(), character.pk)
    start = before_play.start_of_play(seat)
    if start is not None:
        earlier = before_play.unplayed(seat, character.pk, scene.sheet, since=start - 1)
        scene.put(character.pk, earlier or scene.sheet)
    return as_it_would_leave(scene)


def spare(host: Seat, ids: Iterable[str]) -> set[str]:
    """Those of these characters that are still on offer, at a table where others have a player."""
    characters = host.world.characters()
    players = [one for one in characters.values() if one.owner_id and not one.npc]
    unowned = [id for id in ids if id in characters and not characters[id].owner_id]
    if not players or not unowned:
        return set()
    return set(free(host.place).filter(character__in=unowned).values_list("character", flat=True))
