from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.actions import TOPICS
from rules.cast import is_known, whole_cast
from rules.text import by_name, one_line, slug
from sheets.access.seats import Seat, table_seat
from sheets.common.pages import live_page
from sheets.common.templatetags.text import hour
from sheets.journal.mentions import about_npc
from sheets.journal.reading import LONGEST_SEARCH, Reader
from sheets.play.pages import Portrayal
from sheets.screen import plots
from sheets.screen.evening import Evening, evening, recap, sentence
from sheets.screen.pages import portrayals, table_context


@live_page
def entries(request: HttpRequest, id: str) -> HttpResponse:
    seat = table_seat(request, id)
    known = {one.pk: one for one in seat.world.characters().values() if seat.is_gm or not one.npc}
    character, topic = request.GET.get("personnage", ""), request.GET.get("type", "")
    character, topic = character * (character in known), topic * (topic in TOPICS)
    cast = whole_cast(seat.scene).items()
    npcs = {id: one.name for id, one in cast if seat.is_gm or is_known(one)}
    # An NPC that this reader does not know is passed over, just like one that does not exist.
    npc = request.GET.get("pnj", "")
    npc *= npc in npcs
    search = one_line(request.GET.get("q", "")[:LONGEST_SEARCH])
    page = Reader(seat).page(
        character=character,
        topics=[topic] if topic else [one for one in TOPICS if one != "creation"],
        before=slug(request.GET.get("avant", "")),
        among=about_npc(seat, npc, npcs[npc]) if npc else None,
        search=search,
    )
    context = {
        "journal": page,
        "characters": [one for one in known.values() if not one.npc or one.pk == character],
        "npcs": sorted(npcs.items(), key=lambda pair: by_name(pair[1])),
        "npc": npc,
        "topics": TOPICS,
        "character": character,
        "topic": topic,
        "search": search,
        "filters": urlencode({"q": search, "personnage": character, "pnj": npc, "type": topic}),
    }
    return render(request, "screen/journal.html", table_context(seat, "journal") | context)


@live_page
def review(request: HttpRequest, id: str) -> HttpResponse:
    """One game's plots and recap."""
    seat = table_seat(request, id)
    reader, shown = Reader(seat), _asked(request, seat)
    party = [pc for pc in portrayals(seat) if pc.sheet.stage != "creation" and not pc.sheet.npc]
    drawn = plots.plots(reader, party, shown)
    context = {
        "evening": shown,
        "numbers": range(seat.place.seance, 0, -1),
        "plots": drawn,
        "box": f"0 -2 {plots.WIDTH} {plots.HEIGHT + 4}",
        "recap": _recap(reader, shown, drawn),
    }
    return render(request, "screen/review.html", table_context(seat, "journal") | context)


def _asked(request: HttpRequest, seat: Seat) -> Evening:
    """By default the present game, or the last one while nothing has happened since it ended."""
    table = seat.place
    numbers = {str(number): number for number in range(1, table.seance + 1)}
    if asked := numbers.get(request.GET.get("seance", "")):
        return evening(table, asked)
    present = evening(table, table.seance)
    begun = table.seance == 1 or Reader(seat).table_entries().filter(present.holds("pk")).exists()
    return present if begun else evening(table, table.seance - 1)


def _recap(reader: Reader, shown: Evening, drawn: list[tuple[Portrayal, list[plots.Plot]]]) -> str:
    events, cut = recap(reader, shown)
    trackers = [
        f"{pc.sheet.name} — {' ; '.join(moved)}"
        for pc, own in drawn
        if (moved := [f"{plot.gauge.label} : {plot.caption}" for plot in own if plot.moved])
    ]
    if not events and not trackers:
        return ""
    story = ["(…)"] * cut + [f"{hour(entry.at)} — {sentence(entry)}" for entry in events]
    title = f"{reader.seat.place.name}, séance {shown.number}"
    return "\n\n".join("\n".join(part) for part in ([title], story, trackers) if part)
