"""Eight writers on one table, a server killed under them, and an audit after each kill."""

import asyncio
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.models import Count
from django.urls import reverse

from rules.draft import new_id
from scripts.harness.instance import Server
from scripts.harness.site import sibling
from scripts.harness.wire import LOST, Person, Wire
from sheets.access.seats import load_table
from sheets.common.games import installed
from sheets.demo.seeding import PLAYERS, Demo
from sheets.journal.models import Entry
from sheets.journal.replay import replay

_WRITERS = 8
_SHEETS_TOUCHED = {"beat": 1, "donner": 2, "groupe_beat": len(PLAYERS)}


@dataclass
class _Intent:
    path: str
    data: dict[str, Any]
    key: str = field(default_factory=new_id)


class Trial:
    def __init__(self, folder: Path) -> None:
        self._instance, self._random = sibling(folder), random.Random(1)
        self._demo = Demo(installed()["orpheus"])
        self._demo.open("Sous l’orage")
        self._ids = [self._demo.add(name, {}) for name in PLAYERS]
        self._gm, self._start = Person.signed_in(self._demo.gm), self._sheets()
        self._entries = Entry.objects.filter(table=self._demo.table, action__in=_SHEETS_TOUCHED)
        self._queued: list[_Intent] = []
        self.acknowledged: set[str] = set()
        self.faults: list[str] = []
        self.cut = self.unanswered = 0

    def run(self, kills: int) -> None:
        workers = 1 if connection.vendor == "sqlite" else 2
        for turn in range(kills + 1):
            connection.close()  # So that it is the server which recovers a SQLite log.
            with self._instance.serve("--workers", workers) as server:
                self._audit()
                asyncio.run(self._resend(server))
                self._audit()
                if turn < kills:
                    asyncio.run(self._burst(server))

    async def _burst(self, server: Server) -> None:
        due, goal = asyncio.Event(), len(self.acknowledged) + self._random.randint(10, 40)

        async def write(wire: Wire) -> None:
            for _ in range(200):
                if not await self._send(wire, self._next()):
                    break
                if len(self.acknowledged) >= goal:
                    due.set()
            due.set()
            wire.close()

        writers = asyncio.gather(*(write(Wire(server.port, self._gm)) for _ in range(_WRITERS)))
        await due.wait()
        await asyncio.sleep(self._random.uniform(0, 0.05))
        server.kill()
        await writers
        self.cut += len(self._queued)

    async def _resend(self, server: Server) -> None:
        """As a page's queue does, under the same keys."""
        wire, queued, self._queued = Wire(server.port, self._gm), self._queued, []
        for intent in queued:
            if not await self._send(wire, intent):
                self.faults.append("The restarted server did not answer.")
        wire.close()

    def _next(self) -> _Intent:
        action = self._random.choice(list(_SHEETS_TOUCHED))
        if action == "groupe_beat":
            return _Intent(reverse("table-action", args=[self._demo.table, action]), {"de": 1})
        actor, other = self._random.sample(self._ids, 2)
        data = {"de": 1} if action == "beat" else {"cible": other, "points": 1}
        return _Intent(reverse("character-action", args=[actor, action]), data)

    async def _send(self, wire: Wire, intent: _Intent) -> bool:
        try:
            reply = await wire.intent(intent.path, "", intent.key, **intent.data)
        except LOST:
            self._queued.append(intent)
            return False
        if reply.status == 200:
            self.acknowledged.add(intent.key)
        elif reply.status != 422:  # The rules refuse a gift from someone with nothing left.
            self.faults.append(f"{intent.path} answered {reply.status}.")
        return True

    def _sheets(self) -> dict[str, Any]:
        scene = load_table(self._demo.gm, self._demo.table).scene
        return {one.id: one.sheet for one in scene.party()}

    def _audit(self) -> None:
        rows = list(self._entries.values_list("key", "action", Count("changes")).order_by())
        keys, queued = {row[0] for row in rows}, {intent.key for intent in self._queued}
        self.unanswered += len(keys & queued)
        before, after = self._start.values(), (sheets := self._sheets()).values()
        beats = sum(_SHEETS_TOUCHED[action] for _, action, _ in rows if action != "donner")
        promises = {
            "An acknowledged action is missing.": self.acknowledged <= keys,
            "A refused action was applied.": keys <= self.acknowledged | queued,
            "An entry lacks a change.": all(_SHEETS_TOUCHED[name] == n for _, name, n in rows),
            "The Beats do not add up.": _total(after, "beats") == _total(before, "beats") + beats,
            "A gift is half made.": _total(after, "vitalite_points")
            == _total(before, "vitalite_points"),
            "The journal does not replay to the sheets.": all(
                replay(type(sheet), id) == sheet for id, sheet in sheets.items()
            ),
        }
        self.faults += [fault for fault, kept in promises.items() if not kept]


def _total(sheets: Any, name: str) -> int:
    return sum(getattr(sheet, name) for sheet in sheets)
