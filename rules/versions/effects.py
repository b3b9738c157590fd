"""What another version would do to a sheet, and to its table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.blocks.reader import Reader
from rules.blocks.viewing import Viewer
from rules.blocks.views import FieldView, Figure, TrackerView
from rules.definitions.sheet import List
from rules.records import Fight, House, Npc
from rules.scene import Scene
from rules.text import count, figure, listing, one_line, shorten
from rules.versions import moving

AnyScene = Scene[Any, Any]


@dataclass(frozen=True)
class Shift:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class SheetEffect:
    name: str
    shifts: list[Shift]
    new: list[str]
    set_aside: list[str]
    back: list[str]
    problems: list[str]
    solved: list[str]

    @property
    def any(self) -> bool:
        return any((self.shifts, self.new, self.set_aside, self.back, self.problems, self.solved))


@dataclass(frozen=True)
class _Line:
    label: str
    text: str
    stored: bool = False
    """Whether it shows something that the sheet holds, rather than a default or a sum."""
    of_row: str = ""


def on_sheet(before: AnyScene, after: AnyScene) -> SheetEffect:
    """The two scenes are about one character. With no subject, it tells of shared trackers."""
    old, new = _lines(before), _lines(after)
    shifts = [
        Shift(line.label, old[key].text or "vide", line.text or "vide")
        for key, line in new.items()
        if key in old and old[key].text != line.text
    ]
    gone, come = _only_in(old, new), _only_in(new, old)
    had, has = _problems(before), _problems(after)
    return SheetEffect(
        before.sheet.name if before.id else "Compteurs de la table",
        shifts,
        new=[_told(line) for line in come if not line.stored and line.text and not line.of_row],
        set_aside=[_told(line) for line in gone if line.stored],
        back=[_told(line) for line in come if line.stored],
        problems=[text for key, text in has.items() if key not in had],
        solved=[text for key, text in had.items() if key not in has],
    )


def _only_in(lines: dict[str, _Line], others: dict[str, _Line]) -> list[_Line]:
    """A row that comes or goes speaks for its cells."""
    alone = {key: line for key, line in lines.items() if key not in others}
    return [line for line in alone.values() if line.of_row not in alone]


def _told(line: _Line) -> str:
    return f"{line.label} : {line.text}" if line.text else line.label


def _problems(scene: AnyScene) -> dict[object, str]:
    if not scene.id:
        return {}
    return {one.key: one.message for one in scene.game.open_problems(scene.sheet, scene.book)}


def _lines(scene: AnyScene) -> dict[str, _Line]:
    if scene.game.definition is None:
        return {}
    reader = Reader.of(scene)
    viewer, definition, sheet = Viewer(reader), reader.definition, reader.sheet
    held = sheet.block_trackers if scene.id else scene.table.block_trackers
    tapped = {key.partition(".")[0] for key in held}
    found = {}
    for tracker in definition.trackers:
        view = viewer.tracker(tracker)
        if view.shared != bool(scene.id):
            key = f"tracker {tracker.id} {bool(view.slots)}"
            found[key] = _Line(view.label, _count(view), tracker.id in tapped)
    if not scene.id:
        return found
    for field in definition.fields:
        filled = reader.thing(field)
        shown = viewer.field(filled)
        found[f"field {field.id}"] = _Line(field.name, _text(shown), filled.stored is not None)
        found |= _figures(shown.extras, f"field {field.id}", field.name)
    values = (viewer.figure(reader.thing(one)) for one in definition.values if not one.hidden)
    found |= {f"value {one.id}": _Line(one.label, _text(one)) for one in values}
    for plan in definition.lists:
        found |= dict(_rows(viewer, plan))
    return found


def _rows(viewer: Viewer, plan: List) -> Iterator[tuple[str, _Line]]:
    written = {row.ref: row.cells for row in viewer.reader.sheet.block_rows}
    for row in viewer.listed(plan).rows:
        key = f"row {row.id}"
        yield key, _Line(f"{row.label} ({plan.name})", row.figure, stored=True)
        for cell in row.cells:
            stored = cell.id in written.get(row.id, {})
            yield f"{key} {cell.id}", _Line(f"{row.label}, {cell.label}", _text(cell), stored, key)
        yield from _figures(row.extras, key, row.label).items()


def _figures(figures: Iterable[Figure], key: str, label: str) -> dict[str, _Line]:
    return {
        f"{key} value {one.id}": _Line(f"{label}, {one.label}", _text(one), of_row=key)
        for one in figures
    }


def _text(view: FieldView | Figure) -> str:
    return "erreur" if view.error else shorten(one_line(view.text))


def _count(view: TrackerView) -> str:
    if view.error:
        return "erreur"
    if view.slots:
        filled = [slot.text or slot.label for slot in view.slots if slot.filled]
        total = f"{len(filled)} sur {len(view.slots)}"
        return f"{total} ({shorten(', '.join(filled))})" if filled else total
    if view.high is None:
        return figure(view.value)
    return f"{figure(view.value)} sur {figure(view.high)}"


def on_the_rest(before: AnyScene, after: AnyScene) -> list[str]:
    """House entries, short-form NPCs, the fight and prompts. It is for the GM, or a lone owner."""
    found = [*_house(before, after), *_npcs(before, after)]
    if before.at_table and before.shared(Fight).round and not after.game.has_initiative:
        found.append("Le combat en cours prend fin : cette version n’a pas d’initiative.")
    lapsing = len(moving.lapsing_prompts(before.game, after))
    if lapsing:
        told = count(lapsing, "proposition en attente", "propositions en attente")
        found.append(f"Les jets ou la fiche changent : cela retire {told}.")
    return found


def _house(before: AnyScene, after: AnyScene) -> Iterator[str]:
    entries = before.sheet.house if before.id else [one.entry for one in before.all(House).values()]
    old, new = before.book.catalogue, after.book.catalogue
    lost = [old.parse(one).name for one in entries if old.reads(one) and not new.reads(one)]
    back = [new.parse(one).name for one in entries if new.reads(one) and not old.reads(one)]
    if lost:
        yield f"Contenu maison mis de côté, faute de convenir à sa liste : {listing(lost)}."
    if back:
        yield f"Contenu maison de retour : {listing(back)}."


def _npcs(before: AnyScene, after: AnyScene) -> Iterator[str]:
    kept = {profile.id for profile in after.game.npc_profiles}
    npcs = before.all(Npc).values()
    for profile in before.game.npc_profiles:
        names = [npc.name for npc in npcs if npc.profile == profile.id]
        if names and profile.stats and profile.id not in kept:
            yield (
                f"Le profil « {profile.label} » disparaît. "
                f"Ses valeurs sont mises de côté pour {listing(names)}."
            )
