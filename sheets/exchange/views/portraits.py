from django.http import Http404, HttpRequest, HttpResponse

from rules.files import portrait as portraits
from sheets.access.seats import character_seat, load_character
from sheets.accounts.models import user_of
from sheets.common.intents import Done, intent
from sheets.exchange.characters import image_of, set_portrait
from sheets.exchange.transfers import uploaded
from sheets.journal.perform import locked
from sheets.quotas import space


def portrait(request: HttpRequest, id: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return _change(request, id=id)
    character = character_seat(request, id, "glimpse").subject
    if not (image := image_of(character)):
        raise Http404
    return served(request, image, character.portrait_tag)


def served(request: HttpRequest, image: bytes, tag: str) -> HttpResponse:
    response = HttpResponse(image, content_type=portraits.MEDIA_TYPE)
    if request.GET.get("v") == tag:
        response["Cache-Control"] = "private, max-age=86400"
    return response


@intent
def _change(request: HttpRequest, id: str) -> Done:
    character_seat(request, id, "edit")
    # Before the lock: a large photo would hold up the whole table.
    image = b"" if "retirer" in request.POST else portraits.prepare(uploaded(request))
    with locked(lambda: load_character(user_of(request), id, "edit")) as seat:
        set_portrait(seat.subject, image)
        if image:
            space.check_character(seat.subject)
    return Done("Portrait enregistré" if image else "Portrait retiré")
