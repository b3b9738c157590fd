from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from rules.errors import Refusal
from rules.files.portrait import MEDIA_TYPE
from sheets.access.pages import may_write, readable_pages
from sheets.access.seats import table_seat
from sheets.campaign.models import Picture
from sheets.common.intents import ACK, refusal_notice
from sheets.dossier import markup, pictures
from sheets.dossier.views.changes import seated, writable
from sheets.exchange.transfers import uploaded


@require_safe
def picture(request: HttpRequest, id: str, page: str, picture: str) -> HttpResponse:
    seat = table_seat(request, id)
    leaf = readable_pages(seat).filter(pk=page).first()
    if leaf is None or not (may_write(seat, leaf) or picture in markup.picture_ids(seat, leaf)):
        raise Http404
    stored = Picture.objects.filter(page=leaf, pk=picture).first()
    if stored is None:
        raise Http404
    tag = f'"{picture}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        response = HttpResponse(bytes(stored.image), content_type=MEDIA_TYPE)
    # The browser asks each time, so that a page taken back takes its pictures with it.
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


@require_POST
def upload(request: HttpRequest, id: str, page: str) -> HttpResponse:
    """Answers the picture's address, which the editor writes where the cursor is."""
    try:
        writable(table_seat(request, id), page)
        # Before the lock: a large photo would hold up the whole table.
        image = pictures.prepare(uploaded(request))
        with seated(request, id) as seat:
            stored = pictures.add(writable(seat, page), image)
    except Refusal as refusal:
        return HttpResponse(refusal_notice(str(refusal)), status=422, headers={ACK: "1"})
    return HttpResponse(f"image:{stored.pk}", content_type="text/plain", headers={ACK: "1"})
