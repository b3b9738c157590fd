"""The context that every page of a table starts from."""

from typing import Any

from django.utils.functional import SimpleLazyObject

from sheets.access.seats import Seat
from sheets.common.addresses import address
from sheets.journal import replies
from sheets.play import dock, turns
from sheets.play.pages import Portrayal, help_url


def table_context(seat: Seat, page: str) -> dict[str, Any]:
    url = seat.place.get_absolute_url()
    return {
        "seat": seat,
        "table": seat.table,
        "table_url": url,
        "game": seat.app.rules,
        "page": page,
        "arbiter": seat.is_arbiter,
        "editable": seat.is_gm,
        "actions_url": dock.table_actions_url(seat.scope),
        "stream": address("table-stream", seat.scope),
        "reference_url": f"{url}reference/",
        "help_url": help_url(seat.app.rules, url),
        "rules_url": f"{url}regles/",
        "last_roll": SimpleLazyObject(lambda: dock.latest_roll(seat)),
        "turns": SimpleLazyObject(lambda: turns.turns_of(seat)),
        "watch_url": turns.watch_url(seat),
        "replies": SimpleLazyObject(lambda: replies.unread(seat)),
        "prompts": SimpleLazyObject(lambda: dock.open_prompts(seat)),
    }


def portrayals(seat: Seat) -> list[Portrayal]:
    """The characters of the table whose sheets this user may read."""
    characters = seat.world.characters()
    return [
        Portrayal(characters[scene.id], scene)
        for scene in seat.scene.everyone()
        if seat.reads(characters[scene.id])
    ]
