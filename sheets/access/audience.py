"""Who may read what. The journal, the previews and the live events all ask here.

Each changed record has an audience:

| Audience | Besides the GM, it is read by                                   |
|----------|-----------------------------------------------------------------|
| `table`  | Every member                                                    |
| `sheet`  | The character's player, or every member if the sheet is shared  |
| `owner`  | The character's player                                          |
| `gm`     | Nobody                                                          |

The owner of a character that has no table is its GM.
"""

from typing import TYPE_CHECKING, get_args

from django.db.models import Q

from rules.records import Audience
from sheets.characters.models import Character

if TYPE_CHECKING:
    from sheets.access.seats import Seat

_EVERYONE = "all"
_AUDIENCES: tuple[Audience, ...] = get_args(Audience)


def _players(audience: str, character: Character | None) -> str | None:
    """Who reads besides the GM: everyone, the user with this id, or nobody."""
    if audience == "table":
        return _EVERYONE
    if audience == "gm" or character is None or character.npc:
        return None
    if audience == "sheet" and character.shared:
        return _EVERYONE
    return character.owner_id


def may_read(seat: "Seat", audience: str, character: Character | None) -> bool:
    """For a change made at the seat's table. `character` is the one that holds the record."""
    return seat.is_arbiter or _players(audience, character) in (_EVERYONE, seat.user.pk)


def may_read_past(seat: "Seat", audience: str, character: Character | None) -> bool:
    """For a change that a character brought from another table, whose GM keeps their secrets."""
    if audience == "gm" or character is None:
        return False
    if audience == "owner" and character.owner_id != seat.user.pk:
        return False
    return may_read(seat, "sheet", character)


def readable_changes(seat: "Seat") -> Q:
    """The two functions above, as a filter on the journal's changes."""
    whoever_holds_it = [one for one in _AUDIENCES if may_read(seat, one, None)]
    readable = Q(entry__table=seat.table, audience__in=whoever_holds_it)
    characters = seat.world.characters().values()
    # Whoever may read a character's change from another table may read the same one made here.
    for audience in _AUDIENCES:
        ids = [one.pk for one in characters if may_read_past(seat, audience, one)]
        if ids:
            readable |= Q(audience=audience, character__in=ids)
    return readable


def topics(scope: str, audience: Audience, character: Character | None) -> list[str]:
    """The streams that hear of a change. A scope is a table, or a character that has none."""
    players = _players(audience, character)
    if players == _EVERYONE:
        return [f"{scope}:all"]
    if character is not None and scope == character.pk:
        players = character.owner_id
    if players is None:
        return [f"{scope}:gm"]
    return [f"{scope}:gm", f"{scope}:{players}"]


def topics_heard(seat: "Seat") -> list[str]:
    """What the stream of this seat's page follows."""
    heard = [f"{seat.scope}:all", f"{seat.scope}:{seat.user.pk}", f"user:{seat.user.pk}"]
    if seat.is_gm:
        heard.append(f"{seat.scope}:gm")
    return heard
