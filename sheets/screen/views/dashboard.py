from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from rules.actions import TOPICS
from rules.cast import on_stage
from rules.common.group import PREFIX
from rules.records import Fight, Npc
from sheets.access.seats import Seat, table_seat
from sheets.characters.faces import character_face
from sheets.characters.models import Character
from sheets.common.pages import live_page
from sheets.journal.reading import Reader
from sheets.play import notes, ready_mades
from sheets.play.dock import ShownPrompt, latest_roll
from sheets.screen import asked, whispers
from sheets.screen.acting import acting
from sheets.screen.cards import npc_card, npc_cards, sheet_card, whole_order
from sheets.screen.fighters import Roster
from sheets.screen.pages import portrayals, table_context

_EVENING = [topic for topic in TOPICS if topic != "creation"]
_LINES = 12
_LINES_IN_A_FIGHT = 18
"""Passed turns and answers to blows take no line of their own on the rail."""


@live_page
def table(request: HttpRequest, id: str) -> HttpResponse:
    """The GM's screen, in or out of a fight, or the table as a player sees it."""
    seat = table_seat(request, id)
    if not seat.may_have_prompts:
        seat.world.prompts.skip_all()
    context = table_context(seat, "table") | seat.app.context("table", seat.scene)
    lines = _LINES
    if not seat.is_gm:
        template, own = "player", _for_player(seat)
    elif seat.may_be_fighting and seat.app.rules.has_initiative and seat.scene.shared(Fight).round:
        template, own = "fight", _for_gm(seat) | _in_a_fight(request, seat, context["prompts"])
        lines = _LINES_IN_A_FIGHT
    else:
        template, own = "dashboard", _for_gm(seat) | _cards(seat)
    context |= own | {
        "table_actions_url": context["actions_url"],
        "journal": Reader(seat).page(topics=_EVENING, size=lines),
        "last_roll": latest_roll(seat),
        "panel": seat.app.optional_template("_table"),
    }
    if seat.is_gm:
        context["waiting"] = whispers.gathered(context["prompts"])
    if seat.app.rules.definition:
        # Imported here, since a server that has only built-in games need not load blocks.
        from sheets.characters import blocks

        context["shared_blocks"] = blocks.table_panel(seat.scene)
    return render(request, f"tables/{template}.html", context)


def _for_gm(seat: Seat) -> dict[str, Any]:
    sheets = portrayals(seat)
    drafts = [pc for pc in sheets if pc.sheet.stage == "creation"]
    grouped = [one for one in seat.app.rules.all_actions if one.name.startswith(PREFIX)]
    return {
        "card": seat.app.template("_card"),
        "playing": any(pc.sheet.stage == "play" and not pc.sheet.npc for pc in sheets),
        "drafts": sorted(drafts, key=lambda pc: not pc.sheet.submitted),
        "group_actions": [(action.name, action.group) for action in grouped],
        "asked_rolls": asked.requests(seat),
        "notes": notes.shown(seat),
    }


def _cards(seat: Seat) -> dict[str, Any]:
    playing = [pc for pc in portrayals(seat) if pc.sheet.stage == "play" and on_stage(pc.sheet)]
    return {
        "cards": [sheet_card(pc) for pc in playing if not pc.sheet.npc],
        "npc_sheets": [sheet_card(pc) for pc in playing if pc.sheet.npc],
        "npc_cards": npc_cards(seat),
    }


def _in_a_fight(request: HttpRequest, seat: Seat, prompts: list[ShownPrompt]) -> dict[str, Any]:
    """The address holds the chosen move and the open card, so that a redraw keeps them."""
    roster = Roster(seat, prompts)
    panel = acting(roster, prompts, request.GET.get("coup", ""))
    context: dict[str, Any] = {"roster": roster, "acting": panel}
    context["whole_order"] = SimpleLazyObject(lambda: whole_order(seat))
    opened = roster.everyone.get(request.GET.get("carte", ""))
    if opened is None:
        return context
    if opened.sheet_url:
        pc = next(pc for pc in portrayals(seat) if pc.character.pk == opened.id)
        return context | {"opened": opened, "opened_sheet": sheet_card(pc)}
    card = npc_card(seat, opened.id, seat.scene.get(Npc, opened.id))
    return context | {"opened": opened, "opened_npc": card}


def _for_player(seat: Seat) -> dict[str, Any]:
    characters = seat.world.characters().values()
    lone = Character.objects.filter(owner=seat.user, table=None, game=seat.place.game)
    own_first = sorted(characters, key=lambda one: one.owner_id != seat.user.pk)
    unowned = any(not one.owner_id and not one.npc for one in characters)
    return {
        "may_choose": unowned and ready_mades.free(seat.place).exists(),
        "company": [
            (one, seat.reads(one), character_face(one)) for one in own_first if not one.npc
        ],
        "unseated": [one for one in lone if one.app.plays_like(seat.app)],
    }
