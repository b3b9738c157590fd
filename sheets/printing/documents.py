"""The documents that can be printed: a sheet, a blank one, a table's record, the booklet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rules.draft import Draft
from rules.engine.world import MemoryWorld
from rules.errors import Refusal
from rules.files import character
from rules.files.character import CharacterFile
from rules.files.names import file_name
from rules.game import AnyGame
from rules.moves.leaving import after_leaving, as_it_would_leave
from rules.scene import Scene
from rules.state import Json
from rules.text import listing, shorten
from sheets.printing import parts
from sheets.printing.options import Options
from sheets.printing.themes import theme_of
from sheets.printing.typeset import typeset

AnyScene = Scene[Any, Any]


@dataclass(frozen=True)
class Subject:
    """A character to print. All of it goes into the PDF, so it holds only what the reader may."""

    scene: AnyScene
    notes: str = ""
    private_notes: str = ""
    portrait: str = ""
    """An image, in base64."""
    refunds: tuple[str, ...] = ()
    """The stakes that the printed sheet counts as its own, although its table holds them."""

    @classmethod
    def of(cls, file: CharacterFile) -> "Subject":
        world = MemoryWorld(records=[("sheet", file.sheet)])
        scene: AnyScene = Scene(Draft(file.game, world), "sheet")
        return cls(scene, file.notes, file.private_notes, file.portrait)

    @property
    def file(self) -> CharacterFile:
        sheet = as_it_would_leave(self.scene)
        return CharacterFile(self.scene.game, sheet, self.notes, self.private_notes, self.portrait)


def sheet(subject: Subject, options: Options, templates: Path | None = None) -> bytes:
    """One character as it would leave its table, with its file attached."""
    scene = subject.scene
    refunds = tuple(stake.label for stake in scene.game.stakes(scene) if stake.refunded)
    subject = replace(subject, scene=after_leaving(scene), refunds=refunds)
    return _print(subject.scene.game, subject.scene.name, [], [subject], options, templates)


def blank(game: AnyGame, options: Options, templates: Path | None = None) -> bytes:
    subject = Subject.of(CharacterFile(game, game.new_sheet(game.book())))
    options = replace(options, blank=True)
    return _print(game, "Fiche vierge", [_sheet(subject, options)], [], options, templates)


def has_record(game: AnyGame) -> bool:
    return hasattr(_paper(game), "record")


def record_label(table: AnyScene) -> str:
    """What the game calls the sheet that a table shares; empty if it has none."""
    return (
        getattr(_paper(table.game), "RECORD", "Fiche du groupe") if has_record(table.game) else ""
    )


def record(table: AnyScene, options: Options, templates: Path | None = None) -> bytes:
    """The sheet that a table shares, in the games that have one."""
    if not has_record(table.game):
        raise Refusal(f"{table.game.name} n’a pas de fiche de groupe.")
    part = _record(table, options)
    return _print(table.game, part["name"] or part["label"], [part], [], options, templates)


def booklet(
    table: AnyScene, party: Sequence[Subject], options: Options, templates: Path | None = None
) -> bytes:
    """A summary for the GM, the table's record if the game has one, then every character.

    The stakes are printed on the table's record, so only the attached files take them back.
    """
    members = [_member(subject.scene, options) for subject in party]
    summary = {"name": table.table.name, "subtitle": "Aide-mémoire du MJ", "members": members}
    front = [_part("summary", table, options, summary | {"house_rules": _house_rules(table)})]
    if has_record(table.game):
        front.append(_record(table, options))
    return _print(table.game, table.table.name, front, party, options, templates)


def _print(
    game: AnyGame,
    title: str,
    front: list[Json],
    subjects: Sequence[Subject],
    options: Options,
    templates: Path | None,
) -> bytes:
    job = {
        "title": f"{title} — {game.name}",
        "paper": {"a4": "a4", "letter": "us-letter"}[options.paper],
        "game": {"name": game.name, "tagline": game.tagline, "credit": game.credit},
        "parts": front + [_sheet(subject, options) for subject in subjects],
    }
    portraits = [None] * len(front) + [subject.portrait or None for subject in subjects]
    attachments = {
        file_name(f"{number:02} {one.scene.name}", "json"): character.write(one.file).decode()
        for number, one in enumerate(subjects, start=1)
    }
    return typeset(
        game.package,
        job,
        portraits=portraits,
        attachments=attachments,
        templates=templates,
        theme=theme_of(game),
    )


def _paper(game: AnyGame) -> ModuleType:
    return import_module(f"sheets.games.{game.package}.paper")


def _sheet(subject: Subject, options: Options) -> Json:
    scene, game = subject.scene, subject.scene.game
    data: Json = _paper(game).data(scene, options)
    if game.definition is not None:
        # Imported here, since a server that has only built-in games need not load blocks.
        from sheets.printing import blocks

        data = data | blocks.data(scene, options)
    if options.blank:
        return _part("sheet", scene, options, data)
    own_notes = subject.notes
    if subject.refunds and not options.pencil:
        counted = f"Les totaux de cette fiche comprennent {listing(subject.refunds)}."
        own_notes = f"{counted}\n\n{own_notes}".strip()
    notes = (("Notes", own_notes), ("Notes privées", subject.private_notes))
    shared = {
        "name": scene.name,
        "subtitle": game.subtitle(scene.sheet, scene.book),
        "problems": [one.message for one in game.open_problems(scene.sheet, scene.book)],
        "exceptions": [waiver.message for waiver in scene.sheet.exceptions],
        "house_rules": _house_rules(scene),
        "notes": [(title, text) for title, text in notes if text.strip()],
    }
    return _part("sheet", scene, options, data | shared)


def _record(table: AnyScene, options: Options) -> Json:
    return _part("record", table, options, _paper(table.game).record(table, options))


def _part(layout: str, scene: AnyScene, options: Options, data: Json) -> Json:
    part: Json = {"name": "", "label": "Nom", "subtitle": ""}
    part |= {"problems": [], "exceptions": [], "house_rules": [], "notes": []} | data
    at_table = scene.at_table and not options.blank and layout != "summary"
    return part | {
        "layout": layout,
        "blank": options.blank,
        "pencil": options.pencil,
        "short_name": shorten(part["name"], 40),
        "context_line": shorten(scene.table.name, 40) if at_table else "",
        "origins": sorted({"assumed", "house"}.intersection(_origins(data))),
    }


def _member(scene: AnyScene, options: Options) -> Json:
    if options.pencil:
        scene = parts.at_rest(scene)
    game, sheet, book = scene.game, scene.sheet, scene.book
    gauges = game.gauges(sheet, book)
    derived = game.derived_at_table(scene)
    return {
        "name": sheet.name,
        "subtitle": game.subtitle(sheet, book),
        "gauges": [parts.gauge(gauge, options) for gauge in gauges],
        "derived": [parts.value(value, options) for value in derived.values()],
        "alerts": [] if options.pencil else [alert.title for alert in game.alerts(scene)],
        "cues": [{"label": cue.label, "text": cue.text} for cue in game.tactics.cues(scene)],
    }


def _house_rules(scene: AnyScene) -> list[str]:
    rulings = scene.rulings
    return [
        f"{line.label}\u00a0: {line.shown(getattr(rulings, id))}"
        for id, line in rulings.settings().items()
        if rulings.origin(id) == "house"
    ]


def _origins(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if isinstance(data.get("origin"), str):
            yield data["origin"]
        data = list(data.values())
    if isinstance(data, list | tuple):
        for item in data:
            yield from _origins(item)
