"""A short-form NPC's portrait. One with a whole sheet has a character's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from rules.cast import is_known
from rules.engine import Intent
from rules.files import portrait as portraits
from rules.records import Npc
from sheets.access.seats import Seat, table_seat
from sheets.common.intents import Done, intent, intent_key
from sheets.exchange.transfers import uploaded
from sheets.exchange.views.portraits import served
from sheets.journal.perform import locked, perform
from sheets.play.views.actions import told
from sheets.quotas import space
from sheets.tables.models import GRACE, NpcPortrait


def portrait(request: HttpRequest, id: str, npc: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return _change(request, id=id, npc=npc)
    seat = table_seat(request, id)
    record = seat.scene.find(Npc, npc)
    if record is None or not (seat.is_gm or is_known(record)):
        raise Http404
    stored = NpcPortrait.objects.filter(table=id, pk=record.casting.portrait).first()
    if stored is None:
        raise Http404
    return served(request, bytes(stored.image), stored.pk)


@intent
def _change(request: HttpRequest, id: str, npc: str) -> Done:
    def locate() -> Seat:
        return table_seat(request, id, gm=True)

    locate()
    # Before the lock: a large photo would hold up the whole table.
    image = b"" if "retirer" in request.POST else portraits.prepare(uploaded(request))
    with locked(locate) as seat:
        _sweep(seat)
        tag = NpcPortrait.objects.create(table=seat.place, image=image).pk if image else ""
        if image:
            space.check_table(id)
        asked = Intent("pnj_portrait", args={"pnj": npc, "image": tag})
        return told(perform(locate, asked, intent_key(request)))


def _sweep(seat: Seat) -> None:
    """A picture that nobody has is kept for a while, since undo may give it back."""
    pictures, now = NpcPortrait.objects.filter(table=seat.place), timezone.now()
    worn = [npc.casting.portrait for npc in seat.scene.all(Npc).values()]
    pictures.filter(pk__in=worn).update(spare_since=None)
    pictures.exclude(pk__in=worn).filter(spare_since=None).update(spare_since=now)
    pictures.filter(spare_since__lt=now - GRACE).delete()
