"""The link that lets anyone read a character's sheet. Change it under the character's lock."""

from sheets.access.audience import topics
from sheets.access.seats import Seat
from sheets.characters.models import Character
from sheets.live.publishing import tell
from sheets.tables.models import new_token


def share(seat: Seat) -> None:
    """Give the character a link, unless it has one."""
    character = seat.subject
    if not character.share_token:
        Character.objects.filter(pk=character.pk).update(
            share_token=new_token(), share_author=seat.user
        )
        tell(topics(seat.scope, "owner", character), character.pk)


def unshare(character: Character) -> None:
    Character.with_deleted.filter(pk=character.pk).update(share_token="", share_author=None)
    tell(topics(character.table_id or character.pk, "owner", character), character.pk)
