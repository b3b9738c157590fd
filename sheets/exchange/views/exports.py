from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.files import character, json_text
from rules.files.schema import character_schema
from sheets.access.seats import character_seat, table_seat
from sheets.accounts.models import user_of
from sheets.common.games import SHEET, game_or_404
from sheets.common.pages import live_page
from sheets.exchange import archives
from sheets.exchange.characters import file_of
from sheets.exchange.transfers import download
from sheets.play.pages import sheet_context


def wants_private_notes(request: HttpRequest) -> bool:
    return request.GET.get("privees") == "oui"


@live_page
def page(request: HttpRequest, id: str) -> HttpResponse:
    context = sheet_context(character_seat(request, id), SHEET.id) | {"page": "exporter"}
    return render(request, "exchange/export.html", context)


@require_safe
def character_file(request: HttpRequest, id: str) -> HttpResponse:
    file = file_of(character_seat(request, id), private=wants_private_notes(request))
    return download(character.write(file), file.sheet.name, "json")


@require_safe
def account_archive(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    return download(archives.of_account(user), f"tablee {user.name}", "zip")


@require_safe
def table_archive(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id, gm=True)
    return download(archives.of_table(seat), seat.place.name, "zip")


@login_not_required
@require_safe
def schema(request: HttpRequest, game: str) -> HttpResponse:
    content = json_text.dumps(character_schema(game_or_404(game).rules))
    return HttpResponse(content, content_type="application/json")
