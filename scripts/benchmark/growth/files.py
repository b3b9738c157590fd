"""Heavy files: a pack, a booklet and a portrait. Each size has a new server."""

import asyncio
import io
import json
import math
import random
import re
import resource
from collections.abc import Callable, Coroutine
from functools import partial
from html import unescape
from itertools import cycle, islice
from typing import Any, TypeVar

from django.core.files.base import ContentFile
from PIL import Image

from rules.draft import new_id
from scripts.benchmark.bench import Bench, timed
from scripts.benchmark.growth.gauges import Watched, quoted, sizes, watched
from scripts.benchmark.players import BadReply, Group, Player, checked, message
from scripts.benchmark.report import Line
from scripts.harness.wire import LOST, Reply, Wire
from sheets.access.seats import load_table
from sheets.accounts.models import User
from sheets.characters.models import Note
from sheets.journal.arrivals import add_character
from sheets.play import notes
from sheets.tables.models import House

T = TypeVar("T")
_CAP = 3 * 1024**3
_NOTES = 20_000
_KEPT = 250  # Megabytes. An idle PDF worker, with its fonts, takes part of them.
_PORTRAIT_PEAK = 400  # Megabytes. One decoded image of 64 megapixels takes 256.
_UNPRINTED = "Le PDF n’a pas pu être créé"
_WORDS = "le liftier de l’hôtel Bellerive connaît mon nom et garde chaque nuit une clé froide"


def _on_a_new_server(
    bench: Bench, work: Callable[[int], Coroutine[Any, Any, T]], *, capped: bool = False
) -> Watched[T]:
    neighbour = bench.table("orpheus").players[0]
    with bench.instance.serve() as server:
        if capped:
            resource.prlimit(server.process.pid, resource.RLIMIT_AS, (_CAP, _CAP))
        return asyncio.run(watched(server, neighbour, work(server.port)))


def pack(bench: Bench) -> Line:
    cells, totals, met = [], [], True
    for count in sizes(bench, 200):
        group = bench.table("orpheus")
        seen = _on_a_new_server(bench, partial(_import, group, _pack(count)))
        if House.objects.filter(table=group.table).count() != count:
            raise BadReply("The table lacks some of the pack's entries.")
        preview, applying = seen.result
        totals.append(preview + applying)
        met &= max(preview, applying) <= 2 and not seen.failed
        cells.append(
            f"{count:,} entries: preview {preview:.2f} s, apply {applying:.2f} s; {seen.neighbour}"
        )
    return Line(["A pack", *cells, "Linear; 2 s each"], met and totals[1] <= 15 * totals[0])


def _pack(count: int) -> bytes:
    """Each Atout has a modifier, and every second one requires the one before it."""
    house = []
    for n in range(count):
        data: dict[str, Any] = {"id": f"atout_{n}", "name": f"Atout {n}", "text": _WORDS}
        data |= {"levels": [1, 2], "modifiers": [{"target": "initiative", "amount": 1}]}
        if n % 2:
            data["requires"] = {"trait": f"atout_{n - 1}", "min": 1}
        house.append({"kind": "atouts", "data": data})
    file = {"format": "tablee.pack", "version": 1, "game": "orpheus", "house": house}
    return json.dumps(file).encode()


async def _import(group: Group, content: bytes, port: int) -> tuple[float, float]:
    wire, path = Wire(port, group.gm), f"{group.page}fichiers/importer/"
    reply, preview = await timed(wire.form(path, fichier=ContentFile(content, "pack.json")))
    parcel = re.search(r'name="contenu"\s+value="([^"]+)"', checked(reply).text)
    if parcel is None:
        raise BadReply(f"The preview offers nothing to apply: {message(reply)}")
    reply, applying = await timed(wire.form(path, contenu=unescape(parcel[1]), _key=new_id()))
    wire.close()
    if reply.status != 302:
        raise BadReply(f"The pack was not applied: {message(reply)}")
    return preview, applying


def booklet(bench: Bench) -> Line:
    cells: list[str] = []
    met = True
    for count in sizes(bench, 4):
        group = bench.table("orpheus")
        count = _fill(group, count, round(_NOTES * bench.size.growth))
        seen = _on_a_new_server(bench, partial(_print_twice, group), capped=True)
        outcomes = []
        may_refuse = bool(cells)  # Only at ten times the usual size.
        for reply, seconds in seen.result:
            if reply is None:
                outcomes.append("no answer")
                met = False
            elif reply.content.startswith(b"%PDF"):
                outcomes.append(f"printed in {seconds:.1f} s")
            else:
                outcomes.append(f"refused in {seconds:.1f} s with {quoted([reply])}")
                met &= may_refuse and _UNPRINTED in message(reply)
        met &= not seen.failed and seen.after - seen.before <= _KEPT
        cells.append(f"{count} sheets: {', then '.join(outcomes)}; {seen.memory}; {seen.neighbour}")
    target = f"The server stays up, and keeps {_KEPT} MB more at most"
    return Line(["A booklet with long notes, twice, under a 3 GB cap", *cells, target], met)


def _fill(group: Group, count: int, length: int) -> int:
    """Brings the table up to this many sheets, each with its own notes. Returns how many it has."""
    seat = load_table(User.objects.get(pk=group.gm.id), group.table)
    party = seat.scene.party()
    ids = [scene.id for scene in party]
    while len(ids) < count:
        sheet = party[len(ids) % len(party)].sheet.but(name=f"Agent {len(ids) + 1}")
        ids.append(add_character(seat.user, seat.app, sheet, table=group.table, owned=False).pk)
    Note.objects.filter(character__in=ids).delete()
    chance, words = random.Random(0), _WORDS.split()
    for id in ids:
        paragraphs = (" ".join(chance.choices(words, k=80)) for _ in range(length // 300 + 1))
        note = notes.blank(Note.SHEET, id)
        note.text = "\n\n".join(paragraphs)[:length]
        note.save()
    return len(ids)


async def _print_twice(group: Group, port: int) -> list[tuple[Reply | None, float]]:
    wire, results = Wire(port, group.gm), list[tuple[Reply | None, float]]()
    wire.patience = 300
    # On another paper, or typst would answer the second from its own cache.
    for paper in ("a4", "letter"):
        path = f"{group.page}fichiers/livret.pdf?papier={paper}"
        try:
            results.append(await timed(wire.download(path)))
        except LOST:
            results.append((None, 0))
    wire.close()
    return results


def portrait(bench: Bench) -> Line:
    cells, met = [], True
    for pixels in sizes(bench, 6_400_000):
        image, group = _png(pixels), bench.table("orpheus")
        seen = _on_a_new_server(bench, partial(_upload_five, group, image))
        replies = [reply for reply, _ in seen.result]
        saved = sum(reply.status == 200 for reply in replies)
        last = max(seconds for _, seconds in seen.result)
        met &= saved == 5 and not seen.failed and seen.peak - seen.before <= _PORTRAIT_PEAK
        cells.append(
            f"{pixels / 1e6:g} megapixels in {len(image) / 1000:.0f} KB: {saved} saved in "
            f"{last:.1f} s, {quoted(replies)}; {seen.memory}; {seen.neighbour}"
        )
    target = f"All saved, with {_PORTRAIT_PEAK} MB more at most"
    return Line(["Five PNG portraits at once", *cells, target], met)


def _png(pixels: int) -> bytes:
    """Of one colour, so the file is small, and with transparency, so it is costly to decode."""
    side, file = math.isqrt(pixels), io.BytesIO()
    Image.new("RGBA", (side, side), (120, 30, 30, 200)).save(file, "PNG")
    return file.getvalue()


async def _upload_five(group: Group, image: bytes, port: int) -> list[tuple[Reply, float]]:
    async def upload(player: Player) -> tuple[Reply, float]:
        wire, file = Wire(port, player.person), ContentFile(image, "portrait.png")
        try:
            return await timed(wire.form(f"{player.page}portrait/", player.page, fichier=file))
        finally:
            wire.close()

    return await asyncio.gather(*map(upload, islice(cycle(group.players), 5)))
