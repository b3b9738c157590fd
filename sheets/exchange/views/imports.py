"""Importing characters: a file or a pasted stat block, its preview, then the new sheets."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.draft import new_id
from rules.errors import Refusal
from rules.files import character, imports
from rules.files.imports import Found
from rules.scene import Scene
from rules.text import count, slug
from sheets.access.seats import Seat, table_seat
from sheets.accounts.models import User, user_of
from sheets.common.games import packages
from sheets.common.intents import intent_key, param
from sheets.exchange import characters
from sheets.exchange.transfers import parcels, unpacked, uploaded
from sheets.play.views.stranded import is_stranded, stranded_page

_ROLES = {"pnj": "un PNJ", "reserve": "un PNJ en réserve", "pretire": "un prétiré"}


def import_character(request: HttpRequest) -> HttpResponse:
    """`table` and `role` are as for a new character; the form sends both as `pour`.

    The role `reserve` is an NPC that stays off stage.
    """
    user = user_of(request)
    if is_stranded(user):
        return stranded_page(request)
    table, _, role = request.POST.get("pour", "").partition(":")
    if "pour" not in request.POST:
        table, role = param(request, "table"), param(request, "role")
    table = slug(table) or user.guest_of
    role = role if table and role in _ROLES else ""
    seat = table_seat(request, table, gm=bool(role)) if table else None
    context: dict[str, Any] = {"chosen": f"{table}:{role}", "text": request.POST.get("texte", "")}
    status = 200
    try:
        if "_key" in request.POST:
            return _create(request, table, role)
        if request.method == "POST" and "revenir" not in request.POST:
            return _preview(request, seat, role, context)
    except Refusal as refusal:
        context["error"], status = refusal, 422
    readers = [game.name for game in imports.text_readers()]
    context |= {"destinations": _destinations(user), "readers": readers}
    return render(request, "exchange/import.html", context, status=status)


def _destinations(user: User) -> dict[str, str]:
    found = {} if user.is_guest else {":": "Mon personnage, sans table"}
    for seat in user.memberships.select_related("table").order_by("-joined"):
        roles = {"": "Mon personnage"} | (_ROLES if seat.is_gm else {})
        for role, label in roles.items():
            found[f"{seat.table_id}:{role}"] = (
                f"{label[0].upper()}{label[1:]} à « {seat.table.name} »"
            )
    return found


def _preview(
    request: HttpRequest, seat: Seat | None, role: str, context: dict[str, Any]
) -> HttpResponse:
    pasted = context["text"].strip() and "fichier" not in request.FILES
    content = context["text"].encode(errors="replace") if pasted else uploaded(request)
    if seat:
        found = imports.characters(content, seat.app.rules, seat.scene.book)
    else:
        found = imports.characters(content, any_stat_block=True)
    for one in found:
        if one.file.game.package not in packages():
            raise Refusal(f"{one.file.game.name} n’est pas proposé sur ce serveur.")
    packed = parcels([character.dump(one.file) for one in found])
    context |= {
        "cards": [_card(one, seat) | {"parcel": p} for one, p in zip(found, packed, strict=True)],
        "game": found[0].file.game,
        "table": seat.table if seat else None,
        "role": _ROLES.get(role, ""),
        "keeps_private": characters.keeps_private_notes(user_of(request), role),
        "key": new_id(),
    }
    return render(request, "exchange/preview.html", context)


def _card(found: Found, seat: Seat | None) -> dict[str, Any]:
    """The character as it would stand, under its table's rulings if it joins one."""
    game, sheet, book = found.file.game, found.file.sheet, found.file.book
    if seat:
        scene: Scene[Any, Any] = Scene(seat.draft(), new_id())
        scene.put(scene.id, sheet)
        book = scene.book
    groups: dict[str, list[Any]] = {}
    for fact in game.facts(sheet, book).values():
        if fact.value and fact.group:
            groups.setdefault(fact.group, []).append(fact)
    return {
        "found": found,
        "file": found.file,
        "sheet": sheet,
        "subtitle": game.subtitle(sheet, book),
        "groups": groups,
        "gauges": game.gauges(sheet, book),
        "derived": game.derived(sheet, book),
        "problems": game.open_problems(sheet, book),
        "other_rulings": book.rulings != found.file.book.rulings,
    }


def _create(request: HttpRequest, table: str, role: str) -> HttpResponse:
    files = [character.parse(unpacked(parcel)) for parcel in request.POST.getlist("fiche")]
    if not files:
        raise Refusal("Aucun personnage n’était coché : rien n’a été importé.")
    key = intent_key(request)[:56]
    with transaction.atomic():
        made = [
            characters.create(user_of(request), file, table, role, f"{key}-{index}")
            for index, file in enumerate(files)
        ]
    messages.success(request, count(len(made), "fiche importée", "fiches importées"))
    return redirect(made[0] if len(made) == 1 else made[0].table or "home")
