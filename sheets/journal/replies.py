"""Telling whoever asked a question how it ended, on any page of the table."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone

from rules.draft import Draft
from rules.engine.asking import Closing, closings, declines
from rules.engine.results import Result
from rules.rolls import ASKED, GATHERING, UNSEEN, Prompt, Roll
from rules.text import listing, one_line, shorten
from sheets.access.seats import Seat
from sheets.journal.models import FRESH, Change, Entry, Reply
from sheets.live.publishing import tell
from sheets.tables.models import Table

READ = "read"
"""The outcome of a reply that tells of a whisper."""
_HAS_READ = " a lu votre message"


def send(seat: Seat, draft: Draft, result: Result, entry: Entry) -> None:
    """Call it under the lock, once the entry is written."""
    if seat.table is None:
        return
    for closing in closings(draft):
        if closing.prompt.whispered:
            _receipt(seat, closing)
        for user in _concerned(seat, closing) - {seat.user.pk}:
            _reply(seat, draft, result, closing, user)
    if entry.undoes_id:
        _take_back(seat, result)


def _receipt(seat: Seat, closing: Closing) -> None:
    if closing.outcome == "withdrawn":
        return
    sender = _asker(closing.id)
    if sender is None or sender == seat.user.pk:
        return
    reader = "Le MJ" if closing.prompt.gm_only else seat.user.name
    reply = Reply(user_id=sender, table=seat.place, prompt=closing.id, outcome=READ)
    reply.verdict = reader + _HAS_READ
    reply.question = f"« {shorten(one_line(closing.prompt.text), 120)} »"
    # The GM's screen lists what is still unread, and an answer speaks for itself.
    reply.lasting = closing.prompt.gm_only and closing.outcome != "accepted"
    _store(reply)


def _concerned(seat: Seat, closing: Closing) -> set[str]:
    prompt, users = closing.prompt, set()
    about = seat.world.character(prompt.character) if prompt.character else None
    player = about.owner_id if about and not about.npc else None
    # The answers to an asked roll gather on the GM's screen, and an unseen blow is a secret.
    told = prompt.awaited and prompt.code not in (ASKED, GATHERING, UNSEEN)
    asker = _asker(closing.id) if told else None
    # A player's action may put a question to the GM about another's sheet, which is not theirs.
    if asker and (not prompt.gm_only or not prompt.character or asker == player):
        users.add(asker)
    if player and prompt.offers and prompt.audience() != "gm" and closing.outcome != "withdrawn":
        users.add(player)  # The GM has answered in their place.
    return users


def _asker(prompt: str) -> str | None:
    made = Change.objects.filter(record=prompt, kind=Prompt.record_kind, before__isnull=True)
    return made.order_by("entry").values_list("entry__author", flat=True).first()


def _reply(seat: Seat, draft: Draft, result: Result, closing: Closing, user: str) -> None:
    prompt = closing.prompt
    if closing.outcome == "accepted" and _told_by_slip(result, prompt):
        return
    # Of a prompt for someone else, only the heading is the asker's to read.
    asked = prompt.heading
    if prompt.gm_only and prompt.question and prompt.text:
        asked = f"{prompt.heading} : {prompt.text}"
    passing = closing.outcome == "accepted" and (bool(prompt.roll) or prompt.audience() != "gm")
    _store(
        Reply(
            user_id=user,
            table=seat.place,
            prompt=closing.id,
            outcome=closing.outcome,
            verdict=_verdict(seat, draft, closing),
            question=asked,
            answer=result.sentence if result.public else "",
            lasting=not passing,
        )
    )


def _told_by_slip(result: Result, prompt: Prompt) -> bool:
    return any(
        isinstance(row.state, Roll) and "slip" in (row.change.after or {})
        for row in result.rows
        if row.change.id == prompt.roll
    )


def _verdict(seat: Seat, draft: Draft, closing: Closing) -> str:
    who = "Le MJ" if seat.is_gm else seat.user.name
    if closing.outcome == "withdrawn":
        return "Demande retirée"
    prompt = closing.prompt
    if closing.outcome == "refused":
        # A game may have its own way to refuse another character, with a price.
        return f"{who} refuse" if prompt.audience() == "gm" else f"{who} ne donne pas suite"
    choices = [one for one in prompt.offers if not one.ask and not declines(draft, one)]
    # Picking one of several answers, or taking a blow, is no agreement.
    if prompt.gm_only and len(choices) == 1:
        return f"{who} accepte"
    return f"{who} a répondu"


def _take_back(seat: Seat, result: Result) -> None:
    """An undo has reopened these questions, so what their askers were told no longer holds."""
    for row in result.rows:
        prompt, before = row.state, row.change.before
        reopened = before is None or before.get("dismissed")
        if not isinstance(prompt, Prompt) or prompt.dismissed or not reopened:
            continue
        Reply.objects.filter(table=seat.place, prompt=row.change.id).delete()
        closing = Closing(row.change.id, prompt, "withdrawn")
        for user in _concerned(seat, closing) - {seat.user.pk}:
            reply = Reply(user_id=user, table=seat.place, prompt=closing.id, outcome="asked")
            reply.verdict, reply.question = "De nouveau en attente", prompt.heading
            _store(reply)


def notify(
    table: Table,
    users: Iterable[str],
    about: str,
    kind: str,
    heading: str,
    text: str,
    link: str = "",
) -> None:
    """Put a notice on every page that these members have at the table, until each closes it.

    It replaces their last one `about` the same thing. `kind` is its CSS class.
    """
    for user in users:
        reply = Reply(user_id=user, table=table, prompt=about, outcome=kind, link=link)
        reply.verdict, reply.question = heading[:200], text
        _store(reply)


def retract(table: Table, users: Iterable[str], about: str) -> None:
    """Take a notice off these members' pages."""
    users = list(users)
    Reply.objects.filter(table=table, user__in=users, prompt=about).delete()
    tell([f"{table.pk}:{user}" for user in users], table.pk)


def served(seat: Seat, about: str) -> None:
    """The user is reading what a notice told of, however they came to it."""
    mine = Reply.objects.filter(user=seat.user, table=seat.place, prompt=about)
    if seat.may_have_replies and mine.exists():
        retract(seat.place, [seat.user.pk], about)


def _store(reply: Reply) -> None:
    """It takes the place of the user's last word on the same prompt, and of the faded ones."""
    faded = Q(lasting=False, created__lte=timezone.now() - FRESH)
    mine = Reply.objects.filter(user=reply.user_id, table=reply.table_id)
    mine.filter(faded | Q(prompt=reply.prompt)).delete()
    reply.save(force_insert=True)
    tell([f"{reply.table_id}:{reply.user_id}"], reply.pk)


def unread(seat: Seat) -> list[Reply]:
    """Oldest first. Of those that need no closing, only the latest."""
    if seat.table is None or not seat.may_have_replies:
        return []
    replies = Reply.objects.filter(user=seat.user, table=seat.table).order_by("created", "pk")
    if seat.character:
        replies = replies.exclude(prompt=seat.character.pk)  # See `summons`.
    limit = timezone.now() - FRESH
    passing = [one for one in replies if not one.lasting and one.created > limit]
    lasting = [one for one in replies if one.lasting]
    if not passing:
        return lasting
    return [*lasting, _with_other_readers(passing[-1], passing)]


def _with_other_readers(latest: Reply, replies: list[Reply]) -> Reply:
    """« Léa et Max ont lu votre message », for a whisper that had several readers."""
    alike = [one for one in replies if one.outcome == READ and one.question == latest.question]
    readers = dict.fromkeys(one.verdict.removesuffix(_HAS_READ) for one in alike)
    if len(readers) > 1:
        latest.verdict = f"{listing(readers)} ont lu votre message"
    return latest


def close(seat: Seat, id: str) -> str:
    """Returns its link, if it has one. Closing one twice, from two tabs, is harmless."""
    mine = Reply.objects.filter(user=seat.user, table=seat.place)
    closed = mine.filter(pk=id).first()
    if closed is None:
        return ""
    if not closed.lasting:
        mine.filter(lasting=False, created__lt=closed.created).delete()
    closed.delete()
    tell([f"{seat.scope}:{seat.user.pk}"], id)
    return closed.link
