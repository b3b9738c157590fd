"""Importing characters: a file or a pasted stat block, its preview, then the new sheets."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.draft import new_id
from rules.errors import Refusal
from rules.files import character, clashes, imports
from rules.files.imports import Found
from rules.text import clean, count, slug
from sheets.access.seats import Seat, table_seat
from sheets.accounts.models import User, user_of
from sheets.common.games import packages
from sheets.common.intents import intent_key, param
from sheets.exchange import characters, offers
from sheets.exchange.previews import Preview, digest
from sheets.exchange.transfers import parcels, unpacked, uploaded
from sheets.play.views.stranded import is_stranded, stranded_page
from sheets.quotas import counts, space

_ROLES = {"pnj": "un PNJ", "reserve": "un PNJ en réserve", "pretire": "un prétiré"}
_LOOKS = frozenset({"revoir", "revenir", "voir", "choix", "rendre"})
"""The buttons of a preview that create nothing."""
_DRAWN_AT_ONCE = 8
"""A booklet may hold 500 sheets, which no phone could draw on one page."""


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
    context["chosen_game"] = request.POST.get("jeu", "")
    status = 200
    try:
        if "_key" in request.POST and not _LOOKS & request.POST.keys():
            return _create(request, seat, role, context)
        if request.method == "POST" and "revenir" not in request.POST:
            return _preview(request, seat, role, context)
    except Refusal as refusal:
        context["error"], status = refusal, 422
    readers = imports.text_readers()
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
    offer = _offer(request, seat, context)
    for one in offer.found:
        if one.file.game.package not in packages():
            raise Refusal(f"{one.file.game.name} n’est pas proposé sur ce serveur.")
    game = offer.found[0].file.game
    keep = {*request.POST.getlist("garder"), *request.POST.getlist("choix")}
    keep -= set(request.POST.getlist("rendre"))
    cards = [_card(one, seat, role, keep) for one in offer.found]
    chosen_game = game.id if offer.is_stat_block and not seat else ""
    source = digest([_normal(offer.text), chosen_game])
    contents = [
        {"file": character.dump(card["file"]), "source": source, "table": card["preview"].digest()}
        for card in cards
    ]
    # With no text to read again, looking again needs the files as they came.
    needs_sources = len(cards) > 1 or cards[0]["clashes"]
    originals = [] if offer.text or not needs_sources else offer.found
    packed = parcels(contents + [character.dump(one.file) for one in originals])
    unticked = _unticked(request)
    first = _first_drawn(request, len(cards))
    for rank, card in enumerate(cards):
        card["parcel"], card["rank"] = packed[rank], rank
        card["ticked"] = card["file"].sheet.name not in unticked
        card["drawn"] = first <= rank < first + _DRAWN_AT_ONCE
    context |= {
        "cards": cards,
        "sources": packed[len(cards) :],
        "kept": sorted(keep),
        "offer": offer,
        "text": offer.text,
        "game": game,
        "readers": imports.text_readers() if chosen_game else [],
        "table": seat.table if seat else None,
        "role": _ROLES.get(role, ""),
        "keeps_private": characters.keeps_private_notes(user_of(request), role),
        "key": new_id(),
    }
    return render(request, "exchange/preview.html", context)


def _offer(request: HttpRequest, seat: Seat | None, context: dict[str, Any]) -> offers.Offer:
    if "fichier" not in request.FILES:
        if context["text"].strip():
            content = context["text"].encode(errors="replace")
            return offers.read(content, seat, context["chosen_game"])
        sent = request.POST.getlist("source") or request.POST.getlist("fiche")
        if sent and "texte" not in request.POST:
            return offers.Offer([Found(character.parse(_opened(one)["file"])) for one in sent])
        if "_key" in request.POST:
            raise Refusal("Le texte est vide : collez un profil, ou choisissez un fichier.")
    content = uploaded(request)
    # A text that is refused stays at hand, to be corrected.
    context["text"] = offers.editable_text(content) or context["text"]
    return offers.read(content, seat, context["chosen_game"])


def _card(found: Found, seat: Seat | None, role: str, keep: set[str]) -> dict[str, Any]:
    file = found.file
    clashing: list[clashes.Clash] = []
    if seat:
        file, clashing = clashes.settled(file, seat.scene.book, keep)
    preview = Preview(file, seat, role)
    return {
        "found": found,
        "file": file,
        "sheet": file.sheet,
        "preview": preview,
        "clashes": [(one, *preview.versions(one, found.file.book)) for one in clashing],
    }


def _normal(text: str) -> str:
    """As a browser sends back a text that nobody has touched."""
    return clean(text).strip()


def _opened(parcel: str) -> dict[str, Any]:
    """A source, or a preview of release 1, holds the bare file."""
    content: dict[str, Any] = unpacked(parcel)
    if "file" in content:
        return content
    return {"file": content}


def _unticked(request: HttpRequest) -> set[str]:
    """The names that were offered and left out, which looking again must not tick."""
    ticked = {_opened(parcel)["file"]["name"] for parcel in request.POST.getlist("fiche")}
    return set(request.POST.getlist("propose")) - ticked


def _first_drawn(request: HttpRequest, total: int) -> int:
    asked = request.POST.get("voir", "")
    return int(asked) if asked in map(str, range(total)) else 0


def _outdated(request: HttpRequest, seat: Seat | None, role: str, sent: list[Any]) -> str:
    """Why the preview no longer shows what would be stored, if that is so."""
    if "texte" in request.POST:
        source = digest([_normal(request.POST["texte"]), request.POST.get("jeu", "")])
        if any(content.get("source", source) != source for content, _ in sent):
            return "Le texte ou le jeu a changé depuis l’aperçu."
    for content, file in sent:
        if seat and "table" in content:
            _, clashing = clashes.settled(file, seat.scene.book)
            unseen = any(one.own.id != one.tables.id for one in clashing)
            if unseen or Preview(file, seat, role).digest() != content["table"]:
                return "Les règles ou le contenu de la table ont changé depuis l’aperçu."
    return ""


def _create(
    request: HttpRequest, seat: Seat | None, role: str, context: dict[str, Any]
) -> HttpResponse:
    contents = [_opened(parcel) for parcel in request.POST.getlist("fiche")]
    if not contents:
        refusal = "Aucun personnage n’était coché : rien n’a été importé."
        if "propose" not in request.POST or not {"texte", "source"} & request.POST.keys():
            raise Refusal(refusal)
        return _preview(request, seat, role, context | {"notice": refusal})
    npc = role in ("pnj", "reserve")
    counts.check_import(len(contents), owned=not role, seated=bool(seat), npc=npc)
    files = [character.parse(content["file"]) for content in contents]
    cause = _outdated(request, seat, role, list(zip(contents, files, strict=True)))
    if cause:
        notice = f"{cause} Rien n’est créé : voici le nouvel aperçu."
        return _preview(request, seat, role, context | {"notice": notice})
    key, table = intent_key(request)[:56], seat.scope if seat else ""
    with transaction.atomic():
        made = [
            characters.create(user_of(request), file, table, role, f"{key}-{index}")
            for index, file in enumerate(files)
        ]
        space.check_character(made[0])
    messages.success(request, count(len(made), "fiche importée", "fiches importées"))
    return redirect(made[0] if len(made) == 1 else made[0].table or "home")
