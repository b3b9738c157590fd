from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.actions import TOPICS
from rules.common.group import PREFIX
from rules.records import Npc
from sheets.access.seats import Seat, table_seat
from sheets.characters.faces import character_face
from sheets.characters.models import Character
from sheets.common.pages import live_page
from sheets.journal.reading import Reader
from sheets.play import notes
from sheets.play.dock import latest_roll
from sheets.screen import asked
from sheets.screen.cards import npc_cards, whole_order
from sheets.screen.pages import portrayals, table_context

_EVENING = [topic for topic in TOPICS if topic != "creation"]


@live_page
def table(request: HttpRequest, id: str) -> HttpResponse:
    """The GM's screen, or the table as a player sees it."""
    seat = table_seat(request, id)
    own = _for_gm(seat) if seat.is_gm else _for_player(seat)
    context = table_context(seat, "table") | seat.app.context("table", seat.scene) | own
    context |= {
        "table_actions_url": context["actions_url"],
        "journal": Reader(seat).page(topics=_EVENING, size=15),
        "panel": seat.app.optional_template("_table"),
    }
    return render(request, f"tables/{'dashboard' if seat.is_gm else 'player'}.html", context)


def _for_gm(seat: Seat) -> dict[str, Any]:
    sheets = portrayals(seat)
    playing = [pc for pc in sheets if pc.sheet.stage == "play"]
    drafts = [pc for pc in sheets if pc.sheet.stage == "creation"]
    grouped = [one for one in seat.app.rules.all_actions if one.name.startswith(PREFIX)]
    return {
        "card": seat.app.template("_card"),
        "cards": [pc.context("carte") for pc in playing if not pc.sheet.npc],
        "npc_sheets": [pc.context("carte") for pc in playing if pc.sheet.npc],
        "npc_cards": npc_cards(seat),
        "drafts": sorted(drafts, key=lambda pc: not pc.sheet.submitted),
        "whole_order": whole_order(seat),
        "group_actions": [(action.name, action.group) for action in grouped],
        "asked_rolls": asked.requests(seat),
        "notes": notes.shown(seat),
        "last_roll": latest_roll(seat),
    }


def _for_player(seat: Seat) -> dict[str, Any]:
    characters = seat.world.characters().values()
    npcs: list[Character | Npc] = [one for one in characters if one.npc]
    own_first = sorted(characters, key=lambda one: one.owner_id != seat.user.pk)
    return {
        "company": [
            (one, seat.reads(one), character_face(one)) for one in own_first if not one.npc
        ],
        "on_stage": [one.name for one in [*npcs, *seat.scene.all(Npc).values()] if one.revealed],
        "unseated": Character.objects.filter(owner=seat.user, table=None, game=seat.place.game),
    }
