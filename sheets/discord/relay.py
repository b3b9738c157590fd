"""What a table does in public becomes rows of its outbox, in the same transaction."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from rules.cast import is_npc
from rules.engine.results import Result, Row
from rules.fight import is_hidden
from rules.records import Npc, Sheet, TableState
from rules.rolls import Roll
from sheets.access.audience import may_read
from sheets.access.pages import readable_pages
from sheets.access.seats import Seat, onlooker
from sheets.campaign.models import Dispatch, Page, Seance
from sheets.campaign.signals import page_shown, page_withdrawn, summary_shared
from sheets.discord import wording
from sheets.discord.outbox import Outbox
from sheets.dossier import markup
from sheets.journal.models import Entry
from sheets.journal.signals import appended

MOST_PICTURES = 5


@receiver(appended)
def relay_entry(seat: Seat, entry: Entry, result: Result, **_: Any) -> None:
    if seat.table is None or not seat.table.on_discord:
        return
    rolls = [row for row in result.rows if _changes_a_slip(row)]
    orders = [row.state for row in result.rows if _moves_the_turn(row)]
    veiled = [row.change.id for row in result.rows if _hides_again(row)]
    npcs = [row.change.id for row in result.rows if _may_change_who_is_known(row)]
    if not (rolls or orders or veiled or npcs):
        return
    outbox = Outbox.of(seat.table)
    if outbox is None:
        return
    for row in rolls:
        _relay_roll(outbox, onlooker(seat.table), row)
    if veiled:
        outbox.withdraw(outbox.standing(Dispatch.TURN, subject__in=veiled, posted=False))
    for id in npcs:
        _follow_links(outbox, f"pnj:{id}")
    for order in orders:
        assert isinstance(order, TableState)
        _relay_turn(outbox, order, entry.undoes)


def _changed(row: Row) -> set[str]:
    return {*(row.change.before or ()), *(row.change.after or ())}


def _changes_a_slip(row: Row) -> bool:
    shown = {"slip", "secret", "roller"}
    return row.change.kind == Roll.record_kind and bool(shown & _changed(row))


def _moves_the_turn(row: Row) -> bool:
    """The table's own record holds the players' order, in which no NPC is hidden."""
    return isinstance(row.state, TableState) and bool({"round", "turn"} & _changed(row))


def _hides_again(row: Row) -> bool:
    was_revealed = bool((row.change.before or {}).get("revealed"))
    return was_revealed and (row.state is None or is_hidden(row.state))


def _may_change_who_is_known(row: Row) -> bool:
    if row.state is None:
        return row.change.kind in (Npc.record_kind, Sheet.record_kind)
    if not isinstance(row.state, Sheet | Npc) or not is_npc(row.state):
        return False
    return bool({"name", "revealed", "casting"} & _changed(row))


def _relay_roll(outbox: Outbox, anyone: Seat, row: Row) -> None:
    roll, dispatch = row.state, outbox.standing(Dispatch.ROLL, subject=row.change.id).first()
    if not isinstance(roll, Roll):
        if dispatch:
            outbox.revise(dispatch, struck=True)
    elif not may_read(anyone, roll.audience(), None):
        if dispatch:  # Its revelation is undone.
            outbox.withdraw([dispatch])
    elif dispatch:
        outbox.revise(dispatch, content=wording.roll(roll), struck=False)
    elif outbox.wants(Dispatch.ROLL):
        # One from before the webhook stays out when it is only revised.
        new_or_revealed = "secret" in _changed(row)
        if new_or_revealed and may_read(anyone, row.audience, None):
            outbox.add(Dispatch.ROLL, row.change.id, content=wording.roll(roll))


def _relay_turn(outbox: Outbox, table: TableState, undone: Entry | None) -> None:
    if undone:
        outbox.withdraw(outbox.standing(Dispatch.TURN, posted=False, created__gte=undone.at))
    if not outbox.wants(Dispatch.TURN):
        return
    content, last = wording.turn(table), outbox.standing(Dispatch.TURN).last()
    if last is None and undone and not table.turn:
        return  # The channel never heard of this fight.
    if last is None or (last.content, last.subject) != (content, table.turn):
        outbox.add(Dispatch.TURN, table.turn, content=content)


@receiver(page_shown)
def relay_page(page: Page, **_: Any) -> None:
    outbox = Outbox.of(page.table)
    if outbox:
        _write_page(outbox, page)
        _follow_links(outbox, f"page:{page.pk}")


@receiver(post_save, sender=Page)
def follow_page(instance: Page, created: bool, **_: Any) -> None:
    """Players read a shown page as it now is: a passage made secret leaves the channel too."""
    if created:
        return
    outbox = Outbox.of(instance.table)
    if outbox and outbox.standing(Dispatch.PAGE, subject=instance.pk).exists():
        _write_page(outbox, instance)


def _write_page(outbox: Outbox, page: Page) -> None:
    anyone = onlooker(page.table)
    if not readable_pages(anyone).filter(pk=page.pk).exists():
        outbox.rewrite(Dispatch.PAGE, page.pk, [])
        return
    reading = markup.Reader(anyone).read(page, links=False)
    texts = wording.page(page.title, reading.html)
    outbox.rewrite(Dispatch.PAGE, page.pk, texts, reading.pictures[:MOST_PICTURES])


@receiver(page_withdrawn)
def withdraw_page(page: Page, **_: Any) -> None:
    outbox = Outbox.of(page.table)
    if outbox:
        outbox.rewrite(Dispatch.PAGE, page.pk, [])
        _follow_links(outbox, f"page:{page.pk}")


def _follow_links(outbox: Outbox, address: str) -> None:
    """Players read the words of a link only while they know the page or the NPC that it names."""
    sent = Page.objects.filter(pk__in=outbox.standing(Dispatch.PAGE).values("subject"))
    for other in sent.filter(text__contains=address):
        _write_page(outbox, other)


@receiver(summary_shared)
def relay_summary(seance: Seance, **_: Any) -> None:
    outbox = Outbox.of(seance.table)
    if outbox:
        _write_summary(outbox, seance)


@receiver(post_save, sender=Seance)
def follow_summary(instance: Seance, **_: Any) -> None:
    """Like a page, it follows its changes, and goes when the GM takes it back."""
    outbox = Outbox.of(instance.table)
    if outbox and outbox.standing(Dispatch.SUMMARY, subject=str(instance.number)).exists():
        _write_summary(outbox, instance)


def _write_summary(outbox: Outbox, seance: Seance) -> None:
    texts = wording.summary(seance) if seance.given else []
    outbox.rewrite(Dispatch.SUMMARY, str(seance.number), texts)
