"""What an archive's parts must agree on, which the form of each cannot tell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.catalogue import HouseEntry
from rules.common.encounters import MAX_ENCOUNTERS
from rules.common.house import MAX_ENTRIES
from rules.common.mending import anomalies
from rules.common.npcs import MAX_NPCS
from rules.draft import Draft
from rules.engine.references import resolved
from rules.errors import Refusal
from rules.files.archive.description import Description
from rules.records import Encounter, House, Npc, Sheet
from rules.rolls import Prompt, Roll
from rules.scene import Scene


def at_most(number: int, limit: int, what: str) -> None:
    if number > limit:
        raise Refusal(f"Cette archive contient {number} {what} : {limit} au plus.")


def house(entries: Iterable[HouseEntry], table: Description) -> list[HouseEntry]:
    """The same entries, none of which passes for the book's unless the book has it."""
    built_in = table.game.catalogue_under(table.game.rulings.parse(table.table.rulings))
    kept: dict[tuple[str, str], HouseEntry] = {}
    for item in entries:
        if built_in.reads(item):
            entry = built_in.parse(item)
            original = built_in.find(built_in.kind(item.kind), entry.id)
            written = original is None or entry != original.but(hidden=entry.hidden)
            if written and entry.origin in ("text", "published"):
                item = item.but(data=item.data | {"origin": "house"})
        if kept.setdefault(item.key, item) is not item:
            raise Refusal(f"L’entrée maison « {item.key[1][:80]} » figure deux fois.")
    return list(kept.values())


def check(table: Description) -> None:
    at_most(len(table.all(House)), MAX_ENTRIES, "entrées maison")
    at_most(len(table.all(Npc)), MAX_NPCS, "PNJ")
    at_most(len(table.all(Encounter)), MAX_ENCOUNTERS, "rencontres")
    _check_ids(table)
    _check_links(table)
    scene = table.scene()
    for id, sheet in table.all(Sheet).items():
        with _playable(f"La fiche « {sheet.name} »"):
            _try_sheet(scene.of(id))
    for id, npc in table.all(Npc).items():
        with _playable(f"Le PNJ « {npc.name} »"):
            table.game.npc_alerts(npc)
            table.game.npc_derived(Scene(scene.draft, id))
            anomalies(Scene(scene.draft, id))
    for offered in table.offered:
        with _playable("Un prétiré"):
            trial: Scene[Any, Any] = Scene(Draft(table.game, scene.draft.world), offered.character)
            sheet = table.game.sheet.parse(table.game.sheet.upgrade(offered.sheet), titles=False)
            trial.put(trial.id, sheet)
            _try_sheet(trial)


def _check_ids(table: Description) -> None:
    ids = [key[1] for key, one in (table.prepared | table.records).items() if not one.one_per_table]
    ids += [table.id, *table.portraits]
    for page in table.pages:
        ids += [page.heading.id, *page.pictures]
    others = (
        [person.standing.id for person in table.people],
        [one.character for one in table.offered],
        [str(one.heading.number) for one in table.seances],
    )
    for listed in (ids, *others):
        for id, times in Counter(listed).most_common(1):
            if times > 1:
                raise Refusal(f"Dans cette archive, « {id} » désigne plusieurs choses.")


def _check_links(table: Description) -> None:
    players = [person.standing.player for person in table.people]
    for page in table.pages:
        players += [page.heading.author, *(one.player for one in page.heading.shown)]
    if any(player is not None and player >= len(table.players) for player in players):
        raise Refusal("Cette archive cite un joueur qui manque à sa liste « players ».")
    sheets = table.all(Sheet)
    for key, record in table.records.items():
        holder = record.holder(key[1])
        if isinstance(record, Roll | Prompt) and holder and holder not in sheets:
            raise Refusal("Cette archive a un jet ou une question d’un personnage qui lui manque.")


def _try_sheet(scene: Scene[Any, Any]) -> None:
    game, sheet, book = scene.game, scene.sheet, scene.book
    # A row of a list outlives its entry, and even its list.
    resolved(sheet.but(block_rows=()), book.catalogue)
    game.subtitle(sheet, book)
    game.gauges(sheet, book)
    game.derived_at_table(scene)
    game.open_problems(sheet, book)


@contextmanager
def _playable(what: str) -> Iterator[None]:
    """The rules trust what they are given, and a page that they fail on could not be mended."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{what} ne se lit pas. {refusal}") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise Refusal(f"{what} contient des valeurs que ce jeu ne sait pas lire.") from None
