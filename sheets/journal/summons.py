"""Telling a player that someone awaits them on a sheet, while they are on some other page.

A prompt only shows on its own sheet, and its player may be in the Dossier, or on their other
character. Each sheet has one notice at most, which its own pages leave out.
"""

from rules import rolls
from rules.engine.results import Result, Row
from rules.text import of
from sheets.access.seats import Seat
from sheets.journal.models import Prompt, Reply

_ROLL = "Le MJ vous demande un jet"
_QUESTION = "On attend votre réponse"
_WHISPER = "Le MJ vous a écrit"
_BY_URGENCY = (_ROLL, _QUESTION, _WHISPER)


def follow(seat: Seat, result: Result) -> None:
    """Call it under the lock, once the rows are written. Their event redraws the player's pages."""
    if seat.table is None:
        return
    rows = [row for row in result.rows if _may_summon(row)]
    opened = {row.holder for row in rows if _opens(row)}
    for character in {row.holder for row in rows}:
        _update(seat, character, anew=character in opened)


def _heading(code: str, question: bool) -> str:
    """Empty for a prompt that nobody else waits on, such as a roll's follow-up."""
    if code == rolls.ASKED:
        return _ROLL
    if code == rolls.WHISPER:
        return _WHISPER
    return _QUESTION if question else ""


def _may_summon(row: Row) -> bool:
    if row.change.kind != rolls.Prompt.record_kind or row.audience != "owner":
        return False
    if not isinstance(row.state, rolls.Prompt):
        return True  # An undo removes a prompt, and leaves no state to tell its kind.
    return bool(_heading(row.state.code, row.state.question))


def _opens(row: Row) -> bool:
    before = row.change.before
    is_open = isinstance(row.state, rolls.Prompt) and not row.state.dismissed
    return is_open and (before is None or bool(before.get("dismissed")))


def _update(seat: Seat, id: str, *, anew: bool) -> None:
    """A notice that its reader has closed only comes back with a new prompt."""
    waiting = Prompt.objects.filter(table=seat.table, character=id, dismissed=False, gm_only=False)
    headings = {_heading(*one) for one in waiting.values_list("code", "question")}
    heading = next((one for one in _BY_URGENCY if one in headings), "")
    notices = Reply.objects.filter(table=seat.table, prompt=id)
    if heading and not anew:
        notices.update(verdict=heading)
        return
    notices.delete()
    character = seat.world.character(id)
    if not heading or character is None or character.npc:
        return
    # A GM's screen shows the prompt itself. A player may well hit their own other character.
    if character.owner_id and not (seat.is_gm and character.owner_id == seat.user.pk):
        Reply.objects.create(
            user_id=character.owner_id,
            table=seat.place,
            prompt=id,
            outcome="asked",
            verdict=heading,
            question=f"Sur la fiche {of(character.name)}",
            link=character.get_absolute_url(),
        )
