"""The people at a measured table: what they ask of a server, and what its replies must hold."""

import re
from collections.abc import Awaitable
from dataclasses import dataclass
from html import escape, unescape
from typing import Any
from urllib.parse import urlencode

from django.utils.html import strip_tags

from scripts.harness.wire import Person, Reply, Wire


@dataclass(frozen=True)
class Tracker:
    action: str
    first_step: int = -1
    arguments: tuple[tuple[str, str], ...] = ()


TRACKERS = {
    "orpheus": Tracker("vitalite"),
    "sos": Tracker("richesse", first_step=1),
    "tenebres": Tracker("volonte"),
    "kane": Tracker("destin"),
    "teocali": Tracker("aspect", arguments=(("id", "corps"),)),
}


class BadReply(RuntimeError):
    """A refusal or an error page is quick, and must never be timed as a success."""


@dataclass
class Player:
    person: Person
    character: str
    tracker: Tracker
    taps: int = 0

    # Addresses are written out, since the server may run another revision's code.
    @property
    def page(self) -> str:
        return f"/personnages/{self.character}/"

    @property
    def stream(self) -> str:
        return f"/direct{self.page}"

    def button(self, step: int) -> str:
        """The address of the tracker's − or +."""
        query = urlencode([*self.tracker.arguments, ("de", step)])
        return f"{self.page}actions/{self.tracker.action}/?{query}"

    @property
    def buttons(self) -> list[str]:
        """As the play page's markup spells them."""
        return [escape(self.button(step)) for step in (-1, 1)]

    def tap(self, wire: Wire, key: str = "") -> Awaitable[Reply]:
        """From the play page. The tracker goes down and up in turns, to stay within its bounds."""
        step = self.tracker.first_step * (-1) ** self.taps
        self.taps += 1
        return wire.intent(self.button(step), self.page, key)

    def check_tap(self, reply: Reply) -> str:
        """The reply must redraw the tracker. Returns the address that undoes the tap."""
        checked(reply, 'id="live"', *self.buttons)
        return undo_address(reply)


@dataclass
class Group:
    table: str
    game: str
    gm: Person
    players: list[Player]

    @classmethod
    def described(cls, table: dict[str, Any]) -> "Group":
        """From `seeding.describe`."""
        tracker = TRACKERS[table["game"]]
        players = [Player(Person(*who), id, tracker) for id, who in table["players"].items()]
        return cls(table["id"], table["game"], Person(*table["gm"]), players)

    @property
    def page(self) -> str:
        return f"/tables/{self.table}/"

    @property
    def stream(self) -> str:
        return f"/direct{self.page}"


def checked(reply: Reply, *expected: str) -> Reply:
    if reply.status != 200:
        raise BadReply(f"The server answered {reply.status}: {message(reply)}")
    body = reply.text if expected else ""
    for text in expected:
        if text not in body:
            raise BadReply(f"The server's reply lacks {text}: {message(reply)}")
    return reply


def undo_address(reply: Reply) -> str:
    """That of the notice which ends an intent's reply. The GM's journal offers the same one."""
    _, mark, notice = checked(reply).text.rpartition('id="toast"')
    found = re.search(r"/journal/\w+/annuler/", notice)
    if not mark or found is None:
        raise BadReply(f"This intent changed nothing: {message(reply)}")
    return found[0]


def message(reply: Reply) -> str:
    """What a user reads: the notice of an intent, or else the start of the page."""
    part = r"<main.*</main>"
    if "<html" not in reply.text:
        part = r'<[^<>]*id="toast".*'
    found = re.search(part, reply.text, re.DOTALL)
    markup = found[0] if found else reply.text
    markup = re.sub(r"<(button|a)\b.*?</\1>", "", markup, flags=re.DOTALL)
    return " ".join(unescape(strip_tags(markup.replace(">", "> "))).split())[:300]
