"""What waits at the foot of a page: the table's latest roll, and prompts to answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.utils import timezone

from rules import engine, rolls, waiting
from rules.common import dismissals, relay
from rules.common.asked_forms import with_chances
from rules.engine import asking
from rules.text import listing
from sheets.access.audience import may_read
from sheets.access.seats import Seat
from sheets.common.addresses import address
from sheets.common.games import ADVANCEMENT, JOURNAL, PLAY, SHEET
from sheets.journal.models import FRESH, Change, Roll
from sheets.journal.reading import Reader
from sheets.play.views.fatal import foreseen
from sheets.storage.queries import prepared
from sheets.storage.world import stores

_READING_TABS = (SHEET.id, ADVANCEMENT.id, JOURNAL.id)
"""A slip that its player has already seen on the play page would only be in the way there."""


@dataclass(frozen=True)
class ShownRoll:
    id: str
    roll: rolls.Roll
    at: datetime
    own: bool
    detailed: bool
    """Whether the reader may see the modifiers, which come from the sheet."""
    undo: str


@dataclass(frozen=True)
class ShownPrompt:
    id: str
    prompt: rolls.Prompt
    actions_url: str
    about: str
    offers: tuple[tuple[int, rolls.Offer], ...] = ()
    """Those that still apply, with their index."""
    dismissal: str = ""
    """The label of the button that puts it away; none where one of its offers says no."""
    unread: bool = False
    """The GM sees a message that is someone else's to read."""
    fatal: tuple[tuple[int, str], ...] = ()
    """The one-tap offers that would kill, by index: « Maud meurt »."""
    alike: int = 1
    """How many open prompts read just like this one, itself included."""

    @property
    def ready(self) -> bool:
        """A roll that the GM asks for, which is drawn as one row around its first button."""
        return self.prompt.code == rolls.ASKED

    @property
    def buttons(self) -> list[tuple[int, rolls.Offer, str]]:
        """Each offer with its index and its warning."""
        warnings = dict(self.fatal)
        return [(index, offer, warnings.get(index, "")) for index, offer in self.offers]


@prepared
def _latest(table: str | None, character: str | None, secrets: bool) -> QuerySet[Roll]:
    found = Roll.objects.filter(table=table, shown__isnull=False)
    found = found if character is None else found.filter(character=character)
    return (found if secrets else found.filter(secret=False)).order_by("-shown")[:1]


def latest_roll(seat: Seat, tab: str = PLAY.id) -> ShownRoll | None:
    """The table's on the play page. On a sheet's other tabs, its own, whoever has rolled since."""
    own = tab != PLAY.id
    if own and not seat.may_have_rolled:
        return None
    store = stores(seat.app)[rolls.Roll.record_kind]
    table = seat.table.pk if seat.table else None
    character = seat.subject.pk if own or not table else None
    row = next(iter(_latest(table, character, seat.is_gm)), None)
    if row is None or row.shown is None or row.shown <= timezone.now() - FRESH:
        return None
    if tab in _READING_TABS and not row.follows:
        return None
    roll = store.load(row)
    assert isinstance(roll, rolls.Roll)
    roller = seat.world.character(roll.character) if roll.character else None
    own = seat.character is not None and roll.character == seat.character.pk
    detailed = seat.reads(roller) if roller else seat.is_gm
    return ShownRoll(row.pk, roll, row.shown, own, detailed, _undo_url(seat, row) if own else "")


def note_origin(seat: Seat, roll: str, page: str) -> None:
    """`page` is the address from which the roll was made."""
    path = urlsplit(page).path
    if seat.character and path and path != seat.character.get_absolute_url():
        Roll.objects.filter(pk=roll).update(follows=True)


@prepared
def _making(record: str) -> QuerySet[Change]:
    made = Change.objects.filter(record=record, before__isnull=True).select_related("entry")
    return made.order_by("-entry")[:1]


def _undo_url(seat: Seat, roll: Roll) -> str:
    entry = next((change.entry for change in _making(roll.pk)), None)
    if entry is None or entry.final or seat.subject.undo_floor > entry.pk:
        return ""
    return address("undo", entry.ref) if Reader(seat).may_undo(entry) else ""


def open_prompts(seat: Seat) -> list[ShownPrompt]:
    """A sheet's own prompts, or on the GM's screen the whole table's, newest first."""
    if not seat.can_edit:
        return []
    shown = []
    characters = [seat.character.pk] if seat.character else None
    for id, prompt in reversed(waiting.open_prompts(seat.world, characters).items()):
        about = seat.world.character(prompt.character) if prompt.character else None
        if prompt.character and about is None:
            continue
        if not may_read(seat, prompt.audience(), about):
            continue
        if not seat.character and prompt.code in (rolls.ASKED, rolls.GATHERING):
            continue  # The GM's screen gathers these apart: see `sheets.screen.asked`.
        one = _shown(seat, id, prompt)
        # A secret entry cannot withdraw a player's prompt, even one that it leaves pointless.
        pointless = prompt.offers and not one.offers
        if not pointless and not (one.unread and prompt.off_screen):
            shown.append(one)
    return shown


def _shown(seat: Seat, id: str, prompt: rolls.Prompt) -> ShownPrompt:
    draft = seat.scene.draft
    still_open = asking.open_offers(draft, prompt).items()
    offers = tuple((index, relay.renamed(seat.scene, offer)) for index, offer in still_open)
    if prompt.code == rolls.ASKED and offers:
        offers = ((0, with_chances(seat.scene, offers[0][1])), *offers[1:])
    dismissal = dismissals.label(seat.app.rules, prompt)
    if any(asking.declines(draft, offer) for _, offer in offers):
        dismissal = ""
    fatal = tuple(_deaths(seat, id, prompt, offers))
    about = seat.world.character(prompt.character) if prompt.character else None
    if about is None:
        url = table_actions_url(seat.scope)
        return ShownPrompt(id, prompt, url, "", offers, dismissal, fatal=fatal)
    theirs = prompt.audience() != "gm" and about.owner_id not in (None, seat.user.pk)
    unread = theirs and not prompt.offers and not about.npc
    name = "" if seat.character else about.name
    url = character_actions_url(about.pk)
    return ShownPrompt(id, prompt, url, name, offers, dismissal, unread, fatal)


def _deaths(
    seat: Seat, id: str, prompt: rolls.Prompt, offers: tuple[tuple[int, rolls.Offer], ...]
) -> Iterator[tuple[int, str]]:
    """An offer that opens a form has its warning there."""
    for index, offer in offers:
        if offer.ask or not seat.app.rules.all_actions[offer.action].wounds:
            continue
        warning = foreseen(seat, engine.Intent(offer.action, prompt.character, {}, id, index))
        if warning:
            yield index, listing(warning.lines)


def character_actions_url(id: str) -> str:
    return address("character", id) + "actions/"


def table_actions_url(id: str) -> str:
    return address("table", id) + "actions/"
